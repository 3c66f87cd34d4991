"""What the fact checker replies. These are public, so they are plain dicts, and quick to import."""

from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict  # pydantic makes no schema of the standard one before Python 3.12

Answer = Literal["true", "false", "depends"]


class ClockReading(TypedDict, total=False):
    """How a local clock time was turned into an instant."""

    zone: str
    offset: str
    warning: str | None
    laterInstant: str
    localMeanTime: bool
    caveat: str


class Place(TypedDict):
    """The town that `place` was taken to mean, from GeoNames."""

    name: str
    state: NotRequired[str]
    country: str
    zone: str
    latitude: float
    longitude: float


class PlaceTaken(TypedDict):
    place: NotRequired[Place]


class FactResult(PlaceTaken):
    """`fact` is the claim as it was understood, `basis` how its time was read, and `facts` decide it."""

    answer: Answer
    basis: Literal["instant", "any-zone-day", "local-day"]
    fact: dict[str, Any]
    instant: NotRequired[str]
    window: NotRequired[dict[str, str]]
    zone: str | None
    offset: NotRequired[str]
    warning: NotRequired[str | None]
    laterInstant: NotRequired[str]
    localMeanTime: NotRequired[bool]
    caveat: NotRequired[str]
    note: NotRequired[str]
    facts: dict[str, Any]


class FactReply(TypedDict):
    """The `receipt` names the engine, ephemeris, time data and search."""

    result: FactResult
    receipt: dict[str, Any]


class SkyEvent(TypedDict):
    """`at` is in UTC, and `local` in the zone given. `type` is that of a station or an eclipse.

    `angle` is the body's longitude minus the `other`'s, or minus `lon`. `asOf` is what now or today stood for.
    """

    kind: Literal["ingress", "station", "lunation", "eclipse", "crossing", "aspect"]
    body: str
    at: str
    local: NotRequired[str]
    sign: NotRequired[str]
    retrograde: NotRequired[bool]
    type: NotRequired[Literal["retrograde", "direct", "total", "annular", "hybrid", "partial", "penumbral"]]
    phase: NotRequired[Literal["new", "first-quarter", "full", "last-quarter"]]
    lon: NotRequired[float]
    other: NotRequired[str]
    angle: NotRequired[float]
    aspect: NotRequired[str]
    magnitude: NotRequired[float]
    borderline: NotRequired[bool]
    note: NotRequired[str]
    asOf: NotRequired[str]
    caveat: NotRequired[str]


class SkyEvents(PlaceTaken):
    """`window` is the time that the search was kept to."""

    events: list[SkyEvent]
    window: dict[str, str]
    zodiac: NotRequired[str]


class Degree(TypedDict):
    lon: float
    sign: str
    degreeInSign: float


class Position(Degree):
    body: str
    degreesPerDay: float
    retrograde: bool
    house: NotRequired[int]
    signChanges: NotRequired[list[dict[str, Any]]]
    note: NotRequired[str]


class NearAspect(TypedDict):
    """`orb` is how many degrees the two are from the exact aspect, and `applying` whether that is shrinking."""

    body: str
    other: str
    aspect: str
    orb: float
    applying: bool


class MoonPhase(TypedDict):
    """`elongation` is the Moon's longitude minus the Sun's, and `illuminated` is about the share of it that is lit."""

    name: Literal["waxing crescent", "waxing gibbous", "waning gibbous", "waning crescent"]
    waxing: bool
    elongation: float
    illuminated: float


class HouseCusps(TypedDict):
    """From the first house on, in the `system` that they really are in."""

    system: str
    cusps: list[Degree]
    note: NotRequired[str]


class SkyPositions(ClockReading, PlaceTaken):
    instant: str
    local: NotRequired[str]
    zodiac: str
    positions: list[Position]
    aspects: NotRequired[list[NearAspect]]
    moonPhase: NotRequired[MoonPhase]
    note: NotRequired[str]
    ascendant: NotRequired[Degree]
    midheaven: NotRequired[Degree]
    houses: NotRequired[HouseCusps]
