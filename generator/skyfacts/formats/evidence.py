"""The records that show why a key can be trusted."""

from collections.abc import Sequence
from datetime import date
from enum import StrEnum
from typing import Annotated, Literal

from pydantic import PlainValidator
from pydantic_core import to_jsonable_python

from skyfacts.base.files import Json
from skyfacts.base.zodiac import ARCSEC_PER_DEGREE
from skyfacts.formats.checker import FactReply, SkyEvents, SkyPositions
from skyfacts.formats.requests import Claim, EventsRequest, PositionsRequest
from skyfacts.formats.sets import Benchmark
from skyfacts.formats.shape import CamelShape, Count, Shape

HORIZONS_FORMAT = 1


class RowStatus(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    UNSUPPORTED = "unsupported"
    ERRORED = "errored"


class ConformanceRow(Shape):
    """`error` is absolute, in `unit` like `floor`, and null if no value was found. Later fields name the case.

    A row of the `zodiacs` suite has no floor: it passes if `accepted` is `reference_accepted`.
    """

    suite: Literal["pathfinder", "horizons", "houses", "zodiacs", "charts"]
    section: Literal["longitude", "cusp", "timing", "civil", "answer", "sidereal", "ascendant"]
    case: str
    value: float | str | None
    reference: float | str | None
    error: float | None
    unit: Literal["arcsec", "min"]
    floor: float | None
    passed: bool
    status: RowStatus
    # Why the row is unsupported or errored, in the engine's words.
    reason: str | None = None
    # What an outside engine was sent. Where a search sent many requests, it is the last.
    request: Json | None = None
    error_deg: float | None = None
    body: str | None = None
    instant: str | None = None
    latitude: float | None = None
    longitude: float | None = None
    # In a sidereal row: the engine's tropical longitude at the same instant, and the reference's.
    tropical: float | None = None
    reference_tropical: float | None = None
    pathfinder_error: float | None = None
    cusp: int | None = None
    system: str | None = None
    kind: str | None = None
    motion: str | None = None
    zone: str | None = None
    local: str | None = None
    offset: str | None = None
    resolved_local: str | None = None
    # A civil row has this even when it is null.
    warning: str | None = ""
    tzdb: str | None = None
    reference_tzdb: str | None = None
    # Where the two builds of the tz database differ, the one that the engine agrees with.
    tzdb_build: Literal["main", "backzone"] | None = None
    jd_tt: float | None = None
    year: float | None = None
    # The error in Horizons' own frame, which has a floor of its own.
    matched_error: float | None = None
    matched_floor: float | None = None
    requested_system: str | None = None
    reference_system: str | None = None
    asked: str | None = None
    accepted: list[str] | None = None
    reference_accepted: list[str] | None = None

    @property
    def name(self) -> str:
        return f"{self.case}, cusp {self.cusp}" if self.cusp else self.case

    @property
    def is_fault(self) -> bool:
        return self.status in (RowStatus.FAILED, RowStatus.ERRORED)

    @property
    def subject(self) -> str:
        """Name what the row is about: its body, house system, time and place, as far as it has them."""
        is_placed = self.latitude is not None and self.longitude is not None
        parts = [
            self.body,
            self.requested_system,
            self.asked,
            self.instant or self.local,
            self.zone,
            f"latitude {self.latitude:g}, longitude {self.longitude:g}" if is_placed else None,
            f"{self.motion} {self.kind}" if self.motion else None,
        ]
        return ", ".join(filter(None, parts))

    def in_unit(self, size: float) -> str:
        """Spell an error or a floor of this row."""
        if self.unit == "min":
            return f"{size:g} min"
        return f"{size / ARCSEC_PER_DEGREE:g}°" if size >= ARCSEC_PER_DEGREE else f"{size:g}″"

    @property
    def shortfall(self) -> str:
        """Say why a row did not pass."""
        if self.reason is not None:
            return self.reason
        if self.reference_accepted:
            given = " or ".join(self.accepted or ["no answer"])
            return f"{given}, where Horizons gives {' or '.join(self.reference_accepted)}"
        if self.error is None or self.floor is None:
            return f"no such event was found, where the reference has one at {self.reference}"
        if self.reference_system not in (None, self.system):
            return self._wrong_system
        if (self.matched_error or 0.0) > (self.matched_floor or 0.0):
            return f"off by {self.matched_error} {self.unit} in Horizons' frame, floor {self.matched_floor}"
        if self.error <= self.floor and self.offset:
            return "the instant is right, but the offset, the local time or the warning is not"
        degrees = "°" if self.unit == "arcsec" else ""
        values = f"{self.value}{degrees}, where the reference is {self.reference}{degrees}"
        floor = f", floor {self.in_unit(self.floor)}" if self.floor else ""
        return f"{values}: off by {self.in_unit(self.error)}{floor}"

    @property
    def _wrong_system(self) -> str:
        if self.requested_system == self.reference_system:
            return f"the cusps are given as {self.system}, but {self.requested_system} was asked for"
        if self.requested_system == self.system:
            return (
                f"the cusps are given as {self.system}, which is undefined at this latitude. "
                'Reply "unsupported", or name your fallback in "system"'
            )
        return f"the cusps are given as {self.system}, where the reference is {self.reference_system}"


class Finding(Shape):
    """A known fault that explains an engine's errors.

    `error` is the typical error of `subject` as the engine is, and `error_left` once the fault is allowed for.
    `sentence` says what the fault is, what it explains and what to change. It follows "Likely cause: ".
    """

    fault: str
    subject: str
    error: float
    error_left: float
    unit: Literal["arcsec", "min"]
    sentence: str
    # For `clock-offset`: how much later than the instant asked for the engine's answers are.
    offset_seconds: float | None = None
    # For `house-system`: the system that the cusps are really in.
    system: str | None = None


class ConformanceReport(Shape):
    """The conformance rows of an engine, with what a reader has to be told about them."""

    engine: str
    versions: dict[str, str]
    notes: list[str]
    # The house systems that the engine lists, and for which we have no reference.
    untested_systems: Sequence[str] = ()
    # An outside engine has a list, which is in the JSON even when it is empty. Our own engine has none.
    findings: Sequence[Finding] = ()
    rows: list[ConformanceRow]


class PlantedProgram(CamelShape):
    """A program of the trial. If it is not correct and `planted` is empty, its fault is one that we do not know."""

    what: str
    library: str
    is_correct: bool
    planted: list[str]
    # Whether a row of the `charts` suite failed.
    is_caught: bool
    named: list[str]

    @property
    def missed(self) -> list[str]:
        return [fault for fault in self.planted if fault not in self.named]

    @property
    def misnamed(self) -> list[str]:
        return [fault for fault in self.named if fault not in self.planted]


class PlantedFaults(CamelShape):
    programs: list[PlantedProgram]


class Opinion(CamelShape):
    """A source's answer to one question, and how far its deciding value is from the key's."""

    id: str
    accepted: list[str]
    agrees: bool
    quantity: str | None
    difference: float | None
    unit: str | None


class EngineOpinions(CamelShape):
    name: str
    package: str
    version: str
    opinions: list[Opinion]


class SecondOpinions(CamelShape):
    key_sha256: str
    engines: list[EngineOpinions]

    @property
    def by_engine(self) -> dict[str, list[Opinion]]:
        return {engine.name: engine.opinions for engine in self.engines}


class RecordedMethod(CamelShape):
    """A formula's or a library's answers by id. It has none to a question that it cannot compute."""

    name: str
    kind: Literal["formula", "library"]
    edition: str
    answers: dict[str, str]


class RecordedAnswers(CamelShape):
    """How the reference contestants answered one version."""

    items_sha256: str
    contestants: list[RecordedMethod]


class ScanCounts(CamelShape):
    searched: Count
    scanned: Count
    missed: Count
    invented: Count
    largest_gap_seconds: float


class DenseScan(CamelShape):
    """`targets_each_year` is how many angles are tried for each kind of crossing and aspect."""

    years: tuple[int, int]
    step_hours: int
    targets_each_year: int
    kinds: dict[str, ScanCounts]


class LahiriVariants(CamelShape):
    largest_arcsec: dict[str, int]


class HorizonsRecord(CamelShape):
    format: Literal[1]
    server: str
    recorded: date
    request: Json
    longitudes: list[float]


class ToolAnswer(CamelShape):
    id: str
    tool: str = "check_sky_fact"
    # As it was sent.
    request: Annotated[Json, PlainValidator(to_jsonable_python, Claim | PositionsRequest | EventsRequest)]
    reply: Annotated[Json, PlainValidator(dict, FactReply | SkyPositions | SkyEvents)]


class ToolAnswers(Benchmark):
    """A version's tool-answers.json. `checks` counts the claims on which the checker is held to the key."""

    tool: str
    checks: Count
    answers: list[ToolAnswer]


class Timing(CamelShape):
    job: str
    seconds: float
    megabytes: int
    # Where the job starts an engine: the CPU time of skyfacts alone.
    own_cpu_seconds: float | None = None


class SearchTiming(CamelShape):
    method: str
    events: Count
    scaled_by: int = 1
    cpu_seconds: float


class SearchCost(CamelShape):
    events: Count
    cpu_seconds: float
    megabytes: int


class Race(CamelShape):
    """A whole `skyfacts events` command, and Swiss Ephemeris finding the same events."""

    job: str
    flags: str
    ours: SearchCost
    swiss: SearchCost


class Performance(CamelShape):
    measured: date
    machine: str
    repeats: int
    races: list[Race]
    searches: list[SearchTiming]
    accuracy: dict[str, int | float]
    warm_checks: dict[str, int | float]
    marks: dict[str, float]
    jobs: list[Timing]
