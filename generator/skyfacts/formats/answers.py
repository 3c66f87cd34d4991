"""The kinds of answer, as a key spells them."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from enum import StrEnum

from skyfacts.base.times import from_timestamp
from skyfacts.base.zodiac import Sign, angle_between

YES, NO, DEPENDS = "YES", "NO", "DEPENDS"
_DATE = "(1[789]|2[012])[0-9]{2}-[0-9]{2}-[0-9]{2}"
_FORMS = {
    "date": _DATE,
    "instant": _DATE + " [0-9]{2}:[0-9]{2}:[0-9]{2}",
    **dict.fromkeys(("degrees", "estimate"), r"[0-9]{1,3}(\.[0-9]{1,7})?"),
}


class AnswerKind(StrEnum):
    SIGN = "sign"
    SIGN_OR_DEPENDS = "sign-or-depends"
    YES_NO_DEPENDS = "yes-no-depends"
    DATE = "date"
    DEGREES = "degrees"
    INSTANT = "instant"
    # A longitude with an error bar. A key holds only the longitude.
    ESTIMATE = "estimate"

    @property
    def is_measured(self) -> bool:
        """Whether an answer has an error, and is not only right or wrong."""
        return self.is_angle or self is AnswerKind.INSTANT

    @property
    def is_angle(self) -> bool:
        return self in (AnswerKind.DEGREES, AnswerKind.ESTIMATE)

    def allows(self, answer: str) -> bool:
        if self not in _FORMS:
            named = (YES, NO) if self is AnswerKind.YES_NO_DEPENDS else [sign.in_prose for sign in Sign]
            return answer in named or (answer == DEPENDS and self is not AnswerKind.SIGN)
        with suppress(ValueError):
            self.amount(answer)
            return bool(re.fullmatch(_FORMS[self], answer))
        return False

    def amount(self, answer: str) -> float:
        """In degrees, or in seconds since 1970."""
        if self.is_angle:
            return float(answer.partition(" ± ")[0])
        return datetime.fromisoformat(answer).replace(tzinfo=UTC).timestamp()

    def spell(self, amount: float) -> str:
        if self.is_angle:
            return f"{round(amount, 7) % 360.0:.7f}"
        return f"{from_timestamp(round(amount)):%Y-%m-%d %H:%M:%S}"

    def gap(self, answer: str, other: str) -> float:
        """How far apart two measured answers are."""
        first, second = self.amount(answer), self.amount(other)
        return abs(angle_between(first, second) if self.is_angle else first - second)
