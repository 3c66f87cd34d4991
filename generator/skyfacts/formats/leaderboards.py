"""Several models on one set, ranked."""

from pydantic import Field, InstanceOf

from skyfacts.base.statistics import Interval
from skyfacts.formats.reports import Baseline, Outcome, Part, Sampling, Spending, Summarised, Unfinished
from skyfacts.formats.scores import FamilyPrecision, Headline, HeadlinePrecision, Reading
from skyfacts.formats.sets import Benchmark
from skyfacts.formats.shape import CamelShape, Count
from skyfacts.kinds.grading import Grading


class Standing(Summarised, HeadlinePrecision):
    """`position` is the entry's place as given, from 0. `behind` names the entries that are surely better."""

    name: str
    rank: int
    position: Count
    score: float
    interval: Interval
    behind: list[str]
    scores: dict[Reading, float]
    families: dict[str, float]
    precision: float | None
    precision_by_family: dict[str, FamilyPrecision] = Field(default={})
    answered: Count
    outcomes: dict[Outcome, Count]
    unfinished: Unfinished | None = None
    samples: Sampling | None
    usage: Spending | None
    # The cost of asking every question once, however many samples were taken.
    cost: float | None = None


class Pair(CamelShape):
    """`a` is listed above `b`. `adjusted_p_value` has Holm's correction, over all of the pairs."""

    a: str
    b: str
    difference: float
    interval: Interval
    p_value: float
    adjusted_p_value: float
    could_be_chance: bool


class Leaderboard(CamelShape):
    """`rows` go from the highest score down. `rungs` are empty unless the set has a precision."""

    benchmark: Benchmark
    scorer: int
    headline: Headline
    grading: InstanceOf[Grading] = Field(exclude=True)
    reading: Reading
    part: Part | None = None
    count: Count
    rungs: list[float]
    rows: list[Standing]
    pairs: list[Pair]
    baselines: dict[str, Baseline]
    notes: list[str]
