"""The kind whose answer is a longitude with an error bar, and earns more the narrower an honest bar is."""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import ClassVar, NamedTuple, Self

from skyfacts.base.quantities import told_apart
from skyfacts.base.statistics import clustered_interval
from skyfacts.base.zodiac import angle_between
from skyfacts.kinds.calibration import HONEST_COVERAGE, NO_BARS, Bars
from skyfacts.kinds.grading import Graded, MarkedReply
from skyfacts.kinds.kind import KeyedQuestion
from skyfacts.kinds.measures import DEGREES, Degrees, sign_of_error
from skyfacts.scorer import median_size
from skyfacts.scorer.points import FINEST_BAR, points_for

_PLUS_OR_MINUS = " ± "


class Estimate(NamedTuple):
    """Both are in degrees. A key's answer has no bar, and nor has a reply that left it out."""

    longitude: float
    bar: float | None = None

    @classmethod
    def parse(cls, answer: str) -> Self:
        longitude, _, bar = answer.partition(_PLUS_OR_MINUS)
        return cls(float(longitude), float(bar) if bar else None)

    def __str__(self) -> str:
        longitude = DEGREES.spell(self.longitude)
        return longitude if self.bar is None else f"{longitude}{_PLUS_OR_MINUS}{self.bar:.7f}"


def _median(replies: Sequence[MarkedReply], field: str) -> float:
    """Return the median error or bar, to the same last digit as the standalone scorers."""
    return median_size([{field: getattr(reply, field)} for reply in replies], field) or 0


class ErrorBars(Graded):
    grouped_by = "body"
    # An estimate counts as right if its bar holds the truth, which a wide one easily does.
    status_words: ClassVar[Mapping[str, str]] = {
        "right": "held",
        "wrong": "missed",
        "off-form": "with no bar",
    }
    status_meanings: ClassVar[Mapping[str, str]] = {
        **Graded.status_meanings,
        "right": "The error bar holds the true value.",
        "wrong": "The true value is outside the error bar.",
        "off-form": "The reply gives a longitude but no error bar, which earns nothing.",
    }
    headings = ("median error", "median bar", "bars held")
    csv_fields = ("medianError", "medianBar", "coverage")
    without_summary = NO_BARS
    scale = (
        "0% is what knowing nothing earns, and below 0% is worse than silence. "
        "100% needs every answer right to ±0.00001°."
    )
    rule = (
        "A narrower bar earns more points, and a miss costs them. Honest bars hold the truth 80% of the time."
    )
    note_on_engines = (
        "An engine claims no error bars. skyfacts set these from its errors on other questions, so they hold "
        "about 80% of the time whatever its quality. Read the score and the median error."
    )
    note_on_methods = (
        "Each method's bars come from its own errors on other questions. A bar narrower than ±0.00001° is widened "
        "to that, so the most precise library's bars hold more than 80% of the time."
    )
    note_on_baselines = (
        "Here each baseline gives an error bar that holds 80% of the time. The constant baseline gives whichever "
        "of 0°, 5°, 10° and so on scores best."
    )

    def summary(self, samples_by_question: Sequence[Sequence[MarkedReply]]) -> Bars | None:
        replies: list[MarkedReply] = []
        shares_held = []
        for samples in samples_by_question:
            if with_bars := [reply for reply in samples if reply.bar]:
                replies += with_bars
                shares_held.append(fmean(reply.is_marked_right for reply in with_bars))
        if not replies:
            return None
        return Bars(
            count=len(replies),
            due=sum(map(len, samples_by_question)),
            questions=len(shares_held),
            median_error=_median(replies, "error"),
            median_bar=_median(replies, "bar"),
            coverage=round(fmean(shares_held), 4),
            interval=clustered_interval(shares_held, len(replies)),
            points=fmean(reply.points for reply in replies),
        )


def _points_with_honest_bar(errors: Sequence[float]) -> float:
    """Return the points of estimates with these errors, which all have the bar that holds 80% of them."""
    bar = max(sorted(errors)[int(HONEST_COVERAGE * len(errors))], FINEST_BAR)
    return sum(points_for(error, bar) for error in errors)


class EstimateKind(Degrees):
    """A key holds only the longitude, so it is written as the kind `degrees` is."""

    grading = ErrorBars()
    has_rung = False
    needs_finest_key = True
    has_bar = True

    def amount(self, answer: str) -> float:
        return Estimate.parse(answer).longitude

    def perfect_reply(self, answer: str) -> str:
        return f"{answer} +/- 0.001"

    def is_whole(self, answer: str) -> bool:
        return Estimate.parse(answer).bar is not None

    def is_same_but_for_rounding(self, answer: str, other: str) -> bool:
        bars_apart = abs((Estimate.parse(answer).bar or 0) - (Estimate.parse(other).bar or 0))
        return super().is_same_but_for_rounding(answer, other) and bars_apart < self.last_digit

    def room_between(self, one: MarkedReply, other: MarkedReply) -> float:
        """Two estimates agree if their bars overlap."""
        return (one.bar or 0) + (other.bar or 0)

    def rule_in_words(self, rung: float | None, tolerance: float | None) -> str:
        return "an estimate earns more the narrower its error bar is, so long as the bar holds this value"

    def error_in_words(self, reply: MarkedReply) -> str:
        if reply.error is None:
            return ""
        size, bar = told_apart(abs(reply.error), reply.bar, self.unit)
        claim = f"bar ±{bar}" if reply.bar else "no bar"
        points = f"{reply.points:.3f}".replace("-", "−")
        return f"{sign_of_error(reply.error)}{size} ({claim}, {points} points)"

    def chance_points(self, questions: Sequence[KeyedQuestion]) -> float:
        # The errors of a guess are spread evenly from 0° to 180°.
        errors = [degrees + 0.5 for degrees in range(180)]
        return len(questions) * _points_with_honest_bar(errors) / len(errors)

    def constant_points(self, questions: Sequence[KeyedQuestion]) -> float:
        longitudes = [self.amount(question.answer) for question in questions]
        return max(
            _points_with_honest_bar([abs(angle_between(guess, each)) for each in longitudes])
            for guess in range(0, 360, 5)
        )


ESTIMATE = EstimateKind("estimate")
