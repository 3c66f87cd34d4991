"""How the marks of many replies are summed up, compared and shown."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple, Protocol

from skyfacts.base.files import Json
from skyfacts.base.paired_tests import difference_interval, graded_sign_flip_test, sign_flip_test
from skyfacts.base.statistics import Interval, clustered_interval, graded_interval


class MarkedReply(Protocol):
    """A report's row, as far as a kind needs to know it."""

    final_value: str | None
    points: float
    error: float | None
    bar: float | None
    rung: float | None
    tolerance: float | None

    @property
    def is_marked_right(self) -> bool: ...


class Verdict(NamedTuple):
    """What a summary's figures make of a contestant. `name` is for a table's cell, and the rest are sentences."""

    name: str
    finding: str
    advice: str


@dataclass(frozen=True, kw_only=True)
class Summary(ABC):
    """The figures that a grading adds to a tally, beside its score."""

    # The field of a tally's JSON that holds them.
    name: ClassVar[str]

    # An engine gives only values, and skyfacts words its replies.
    is_of_engine: bool = False

    @property
    @abstractmethod
    def verdict(self) -> Verdict: ...

    @abstractmethod
    def as_json(self) -> Json: ...

    @abstractmethod
    def in_words(self) -> str:
        """Give the grounds of the verdict."""

    @abstractmethod
    def cells(self) -> Sequence[str]:
        """Return a cell for each of the grading's `headings`."""


class Grading(ABC):
    """A way of turning marks into a score. Several kinds of answer may share one."""

    # The readings that each give a score of their own, which is the share right.
    readings: ClassVar[tuple[str, ...]]
    # What a report's chief table goes by.
    grouped_by: ClassVar[Literal["family", "body"]] = "family"
    # Whether the interval is so wide, or so hard to guess, that a headline must state it.
    headline_has_interval: ClassVar[bool] = False
    # Words that take the place of a status, such as "right".
    status_words: ClassVar[Mapping[str, str]] = {}
    # What each status means. A test holds the browser's pages to these words.
    status_meanings: ClassVar[Mapping[str, str]] = {
        "right": "The answer is accepted.",
        "wrong": "It is another answer.",
        "off-form": (
            "The reply has a final answer, but not in the form that the reading needs. "
            "The strict reading needs it alone on the last line."
        ),
        "no answer": "The reply names no answer, or hedges between several.",
        "empty": "The reply has no text but reasoning.",
        "cut off": "The reply hit a length limit.",
        "refused": "The model or its provider's filter declined.",
        "errored": "The request failed.",
        "missing": "Nothing was found for the question.",
    }

    # A summary's columns in a table, and its fields in a leaderboard's CSV.
    headings: ClassVar[tuple[str, ...]] = ()
    csv_fields: ClassVar[tuple[str, ...]] = ()

    # In place of a summary's verdict, where no reply gave grounds for a summary.
    without_summary: ClassVar[Verdict | None] = None

    # Each of these sentences is shown if it is not empty.
    # Under a score, to say what is good and bad.
    scale: ClassVar[str] = ""
    # Beside a table of scores.
    rule: ClassVar[str] = ""
    # Beside the results of an outside engine, of the site's reference methods, and of the baselines.
    note_on_engines: ClassVar[str] = ""
    note_on_methods: ClassVar[str] = ""
    note_on_baselines: ClassVar[str] = ""

    @abstractmethod
    def headline(self, own_reading: str) -> str:
        """Return the field of the scorer's output that holds the score."""

    @abstractmethod
    def score_name(self, reading: str) -> str:
        """Return the words that follow a percentage."""

    @abstractmethod
    def measure_name(self, reading: str) -> str:
        """Return what one contestant is ahead of another by."""

    @abstractmethod
    def title(self, reading: str) -> str:
        """Return what a table's scores are, to end its title."""

    @abstractmethod
    def listed_score(self, exact: float, to_four_places: float) -> float:
        """Return the figure that a leaderboard gives."""

    @abstractmethod
    def interval(self, points: Sequence[float], replies: int) -> Interval:
        """Return the 95% interval of the mean of the questions' points, which came from so many replies."""

    @abstractmethod
    def gap_interval(self, differences: Sequence[float]) -> Interval:
        """Return the 95% interval of the mean difference between two contestants' points."""

    @abstractmethod
    def gap_p_value(self, differences: Sequence[float]) -> float: ...

    @abstractmethod
    def gap_in_words(self, wins: int, losses: int, p_value: float, *, has_samples: bool) -> list[str]:
        """Say on how many questions A and B are each ahead, and what the test makes of that."""

    def summary(self, samples_by_question: Sequence[Sequence[MarkedReply]]) -> Summary | None:
        return None

    def summary_cells(self, summary: Summary | None) -> dict[str, str]:
        cells = summary.cells() if summary else ["-"] * len(self.headings)
        return dict(zip(self.headings, cells, strict=True))

    def status_in_words(self, status: str) -> str:
        return self.status_words.get(status, status)


class RightOrWrong(Grading):
    """A reply earns 1 point or none, so the score is the share right."""

    readings = ("strict", "lenient", "final")

    def headline(self, own_reading: str) -> str:
        return own_reading

    def score_name(self, reading: str) -> str:
        return reading

    def measure_name(self, reading: str) -> str:
        return f"the {reading} reading"

    def title(self, reading: str) -> str:
        return f"by the {reading} reading"

    def listed_score(self, exact: float, to_four_places: float) -> float:
        return to_four_places

    def interval(self, points: Sequence[float], replies: int) -> Interval:
        return clustered_interval(points, replies)

    def gap_interval(self, differences: Sequence[float]) -> Interval:
        return difference_interval(differences)

    def gap_p_value(self, differences: Sequence[float]) -> float:
        return sign_flip_test(differences)

    def gap_in_words(self, wins: int, losses: int, p_value: float, *, has_samples: bool) -> list[str]:
        if has_samples:
            return [
                f"A is right more often on {wins} questions, and B on {losses}",
                f"Sign-flip test of the questions' means: p = {p_value:.3g}",
            ]
        return [
            f"Only A is right on {wins}, and only B on {losses}",
            f"Exact McNemar test: p = {p_value:.3g}",
        ]


class Graded(Grading):
    """A reply earns from −1 to 1 point, and the score is their mean. The share right is no score here."""

    readings = ()
    headline_has_interval = True

    def headline(self, own_reading: str) -> str:
        return "points"

    def score_name(self, reading: str) -> str:
        return "of the points"

    def measure_name(self, reading: str) -> str:
        return "points"

    def title(self, reading: str) -> str:
        return f"by the {reading} reading, in points"

    def listed_score(self, exact: float, to_four_places: float) -> float:
        return exact  # rounding it twice could change the last digit that is shown

    def interval(self, points: Sequence[float], replies: int) -> Interval:
        return graded_interval(points)

    def gap_interval(self, differences: Sequence[float]) -> Interval:
        return graded_interval(differences)

    def gap_p_value(self, differences: Sequence[float]) -> float:
        return graded_sign_flip_test(differences)

    def gap_in_words(self, wins: int, losses: int, p_value: float, *, has_samples: bool) -> list[str]:
        return [
            f"A has more points on {wins} questions, and B on {losses}",
            f"Sign-flip test of the questions' points: p = {p_value:.3g}",
        ]


RIGHT_OR_WRONG = RightOrWrong()
