"""The kinds whose answer is one of those that the key accepts, or else wrong: a word, or a date."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from skyfacts.base.times import DAY
from skyfacts.base.zodiac import Sign
from skyfacts.kinds.kind import CellType, KeyedQuestion, Kind

YES = "YES"
NO = "NO"
DEPENDS = "DEPENDS"
# A date from 1700 to 2299, which is a century more at each end than the engine covers.
DATE_FORM = "(?:1[789]|2[012])[0-9]{2}-[0-9]{2}-[0-9]{2}"


def is_real_time(answer: str, form: str) -> bool:
    """Say whether a date or an instant has this form, and is in the calendar."""
    try:
        datetime.fromisoformat(answer)
    except ValueError:
        return False
    return bool(re.fullmatch(form, answer))


@dataclass(frozen=True)
class Choice(Kind):
    answers: tuple[str, ...]

    def allows(self, answer: str) -> bool:
        return answer in self.answers

    def chance_points(self, questions: Sequence[KeyedQuestion]) -> float:
        return sum(len(question.accepted) / len(self.answers) for question in questions)


def _days_named(question: KeyedQuestion) -> int:
    """Count the dates of the month or year that a prompt names."""
    assert question.period
    days = round((question.period.end - question.period.start) / DAY)
    # A period that holds every time zone's is 26 hours longer than its dates.
    return max(1, days - 1 if question.is_period_widened else days)


class Date(Kind):
    cell_type = CellType.DATE

    def allows(self, answer: str) -> bool:
        return is_real_time(answer, DATE_FORM)

    def chance_points(self, questions: Sequence[KeyedQuestion]) -> float:
        return sum(len(question.accepted) / _days_named(question) for question in questions)


_SIGNS = tuple(sign.in_prose for sign in Sign)
SIGN = Choice("sign", _SIGNS)
SIGN_OR_DEPENDS = Choice("sign-or-depends", (*_SIGNS, DEPENDS))
YES_NO_DEPENDS = Choice("yes-no-depends", (YES, NO, DEPENDS))
DATE = Date("date")
