"""What a family of questions has to provide."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum
from typing import Any, NamedTuple

from skyfacts.questions.balance import Labels, Spread
from skyfacts.questions.margins import Drop
from skyfacts.sky.events import Sky
from skyfacts.times import Span

YES, NO, DEPENDS = "YES", "NO", "DEPENDS"


class AnswerKind(StrEnum):
    SIGN = "sign"
    SIGN_OR_DEPENDS = "sign-or-depends"
    YES_NO_DEPENDS = "yes-no-depends"
    DATE = "date"


class Setting(NamedTuple):
    """The years to ask about, the sky in and around them, and the date that divides past from future."""

    years: Span
    sky: Sky
    reference: date
    # Whether to keep to the close calls that rules of thumb get wrong, in the families that have them.
    close_calls: bool = True

    def tense(self, day: date, past: str, future: str) -> str:
        if isinstance(day, datetime):
            day = day.date()
        return past if day < self.reference else future


class Question(NamedTuple):
    """`wordings` are alternatives. `accepted` is needed only where it is more than the answer."""

    wordings: Sequence[str]
    answer: str
    facts: Mapping[str, object]
    accepted: Sequence[str] = ()


# None is a candidate that turns out not to belong to its group, which is no reason worth counting.
Outcome = Question | Drop | None


class Group(NamedTuple):
    """Candidates that are alike for the purpose of balance, in order of their time, which is `when`."""

    labels: Labels
    candidates: Sequence[Any]
    when: Callable[[Any], datetime]
    ask: Callable[[Any], Outcome]


@dataclass(frozen=True)
class Family:
    id: str
    prefix: str
    answer: AnswerKind
    description: str
    # The facts that say what is asked. Two questions that share them are the same question.
    subject: tuple[str, ...]
    balance: tuple[Spread, ...]
    groups: Callable[[Setting], Iterable[Group]]
    # Such a family keeps to the years for which tzdb is reliable.
    names_zones: bool = False
    # The most candidates that share a subject, such as one event as each city sees it.
    candidates_per_subject: int = 1
