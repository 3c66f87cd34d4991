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
    def table(cls) -> list[Self]:
        path = conformance_folder() / "references" / cls.file
        heading, *lines = list(csv.reader(read_bytes(path).decode("utf-8-sig", "replace").splitlines())) or [
            []
        ]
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
    file, size, unique = "timing-samples.csv", 78, ("case", "instant")
    horizons_target: int
    instant: AwareDatetime
    longitude_deg: float

    @property
    def jd(self) -> float:
        return julian_date(self.instant)


class Longitude(TimingSample):
    file, size = "longitudes.csv", 44
    body: Body | Literal["Chiron"]
    pathfinder_error_arcsec: float


class LongRangeLongitude(Case):
    file, size = "long-range-longitudes.csv", 240
    body: Body
    horizons_target: int
    jd_tt: float
    longitude_deg: float

    @property
    def jd(self) -> float:
        return self.jd_tt


class HouseCusp(Case):
    """`system` is the one that the reference is really in."""

    unique = ("case", "cusp")
    instant_ut1: AwareDatetime
    latitude_deg: float
    longitude_east_deg: float
    system: HouseSystem
    cusp: Annotated[int, Field(ge=1, le=12)]
    longitude_deg: float


class Cusp(HouseCusp):
    file, size = "cusps.csv", 48
    pathfinder_error_arcsec: float


class OtherSystemCusp(HouseCusp):
    file, size = "more-cusps.csv", 180
    requested_system: HouseSystem


class StationTime(Case):
    file, size = "stations.csv", 3
    body: Body
    motion: Direction
    window_start: AwareDatetime
    window_days: float
    instant: AwareDatetime
    pathfinder_error_min: float


class CrossingTime(StationTime):
    file = "crossings.csv"
    longitude_deg: float


class CivilTime(Case):
    file, size = "civil-times.csv", 3
    local: datetime
    zone: str
    instant: AwareDatetime
    offset: str
    resolved_local: datetime
    warning: str
    tzdb: str


_OrBlank = BeforeValidator(lambda cell: cell or None)


class ZodiacsAnswer(Case):
    """`when` is an instant, a date, a month or a year. `change` is the sign entered or the station's type."""

    file, size = "zodiacs-answers.csv", 300

    family: Literal["sign-at-instant", "sign-on-date", "retrograde-on-date", "ingress-date", "lunation-date"]
    body: Body
    when: str
    target: str
    accepted: str
    lon: Annotated[float | None, _OrBlank]
    at: Annotated[AwareDatetime | None, _OrBlank]
    change: str
