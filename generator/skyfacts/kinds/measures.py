"""The kinds whose answer is an amount, and is right within the question's tolerance: degrees, or an instant."""

import re
from abc import abstractmethod
from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import accumulate
from typing import ClassVar

from skyfacts.base.quantities import duration_in_prose, rung_name, told_apart
from skyfacts.base.times import from_timestamp
from skyfacts.base.zodiac import angle_between
from skyfacts.kinds.exact import DATE_FORM, is_real_time
from skyfacts.kinds.grading import MarkedReply
from skyfacts.kinds.kind import CellType, KeyedQuestion, Kind

_CIRCLE = 360.0
# The scorer rounds errors to this many decimals.
_ERROR_DECIMALS = 9


def sign_of_error(error: float) -> str:
    if error == 0:
        return ""
    return "+" if error > 0 else "−"


def _most_overlapping(spans: Sequence[tuple[float, float]]) -> int:
    """Return the most spans that hold any one point, by walking past their ends and counting the open ones."""
    # At one place, a start sorts before an end, so spans that only touch still overlap.
    ends = sorted([(start, -1) for start, _ in spans] + [(end, 1) for _, end in spans])
    return max(accumulate(-side for _, side in ends))


class Measure(Kind):
    """Its value is an amount: degrees, or seconds since 1970."""

    has_rung: ClassVar[bool] = True
    # A little more than another processor can move an answer by, when it tips the rounding of the last digit.
    last_digit: ClassVar[float]

    @abstractmethod
    def amount(self, answer: str) -> float: ...

    @abstractmethod
    def spell(self, amount: float) -> str:
        """Write an amount as a key does."""

    @abstractmethod
    def difference(self, amount: float, other: float) -> float: ...

    @abstractmethod
    def range_of(self, question: KeyedQuestion) -> float:
        """Return the size of the range that a guess would be taken from."""

    def gap(self, answer: str, other: str) -> float:
        return abs(self.difference(self.amount(answer), self.amount(other)))

    def is_same_but_for_rounding(self, answer: str, other: str) -> bool:
        return self.gap(answer, other) < self.last_digit

    def are_near(self, one: MarkedReply, other: MarkedReply) -> bool:
        if one.error is None or other.error is None:
            return False
        apart = abs(self.difference(one.error, other.error))
        return round(apart, _ERROR_DECIMALS) <= self.room_between(one, other)

    def room_between(self, one: MarkedReply, other: MarkedReply) -> float:
        """Return how far apart two samples may be, and still agree."""
        return one.tolerance or 0

    def error_in_words(self, reply: MarkedReply) -> str:
        if reply.error is None:
            return ""
        size, allowed = told_apart(abs(reply.error), reply.tolerance, self.unit)
        return f"{sign_of_error(reply.error)}{size} ({allowed} allowed, on the rung {rung_name(reply.rung or 0)})"

    def chance_points(self, questions: Sequence[KeyedQuestion]) -> float:
        return sum(2 * (question.tolerance or 0) / self.range_of(question) for question in questions)

    def constant_points(self, questions: Sequence[KeyedQuestion]) -> float:
        return _most_overlapping(self.right_spans(questions))

    def right_spans(self, questions: Sequence[KeyedQuestion]) -> list[tuple[float, float]]:
        """Return the ends of the amounts that are right for each question."""
        spans = []
        for question in questions:
            amount = self.amount(question.answer)
            tolerance = question.tolerance or 0
            spans.append((amount - tolerance, amount + tolerance))
        return spans


class Degrees(Measure):
    unit = "degrees"
    cell_type = CellType.NUMBER
    last_digit = 1.5e-6

    def allows(self, answer: str) -> bool:
        return bool(re.fullmatch(r"[0-9]{1,3}(\.[0-9]{1,7})?", answer))

    def amount(self, answer: str) -> float:
        return float(answer)

    def spell(self, amount: float) -> str:
        return f"{round(amount, 7) % _CIRCLE:.7f}"

    def difference(self, amount: float, other: float) -> float:
        return angle_between(amount, other)

    def range_of(self, question: KeyedQuestion) -> float:
        return _CIRCLE

    def right_spans(self, questions: Sequence[KeyedQuestion]) -> list[tuple[float, float]]:
        # Going twice round the circle lets the spans on each side of 0° meet.
        spans = super().right_spans(questions)
        return spans + [(start + _CIRCLE, end + _CIRCLE) for start, end in spans]

    def rule_in_words(self, rung: float | None, tolerance: float | None) -> str:
        return f"an answer within {rung_name(tolerance or 0)} is right"


class Instant(Measure):
    unit = "seconds"
    cell_type = CellType.DATE_AND_TIME
    last_digit = 1.5

    def allows(self, answer: str) -> bool:
        return is_real_time(answer, DATE_FORM + " [0-9]{2}:[0-9]{2}:[0-9]{2}")

    def amount(self, answer: str) -> float:
        return datetime.fromisoformat(answer).replace(tzinfo=UTC).timestamp()

    def spell(self, amount: float) -> str:
        return f"{from_timestamp(round(amount)):%Y-%m-%d %H:%M:%S}"

    def difference(self, amount: float, other: float) -> float:
        return amount - other

    def range_of(self, question: KeyedQuestion) -> float:
        assert question.period
        return (question.period.end - question.period.start).total_seconds()

    def rule_in_words(self, rung: float | None, tolerance: float | None) -> str:
        return (
            f"an answer within {duration_in_prose(int(tolerance or 0))} is right: "
            f"the time that the angle takes to move by the rung of {rung_name(rung or 0)}, rounded up"
        )


DEGREES = Degrees("degrees")
INSTANT = Instant("instant")
