"""What the fact checker replies. These are public, so they are plain dicts, and quick to import."""

from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict  # pydantic makes no schema of the standard one before Python 3.12

Answer = Literal["true", "false", "depends"]


class ClockReading(TypedDict, total=False):
    """How a local clock time was turned into an instant."""

    zone: str
    offset: str
    warning: str | None


class FactResult(TypedDict):
    """`fact` is the claim as it was understood, `basis` how its time was read, and `facts` decide it."""

    answer: Answer
    basis: Literal["instant", "any-zone-day", "local-day"]
    fact: dict[str, Any]
    instant: NotRequired[str]
    window: NotRequired[dict[str, str]]
    zone: str | None
    offset: NotRequired[str]
    warning: NotRequired[str | None]
    facts: dict[str, Any]


class FactReply(TypedDict):
    """The `receipt` names the engine, ephemeris, time data and search."""

    result: FactResult
    receipt: dict[str, Any]


class SkyEvent(TypedDict):
    """`at` is in UTC, and `local` in the zone given. `type` is the way that a planet moves after a station."""

    kind: Literal["ingress", "station", "lunation"]
    body: str
    at: str
    local: NotRequired[str]
    sign: NotRequired[str]
    retrograde: NotRequired[bool]
    type: NotRequired[Literal["retrograde", "direct"]]
    phase: NotRequired[Literal["new", "first-quarter", "full", "last-quarter"]]


class SkyEvents(TypedDict):
    events: list[SkyEvent]


class Degree(TypedDict):
    lon: float
    sign: str
    degreeInSign: float


class Position(Degree):
    body: str
    degreesPerDay: float
    retrograde: bool


class SkyPositions(ClockReading):
    instant: str
    zodiac: str
    positions: list[Position]
    ascendant: NotRequired[Degree]
