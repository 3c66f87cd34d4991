"""One model on a version, and on a private set by the same rules."""

from enum import StrEnum

from pydantic import Field

from skyfacts.base.statistics import Interval
from skyfacts.formats.reports import Part, ReportTally, Unfinished
from skyfacts.formats.scores import Headline, Reading
from skyfacts.formats.sets import Benchmark
from skyfacts.formats.shape import CamelShape


class Verdict(StrEnum):
    """`UNCLEAR` means that missing replies or other years could explain a lead on the version, or hide one."""

    SUSPECTED = "suspected"
    NO_SIGN = "noSign"
    UNCLEAR = "unclear"


class Side(ReportTally):
    benchmark: Benchmark
    part: Part | None = None
    private: bool
    headline: Headline


class MemorisationTest(CamelShape):
    """`difference` is A's score less B's, as in a paired comparison. `verdict` is `memorisation` in words."""

    paired: bool
    rules: str
    scorer: int
    reading: Reading
    a: Side
    b: Side
    difference: float
    interval: Interval
    could_be_chance: bool
    memorisation: Verdict
    verdict: str
    notes: list[str]
    unfinished: dict[str, Unfinished] = Field(default={})
