"""The reference tables. Their shape is fixed here, so that damage is an error and never a smaller suite."""

import csv
from datetime import datetime
from pathlib import Path
from typing import Annotated, ClassVar, Literal, Self

from pydantic import AwareDatetime, BeforeValidator, Field

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.files import downloads_folder, read_bytes
from skyfacts.base.times import julian_date
from skyfacts.base.zodiac import Body, Direction, HouseSystem
from skyfacts.formats.shape import Shape


def conformance_folder() -> Path:
    return downloads_folder() / "conformance"


class Case(Shape):
    """A row of the table `file`, which has `size` rows that differ in the fields `unique`."""

    file: ClassVar[str]
    size: ClassVar[int]
    unique: ClassVar[tuple[str, ...]] = ("case",)
    case: Annotated[str, Field(min_length=1)]

    @classmethod
    def path(cls) -> Path:
        return conformance_folder() / "references" / cls.file

    @classmethod
    def table(cls) -> list[Self]:
        path = cls.path()
        text = read_bytes(path).decode("utf-8-sig", "replace")
        reader = csv.reader(text.splitlines())
        heading = next(reader, [])
        lines = list(reader)
        if set(heading) != set(cls.model_fields):
            raise SkyfactsError(f"{path} should have the columns {', '.join(cls.model_fields)}")
        rows = []
        for number, cells in enumerate(lines, start=2):
            if len(cells) != len(heading):
                raise SkyfactsError(
                    f"{path}, line {number}: expected {len(heading)} cells, and found {len(cells)}"
                )
            rows.append(cls.parse(dict(zip(heading, cells, strict=True)), f"{path}, line {number}"))
        distinct = len({tuple(getattr(row, name) for name in cls.unique) for row in rows})
        if not len(rows) == distinct == cls.size:
            raise SkyfactsError(
                f"{path} should have {cls.size} different rows, and has {distinct} in {len(rows)} lines"
            )
        return rows


class TimingSample(Case):
    file = "timing-samples.csv"
    size = 78
    unique = ("case", "instant")
    horizons_target: int
    instant: AwareDatetime
    longitude_deg: float

    @property
    def jd(self) -> float:
        return julian_date(self.instant)


class Longitude(TimingSample):
    file = "longitudes.csv"
    size = 44
    body: Body | Literal["Chiron"]
    pathfinder_error_arcsec: float


class LongRangeLongitude(Case):
    file = "long-range-longitudes.csv"
    size = 240
    body: Body
    horizons_target: int
    jd_tt: float
    longitude_deg: float

    @property
    def jd(self) -> float:
        return self.jd_tt


class HouseCusp(Case):
    """One cusp of a chart. `system` is the one that the reference is really in."""

    unique = ("case", "cusp")
    instant_ut1: AwareDatetime
    latitude_deg: float
    longitude_east_deg: float
    system: HouseSystem
    cusp: Annotated[int, Field(ge=1, le=12)]
    longitude_deg: float

    @classmethod
    def charts(cls) -> list[list[Self]]:
        """Return the table's cusps, a chart at a time."""
        by_case: dict[str, list[Self]] = {}
        for cusp in cls.table():
            by_case.setdefault(cusp.case, []).append(cusp)
        return list(by_case.values())


class Cusp(HouseCusp):
    file = "cusps.csv"
    size = 48
    pathfinder_error_arcsec: float


class OtherSystemCusp(HouseCusp):
    file = "more-cusps.csv"
    size = 180
    requested_system: HouseSystem


class StationCase(Case):
    file = "stations.csv"
    size = 3
    body: Body
    motion: Direction
    window_start: AwareDatetime
    window_days: float
    instant: AwareDatetime
    pathfinder_error_min: float


class CrossingCase(StationCase):
    file = "crossings.csv"
    longitude_deg: float


class CivilTime(Case):
    file = "civil-times.csv"
    size = 3
    local: datetime
    zone: str
    instant: AwareDatetime
    offset: str
    resolved_local: datetime
    warning: str
    tzdb: str


_OrBlank = BeforeValidator(lambda cell: cell or None)


class ZodiacsAnswer(Case):
    """A question of the Zodiacs benchmark, with its answer.

    `when` is an instant, a date, a month or a year. `change` is the sign entered or the station's type.
    """

    file = "zodiacs-answers.csv"
    size = 300

    family: Literal["sign-at-instant", "sign-on-date", "retrograde-on-date", "ingress-date", "lunation-date"]
    body: Body
    when: str
    target: str
    accepted: str
    lon: Annotated[float | None, _OrBlank]
    at: Annotated[AwareDatetime | None, _OrBlank]
    change: str


class ChartLongitude(Case):
    file = "chart-longitudes.csv"
    size = 240
    body: Body
    instant: AwareDatetime
    longitude_deg: float


class ChartSidereal(ChartLongitude):
    file = "chart-sidereal.csv"
    size = 12
    tropical_deg: float


class ChartAscendant(Case):
    file = "chart-ascendants.csv"
    size = 24
    instant_ut1: AwareDatetime
    latitude_deg: float
    longitude_east_deg: float
    longitude_deg: float


class ChartCusp(HouseCusp):
    file = "chart-cusps.csv"
    size = 336


class ChartCivilTime(Case):
    """`other_instant` is the second reading of a clock time that was repeated or skipped."""

    file = "chart-civil-times.csv"
    size = 21
    local: datetime
    zone: str
    instant: AwareDatetime
    other_instant: Annotated[AwareDatetime | None, _OrBlank]
