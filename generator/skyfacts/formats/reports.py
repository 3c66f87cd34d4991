"""The reports of skyfacts, which extend what the standalone scorers print."""

from dataclasses import replace
from enum import StrEnum
from typing import Any

from pydantic import Field, InstanceOf, SerializerFunctionWrapHandler, model_serializer

from skyfacts.base.files import Json
from skyfacts.base.quantities import Unit
from skyfacts.base.statistics import Interval
from skyfacts.formats.runs import Interface, Prices, RunOrigin, ToolUse, Totals
from skyfacts.formats.scores import (
    Errors,
    FamilyPrecision,
    Headline,
    HeadlinePrecision,
    PointsEarned,
    Reading,
    Row,
    RungTally,
    Tally,
)
from skyfacts.formats.sets import Benchmark
from skyfacts.formats.shape import CamelShape, Count
from skyfacts.kinds.grading import Grading, Summary, Verdict
from skyfacts.kinds.kind import Kind


class Outcome(StrEnum):
    """What became of a question, by the report's reading."""

    RIGHT = "right"
    WRONG = "wrong"
    UNPARSED = "unparsed"
    CUT_OFF = "cutOff"
    REFUSED = "refused"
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
    REFUSED = "refused"
    ERRORED = "errored"
    MISSING = "missing"

    @property
    def outcome(self) -> Outcome:
        return Outcome.__members__.get(self.name, Outcome.UNPARSED)


class ReportRow(Row):
    """A question that was asked several times has the row of its first sample, with all of them in `samples`."""

    kind: InstanceOf[Kind] = Field(exclude=True)
    # What the reply earns by the report's reading. Every score, test and rank is made of these.
    points: float
    outcome: Outcome
    status: Status
    rung: float | None = None
    tolerance: float | None = None
    # Of the error and the tolerance.
    unit: Unit | None = None
    sample: int | None = None
    samples: "list[ReportRow] | None" = None

    @property
    def is_marked_right(self) -> bool:
        return self.status is Status.RIGHT

    @property
    def status_in_words(self) -> str:
        return self.kind.grading.status_in_words(self.status)

    @property
    def every_sample(self) -> "list[ReportRow]":
        return self.samples or [self]

    @property
    def mean_points(self) -> float:
        return sum(each.points for each in self.every_sample) / len(self.every_sample)

    def share_right(self, reading: Reading) -> float:
        return sum(each.is_right(reading) for each in self.every_sample) / len(self.every_sample)


class ShownRow(ReportRow):
    question: str
    accepted: list[str]
    reply: str | None
    reasoning: str = ""
    # Why an errored request failed.
    failure: str = ""
    tool_calls: list[ToolUse] = Field(default=[])


class Sampling(CamelShape):
    """`agreement` is the share of questions whose samples all agree, of those with two replies."""

    replies: Count
    fewest: Count
    most: Count
    agreement: float | None
    pair_agreement: float | None


class Points(PointsEarned):
    """`interval` is the mean's 95% interval."""

    interval: Interval


class Summarised(CamelShape):
    """A shape with the figures that its grading adds, which JSON has under their own name, such as `bars`."""

    grading: InstanceOf[Grading] = Field(exclude=True)
    summary: InstanceOf[Summary] | None = Field(default=None, exclude=True)

    def summary_fields(self) -> Json:
        return {self.summary.name: self.summary.as_json()} if self.summary else {}

    @model_serializer(mode="wrap")
    def _with_summary(self, serialize: SerializerFunctionWrapHandler) -> Any:
        return serialize(self) | self.summary_fields()

    def mark_as_engines(self) -> None:
        """Record that the values are an engine's or a formula's, and that skyfacts made replies of them."""
        if self.summary:
            self.summary = replace(self.summary, is_of_engine=True)

    @property
    def verdict(self) -> Verdict | None:
        return self.summary.verdict if self.summary else self.grading.without_summary

    @property
    def grounds(self) -> str:
        return self.summary.in_words() if self.summary else ""

    @property
    def summary_in_words(self) -> str:
        """The verdict and its grounds, or nothing if the grading gives no verdict."""
        return f"{self.verdict.finding} {self.grounds}".strip() if self.verdict else ""

    @property
    def summary_cells(self) -> dict[str, str]:
        return self.grading.summary_cells(self.summary)

    @property
    def scored_readings(self) -> list[Reading]:
        """The readings that each give a score of their own."""
        return [Reading(name) for name in self.grading.readings]


class Part(CamelShape):
    """The `count` questions that a report covers, `of` all in the set."""

    count: Count
    of: Count
    families: list[str]
    rungs: list[float]
    families_left_out: list[str]
    rungs_left_out: list[float]


class ReportTally(Tally, Summarised):
    """With `samples`, `count` and the scores are by question, and the other counts are of replies."""

    points: Points
    intervals: dict[Reading, Interval]
    outcomes: dict[Outcome, Count]
    statuses: dict[Status, Count]
    samples: Sampling | None = None

    @property
    def mean_points(self) -> float:
        """The score to show. `points.score` has four places, and rounding it again can change the last digit."""
        return self.points.total / self.count


class ReportFamily(ReportTally, Errors, FamilyPrecision):
    median_bar: float | None = None

    @model_serializer(mode="wrap")
    def _with_both(self, serialize: SerializerFunctionWrapHandler) -> Any:
        """A shape has only one serializer, so this does the work of both of its parents'."""
        return serialize(self) | self.summary_fields() | self.precision_field()


class ReportRung(ReportTally, RungTally):
    pass


class Baseline(CamelShape):
    score: float
    families: dict[str, float]


class Depends(CamelShape):
    said: Count
    right: Count
    in_key: Count


class Unfinished(CamelShape):
    """What a run lacks of the replies that it meant to get. With samples, the counts are of samples.

    A run with no record of its plan may have been a trial, so there `planned` and `unasked` are null.
    """

    planned: Count | None
    unasked: Count | None
    errored: Count


class RunSummary(Totals):
    """Some servers ignore tools in silence, so a report counts their real use."""

    model: str
    name: str | None = None
    tools: bool
    provider_tools: list[str] = Field(default=[])
    origin: RunOrigin = RunOrigin.RUN
    interface: Interface = Interface.CHAT
    settings: Json = Field(default={})
    system: str | None = None
    prices: Prices | None = None

    @property
    def has_tools(self) -> bool:
        return self.tools or bool(self.provider_tools)

    def label(self, model: str) -> str:
        """Return what to call the run, given the name of its model as that is to be shown."""
        return self.name or model + (" with tools" if self.has_tools else "")


class Tokens(CamelShape):
    """These cover the `counted` replies that have token counts. A question here is one asking of it."""

    counted: Count
    prompt: Count
    completion: Count
    reasoning: Count = 0
    prompt_per_question: float
    completion_per_question: float


class Cost(Prices):
    total: float
    per_question: float


class Spending(CamelShape):
    replies: Count
    tokens: Tokens | None
    seconds_per_question: float | None
    cost: Cost | None = None


class Report(ReportTally, HeadlinePrecision):
    """`notes` say what the figures alone would hide.

    Where a run meant to ask only some of the questions, the report on just those is `trial` if the run is
    finished, and `planned` if it is not.

    `rungs` go from coarse to fine.
    """

    benchmark: Benchmark
    scorer: int
    headline: Headline
    reading: Reading
    # The reading that gives the set's own score, whichever this report follows.
    own_reading: Reading = Field(exclude=True)
    part: Part | None = None
    answered: Count
    # The mean points of the questions that have a reply, where some have none.
    score_of_answered: float | None = None
    # Of the replies that have text, how many gave their final answer in each way, and how many gave `none`.
    final_by: dict[str, Count]
    empty: Count
    unknown: list[str]
    notes: list[str]
    families: dict[str, ReportFamily]
    rungs: list[ReportRung]
    precision: float | None
    bodies: dict[str, ReportTally]
    tenses: dict[str, ReportTally]
    depends: Depends
    baselines: dict[str, Baseline]
    rows: list[ReportRow]
    run: RunSummary | None = None
    usage: Spending | None = None
    unfinished: Unfinished | None = None
    trial: "Report | None" = None
    planned: "Report | None" = None
    misses: list[ShownRow] | None = None

    @property
    def judged(self) -> "Report":
        """The report on the questions that the contestant was meant to answer."""
        return self.trial or self.planned or self

    @property
    def points_by_id(self) -> dict[str, float]:
        return {row.id: row.mean_points for row in self.rows}


class Comparison(CamelShape):
    """`reversed_by` are the other readings under which the one that is behind is ahead.

    With samples or graded points, `only_a` and `only_b` count the questions on which that side has more points.
    `unfinished` has what each run lacks, by its side's letter. `trial` and `planned` are as in a report.
    """

    benchmark: Benchmark
    scorer: int
    headline: Headline
    reading: Reading
    part: Part | None = None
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
    unfinished: dict[str, Unfinished] = Field(default={})
    trial: "Comparison | None" = None
    planned: "Comparison | None" = None

    @property
    def judged(self) -> "Comparison":
        """The comparison on the questions that both sides were meant to answer."""
        return self.trial or self.planned or self
