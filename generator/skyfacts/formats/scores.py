"""What the standalone scorers print, and the reports that extend it."""

from enum import StrEnum
from typing import Literal

from skyfacts.formats.runs import Totals
from skyfacts.formats.sets import Benchmark
from skyfacts.formats.shape import CamelShape, Count

Interval = tuple[float, float]


class Reading(StrEnum):
    """A way of finding the answer in a reply."""

    STRICT = "strict"
    LENIENT = "lenient"
    FINAL = "final"


class Score(CamelShape):
    correct: Count
    score: int | float


class ScorerOneRow(CamelShape):
    id: str
    family: str
    value: str | None
    reading: Literal["strict", "lenient", "unparsed"]
    strict: bool
    lenient: bool


class Row(ScorerOneRow):
    final_value: str | None
    final: bool

    def is_right(self, reading: Reading) -> bool:
        return bool(getattr(self, reading))

    def answer_by(self, reading: Reading) -> str | None:
        if reading is Reading.FINAL:
            return self.final_value
        return self.value if reading is Reading.LENIENT or self.reading == "strict" else None


class ScorerOneTally(CamelShape):
    count: Count
    strict: Score
    lenient: Score
    readings: dict[str, Count]


class Tally(ScorerOneTally):
    final: Score

    def by(self, reading: Reading) -> Score:
        return {Reading.STRICT: self.strict, Reading.LENIENT: self.lenient, Reading.FINAL: self.final}[
            reading
        ]


class ScorerOneScores(ScorerOneTally):
    """What scorer 1 prints."""

    benchmark: Benchmark
    answered: Count
    unknown: list[str]
    families: dict[str, ScorerOneTally]
    rows: list[ScorerOneRow]


class Scores(Tally):
    """What scorer 2 prints. `headline` is the reading that gives the set's score."""

    benchmark: Benchmark
    headline: Reading
    answered: Count
    unknown: list[str]
    families: dict[str, Tally]
    rows: list[Row]


class Outcome(StrEnum):
    """What became of a question, by the report's reading."""

    RIGHT = "right"
    WRONG = "wrong"
    UNPARSED = "unparsed"
    CUT_OFF = "cutOff"
    ERRORED = "errored"
    MISSING = "missing"


class Status(StrEnum):
    """An outcome as people are told it, with the three ways of being unparsed kept apart."""

    RIGHT = "right"
    WRONG = "wrong"
    OFF_FORM = "off-form"
    NO_ANSWER = "no answer"
    EMPTY = "empty"
    CUT_OFF = "cut off"
    ERRORED = "errored"
    MISSING = "missing"

    @property
    def outcome(self) -> Outcome:
        return Outcome.__members__.get(self.name, Outcome.UNPARSED)


class ReportRow(Row):
    outcome: Outcome
    status: Status


class ShownRow(ReportRow):
    question: str
    accepted: list[str]
    reply: str | None


class ReportTally(Tally):
    intervals: dict[Reading, Interval]
    outcomes: dict[Outcome, Count]
    statuses: dict[Status, Count]


class Baseline(CamelShape):
    score: float
    families: dict[str, float]


class Depends(CamelShape):
    said: Count
    right: Count
    in_key: Count


class RunSummary(Totals):
    """Some servers ignore tools in silence, so a report counts their real use."""

    model: str
    tools: bool


class Report(ReportTally):
    """`notes` say what the figures alone would hide. `trial` is the report on just what a run has asked."""

    benchmark: Benchmark
    headline: Reading
    reading: Reading
    answered: Count
    empty: Count
    unknown: list[str]
    notes: list[str]
    families: dict[str, ReportTally]
    bodies: dict[str, ReportTally]
    tenses: dict[str, ReportTally]
    depends: Depends
    baselines: dict[str, Baseline]
    rows: list[ReportRow]
    run: RunSummary | None = None
    trial: "Report | None" = None
    misses: list[ShownRow] | None = None

    def points(self, reading: Reading) -> dict[str, float]:
        """Each question's share of right replies, which is 0 or 1 where it was asked once."""
        return {row.id: float(row.is_right(reading)) for row in self.rows}


class Comparison(CamelShape):
    """`reversed_by` are the other readings under which the one that is behind is ahead."""

    benchmark: Benchmark
    reading: Reading
    count: Count
    a: ReportTally
    b: ReportTally
    only_a: Count
    only_b: Count
    difference: float
    interval: Interval
    p_value: float
    could_be_chance: bool
    reversed_by: list[Reading]
    notes: list[str]
    baselines: dict[str, Baseline]
    trial: "Comparison | None" = None
