"""What the standalone scorers print, and the reports that extend it."""

from enum import StrEnum
from typing import Literal

from skyfacts.formats.runs import Totals
from skyfacts.formats.sets import Benchmark
from skyfacts.formats.shape import CamelShape, Count

Interval = tuple[float, float]


class Score(CamelShape):
    correct: Count
    score: int | float


class Row(CamelShape):
    id: str
    family: str
    value: str | None
    reading: Literal["strict", "lenient", "unparsed"]
    strict: bool
    lenient: bool


class Tally(CamelShape):
    count: Count
    strict: Score
    lenient: Score
    readings: dict[str, Count]


class Scores(Tally):
    """What the scorers print."""

    benchmark: Benchmark
    answered: Count
    unknown: list[str]
    families: dict[str, Tally]
    rows: list[Row]


class Outcome(StrEnum):
    """By the strict reading. Each question has exactly one."""

    RIGHT = "right"
    WRONG = "wrong"
    UNPARSED = "unparsed"
    CUT_OFF = "cutOff"
    ERRORED = "errored"
    MISSING = "missing"

    @property
    def in_prose(self) -> str:
        return self.name.lower().replace("_", " ")


class ReportRow(Row):
    outcome: Outcome


class ShownRow(ReportRow):
    question: str
    accepted: list[str]
    reply: str | None


class ReportTally(Tally):
    intervals: dict[str, Interval]
    outcomes: dict[Outcome, Count]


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
    benchmark: Benchmark
    answered: Count
    unknown: list[str]
    families: dict[str, ReportTally]
    bodies: dict[str, ReportTally]
    tenses: dict[str, ReportTally]
    depends: Depends
    baselines: dict[str, Baseline]
    rows: list[ReportRow]
    run: RunSummary | None = None
    misses: list[ShownRow] | None = None


class Comparison(CamelShape):
    benchmark: Benchmark
    count: Count
    a: ReportTally
    b: ReportTally
    only_a: Count
    only_b: Count
    difference: float
    interval: Interval
    p_value: float
    could_be_chance: bool
    baselines: dict[str, Baseline]
