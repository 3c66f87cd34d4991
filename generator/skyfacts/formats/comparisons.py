"""Our own measurements against tables that are kept elsewhere, and against other readings of the prompts."""

from skyfacts.base.zodiac import Body, EclipseType, HouseSystem, Point
from skyfacts.formats.evidence import DenseScan
from skyfacts.formats.shape import CamelShape, Count, Digest, Instant


class SourceFile(CamelShape):
    file: str
    sha256: Digest


class Provenance(CamelShape):
    """Who computed a table, and where the copy that was measured came from."""

    credit: str
    recorded_by: str
    repository: str
    commit: str
    folders: list[str]


class BodyFigures(CamelShape):
    count: Count
    years: tuple[int, int]
    median_arcsec: float
    worst_arcsec: float
    worst_year: int


class YearFigures(CamelShape):
    """The worst differences of one year, or null where it has no row."""

    year: int
    moon_arcsec: float | None
    others_arcsec: float | None


class PositionComparison(CamelShape):
    """`unusable` gives the reason for each table that was not compared. `ignored` files are not from Horizons."""

    count: Count
    worst_arcsec: float | None
    floor_arcsec: float
    beyond_floor: Count
    left_out: Count
    bodies: dict[Body, BodyFigures]
    by_year: list[YearFigures]
    sources: list[SourceFile]
    unusable: dict[str, str]
    ignored: list[str]


class Sweep(PositionComparison):
    origin: Provenance


class TimeFigures(CamelShape):
    count: Count
    median_seconds: float
    worst_seconds: float


class EraFigures(TimeFigures):
    years: tuple[int, int]
    kinds: dict[str, TimeFigures]


class TimeComparison(EraFigures):
    """The years that the versions ask about, and apart from them the earlier and later ones."""

    floor_seconds: float
    other_eras: list[EraFigures]
    sources: list[SourceFile]
    origin: Provenance


class EclipseFigures(TimeFigures):
    """The differences in the time of greatest eclipse, and in magnitude."""

    body: Body
    years: tuple[int, int]
    floor_seconds: float
    worst_magnitude: float
    floor_magnitude: float


class BorderlineEclipse(CamelShape):
    at: Instant
    body: Body
    type: EclipseType
    magnitude: float


class EclipseComparison(CamelShape):
    """`disagreements` names each eclipse that is missed, invented or of another type. `borderline` has our figures."""

    years: tuple[int, int]
    count: Count
    disagreements: list[str]
    groups: list[EclipseFigures]
    borderline: list[BorderlineEclipse]
    sources: list[SourceFile]
    origin: Provenance


class EventCounts(CamelShape):
    package: str
    version: str
    years: tuple[int, int]
    kinds: dict[str, Count]


class HouseCounts(CamelShape):
    """The longitudes tried in a house system. Inside the polar circles some are placed `by_porphyry` instead."""

    count: Count
    by_porphyry: Count
    differ: Count


class PointComparison(CamelShape):
    """The points and the houses of longitudes against Swiss Ephemeris, and the points' events against a scan."""

    package: str
    version: str
    step_days: float
    floor_arcsec: float
    points: dict[Point, BodyFigures]
    scan: DenseScan
    charts: Count
    chart_years: tuple[int, int]
    most_latitude: float
    beside_cusp_arcsec: float
    houses: dict[HouseSystem, HouseCounts]


class Affected(CamelShape):
    """The questions whose answer another reading changes, `among` those of the family that it could."""

    version: str
    family: str
    among: Count
    ids: list[str]


class Errata(CamelShape):
    by_right_ascension: list[Affected]
    from_the_city: list[Affected]
    only_in_far_zones: list[Affected]
    far_zone_hours: int
    stations_to_ask: Count
    prompts: Count
    prompts_without_zodiac: Count
