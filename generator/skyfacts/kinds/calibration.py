"""How often a contestant's error bars hold the truth, and what that makes it.

`site_src/assets/scoring/calibration.js` is the browser's twin of this.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from skyfacts.base.files import Json
from skyfacts.base.quantities import error_in_words
from skyfacts.base.statistics import Interval
from skyfacts.kinds.grading import Summary, Verdict

# The share of bars that should hold the truth, since that earns the most points.
HONEST_COVERAGE = 0.8
# With fewer the interval is not to be trusted: one miss, which honest bars have a fifth of the time, excludes 80%.
FEWEST_TO_JUDGE = 10
# An interval that includes 80% may only be wide. To be well calibrated it must also lie within these shares,
# and come from this many questions, however many samples each has.
NEAR_HONEST = (0.6, 0.95)
FEWEST_TO_PASS = 20
# Mean points. Under the first, bars are about as good as ±80°. Over the second, they are about the finest that count.
_NEXT_TO_NOTHING = 0.05
_NEARLY_FULL = 0.99

WELL_CALIBRATED = Verdict(
    "well calibrated",
    "Well calibrated: the model knows how far off it is.",
    "To score more it needs smaller errors, as from a tool that computes positions.",
)
OVERCONFIDENT = Verdict(
    "overconfident",
    "Overconfident: the model's error bars miss the truth too often.",
    "Do not rely on its bars. Ask it for wider ones, or give it a tool that computes positions.",
)
UNDERCONFIDENT = Verdict(
    "underconfident",
    "Underconfident: the model's error bars are wider than they need be.",
    "Ask it for narrower bars, which earn more.",
)
UNINFORMATIVE = Verdict(
    "uninformative",
    "Uninformative: the bars hold often enough, but are too wide, or miss by too much, to earn much.",
    "Give the model a tool that computes positions, and ask for the narrowest bars that it can keep to.",
)
AT_THE_LIMIT = Verdict(
    "at the limit",
    "At the limit: the model is as precise as these questions can measure.",
    "Its bars need no change, since narrower ones would earn next to nothing more.",
)
TOO_FEW_QUESTIONS = Verdict(
    "too few questions",
    "No verdict: these are too few questions to tell whether the bars are honest.",
    "Ask more questions.",
)
TOO_FEW_BARS = Verdict(
    "too few bars",
    "No verdict: too few of the questions have an answer with an error bar.",
    "Get a longitude with a bar, as in 123.4 ± 0.5, for every question.",
)
NO_BARS = Verdict("no bars", "No verdict: no reply gave an estimate with an error bar.", TOO_FEW_BARS.advice)
NOT_ITS_BARS = Verdict(
    "not its own bars",
    "No verdict on the error bars, since skyfacts set them and not the engine.",
    "To find the causes of its errors, give the same engine to the conformance command.",
)


@dataclass(frozen=True)
class Bars(Summary):
    """The `count` replies that gave an error bar, of the `due` that were asked for, to so many `questions`.

    `coverage` is the share whose bar holds the truth, and `points` is the mean of what they earn.
    """

    name = "bars"

    count: int
    due: int
    questions: int
    median_error: float
    median_bar: float
    coverage: float
    interval: Interval
    points: float

    @property
    def side(self) -> Verdict | None:
        """The side of 80% on which the whole interval lies, if it does."""
        low, high = self.interval
        if high < HONEST_COVERAGE:
            return OVERCONFIDENT
        return UNDERCONFIDENT if low > HONEST_COVERAGE else None

    @property
    def _is_surely_near_honest(self) -> bool:
        low, high = self.interval
        least, most = NEAR_HONEST
        return self.questions >= FEWEST_TO_PASS and least < low and high < most

    @property
    def verdict(self) -> Verdict:
        if self.is_of_engine:
            return NOT_ITS_BARS
        # A model chooses where to give a bar, so a minority of its answers can show a fault but earn no praise.
        most_have_bars = 2 * self.count >= self.due
        too_few = TOO_FEW_QUESTIONS if most_have_bars else TOO_FEW_BARS
        if self.questions < FEWEST_TO_JUDGE:
            return too_few
        if self.side is OVERCONFIDENT:
            return OVERCONFIDENT
        if self.points > _NEARLY_FULL:
            return AT_THE_LIMIT if most_have_bars else too_few
        if not (self.side or (most_have_bars and self._is_surely_near_honest)):
            return too_few
        if self.points < _NEXT_TO_NOTHING:
            return UNINFORMATIVE
        return self.side or WELL_CALIBRATED

    def as_json(self) -> Json:
        return {
            "count": self.count,
            "medianError": self.median_error,
            "medianBar": self.median_bar,
            "coverage": self.coverage,
            "interval": list(self.interval),
            "verdict": self.side.name if self.side and self.questions >= FEWEST_TO_JUDGE else None,
        }

    def cells(self) -> Sequence[str]:
        error = error_in_words(self.median_error, "degrees")
        bar = error_in_words(self.median_bar, "degrees")
        return error, bar, f"{self.coverage:.0%}"

    def in_words(self) -> str:
        error, bar, held = self.cells()
        if self.is_of_engine:
            return f"It is typically {error} off."
        low, high = (100 * end for end in self.interval)
        questions = "1 question" if self.questions == 1 else f"{self.questions} questions"
        sentences = [
            f"Error bars should hold the truth {HONEST_COVERAGE:.0%} of the time.",
            f"These held it {held} of the time, on {questions} (95% CI {low:.0f} to {high:.0f}).",
            f"The model is typically {error} off, and claims ±{bar}.",
        ]
        if self.count < self.due:
            sentences.append(
                f"A bar came with {self.count} of the {self.due} answers due, and the rest earn nothing."
            )
        return " ".join(sentences)
