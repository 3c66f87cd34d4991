"""What the fact checker is asked: the source of its tools' schemas and its commands' flags."""

import datetime as dt
from collections.abc import Collection, Mapping, Sequence
from enum import StrEnum
from functools import cache
from typing import Annotated, NamedTuple, Self, TypeVar, get_args, get_origin

from pydantic import PlainValidator, ValidationError

from skyfacts.base.errors import SkyfactsError, quoted, suggestion
from skyfacts.base.zodiac import (
    ASPECTS,
    AnyBody,
    Body,
    Direction,
    EclipseType,
    HouseSystem,
    Phase,
    Point,
    Sign,
    Zodiac,
)
from skyfacts.formats import arguments as read
from skyfacts.formats.arguments import YEARS, Present, about, is_blank, one_of, some_of
from skyfacts.formats.shape import Shape

T = TypeVar("T")
MOST_COUNTED = 10_000
WIDEST_ORB = 30


class ClaimKind(StrEnum):
    SIGN = "sign"
    RETROGRADE = "retrograde"
    INGRESS = "ingress"
    PHASE = "phase"
    RISING = "rising"
    HOUSE = "house"
    ASPECT = "aspect"
    STATION = "station"
    ECLIPSE = "eclipse"


class EventKind(StrEnum):
    INGRESS = "ingress"
    STATION = "station"
    LUNATION = "lunation"
    ECLIPSE = "eclipse"
    CROSSING = "crossing"
    ASPECT = "aspect"


class Trend(StrEnum):
    """The Moon from new to full, and from full to new."""

    WAXING = "waxing"
    WANING = "waning"


class Nodes(StrEnum):
    """A node as people name it, without saying whether the mean or the true one is meant."""

    NORTH = "North Node"
    SOUTH = "South Node"


_BOTH_NODES = {
    Nodes.NORTH: [Point.MEAN_NODE, Point.TRUE_NODE],
    Nodes.SOUTH: [Point.MEAN_SOUTH_NODE, Point.TRUE_SOUTH_NODE],
}


def bodies_named(name: AnyBody | Nodes | None) -> Sequence[AnyBody]:
    if isinstance(name, Nodes):
        return _BOTH_NODES[name]
    return [name] if name else []


def can_aspect(body: AnyBody, other: AnyBody) -> bool:
    """Say whether two bodies make aspects. The nodes are one axis, and make none among themselves."""
    nodes = [point for points in _BOTH_NODES.values() for point in points]
    return body is not other and not (body in nodes and other in nodes)


def require_aspect(bodies: Sequence[AnyBody], others: Sequence[AnyBody]) -> None:
    if not any(can_aspect(body, other) for body in bodies for other in others):
        alike = others[0] if len({*bodies, *others}) == 1 else "nodes"
        raise SkyfactsError(f"an aspect needs two bodies, and body and other are both {alike}")


_BODY = one_of(Body, Point, Nodes)
_BODIES = some_of(Body, Point, Nodes, meanings=bodies_named)
_NODE_NAMES = "North Node (Rahu) and South Node (Ketu) each mean both the mean and the true one."
_Houses = Annotated[HouseSystem, one_of(HouseSystem), about("The house system. Placidus if left out.")]
_Lon = Annotated[float | None, read.ECLIPTIC_LONGITUDE]
_Instant = Annotated[
    dt.datetime | Present | None,
    read.INSTANT,
    about(f"A moment with Z or an offset, such as 2024-04-08T18:00Z, {YEARS}; or now."),
]
_Local = Annotated[
    dt.datetime | Present | None,
    read.CLOCK_TIME,
    about(
        "A clock time with no offset, such as 2024-04-08T14:00. Needs place or zone; summer time is applied."
    ),
]
_Zone = Annotated[str, PlainValidator(str, str), about("An IANA time zone, such as Asia/Kolkata.")]
_Place = Annotated[
    str,
    PlainValidator(str, str),
    about("A town, such as Paris or Austin, TX. It gives the zone and coordinates, so leave those out."),
]
# The poles are left out, having no east.
_Latitude = Annotated[
    float | None, read.degrees(89, ", with north positive"), about("Degrees north, negative for south.")
]
_Longitude = Annotated[
    float | None, read.degrees(180, ", with east positive"), about("Degrees east, negative for west.")
]
_Zodiac = Annotated[Zodiac, one_of(Zodiac), about("Whose signs. Tropical if left out; sidereal is Lahiri's.")]
_End = Annotated[dt.date | Present | None, read.DAY_OR_INSTANT]
_Count = Annotated[int, read.count(MOST_COUNTED)]


class Argument(NamedTuple):
    meaning: str
    options: list[str]
    several: bool


class Request(Shape):
    @classmethod
    @cache
    def arguments(cls) -> dict[str, Argument]:
        found = {}
        for name, field in cls.model_fields.items():
            kind = field.metadata[0].json_schema_input_type
            several = get_origin(field.annotation) is Sequence
            options = list(get_args(kind))
            found[field.alias or name] = Argument(str(field.description), options, several)
        return found

    @classmethod
    def of(cls, given: object) -> Self:
        if not isinstance(given, Mapping):
            raise SkyfactsError(f"a request must be an object of named arguments, not {quoted(given)}")
        named = [(str(name).lower(), value) for name, value in given.items() if not is_blank(value)]
        if len(arguments := dict(named)) < len(named):
            raise SkyfactsError("an argument is given twice, in different letter case")
        allow_only(arguments, cls.arguments(), "the request")
        try:
            return cls.model_validate(arguments)
        except ValidationError as error:
            first = error.errors()[0]
            if first["type"] == "missing":
                raise cls.lacking(str(first["loc"][0])) from None
            raise SkyfactsError(f"{first['loc'][0]} {first['msg'].removeprefix('Value error, ')}") from None

    @classmethod
    def lacking(cls, name: str) -> SkyfactsError:
        meaning, options, _ = cls.arguments()[name]
        form = f"one of {', '.join(options)}" if options else meaning[0].lower() + meaning[1:]
        return SkyfactsError(f"{name} is missing: give {form}")

    def required(self, name: str, value: T | None) -> T:
        if value is None:
            raise self.lacking(name)
        return value


def allow_only(given: Collection[object], names: Collection[str], purpose: str) -> None:
    for name in given:
        if name not in names:
            allowed = f"{purpose} takes {', '.join(names)}"
            raise SkyfactsError(f"unknown argument {quoted(name)}: {allowed}.{suggestion(str(name), names)}")


class Claim(Request):
    kind: Annotated[ClaimKind, one_of(ClaimKind), about("What is claimed.")]
    body: Annotated[
        AnyBody | Nodes | None, _BODY, about(f"The body that the claim is about. {_NODE_NAMES}")
    ] = None
    sign: Annotated[Sign | None, one_of(Sign), about("The sign that is claimed.")] = None
    degree: Annotated[
        int | None,
        read.numbered(0, 29),
        about("The whole degree of that sign, from 0 to 29, if one is claimed."),
    ] = None
    phase: Annotated[
        Phase | Trend | None, one_of(Phase, Trend), about("The phase of the Moon that is claimed.")
    ] = None
    type: Annotated[
        Direction | EclipseType | None,
        one_of(Direction, EclipseType),
        about("The way that a planet turns at a station, or the type of an eclipse."),
    ] = None
    other: Annotated[AnyBody | Nodes | None, _BODY, about("For an aspect: the second body.")] = None
    lon: Annotated[_Lon, about("For an aspect, in the place of other: a fixed longitude, in degrees.")] = None
    angle: Annotated[
        tuple[float, ...] | None,
        read.ANGLES,
        about(f"For an aspect: one of {', '.join(ASPECTS)}; or the degrees between the two."),
    ] = None
    orb: Annotated[
        float | None,
        read.orb(WIDEST_ORB),
        about(
            "For an aspect: the most degrees that it may be from exact. If left out, it must be exact on the date."
        ),
    ] = None
    house: Annotated[int | None, read.numbered(1, 12), about("The house that is claimed, from 1 to 12.")] = (
        None
    )
    date: Annotated[
        dt.date | Present | None,
        read.DAY,
        about(f"A whole day as YYYY-MM-DD, {YEARS}; or today. Not with a time."),
    ] = None
    instant: _Instant = None
    local: _Local = None
    place: _Place = ""
    zone: _Zone = ""
    latitude: _Latitude = None
    longitude: _Longitude = None
    zodiac: _Zodiac = Zodiac.TROPICAL
    houses: _Houses = HouseSystem.PLACIDUS


class EventsRequest(Request):
    first: Annotated[
        _End, about(f"The first date, as YYYY-MM-DD, {YEARS}; or an instant, today or now.", alias="from")
    ] = None
    to: Annotated[_End, about("The last date, inclusive; or an instant, today or now.")] = None
    next: Annotated[
        _Count, about("In place of a range: this many events from now, or from the date given.")
    ] = 0
    previous: Annotated[
        _Count, about("In place of a range: this many up to now, or up to the date given.")
    ] = 0
    kind: Annotated[
        Sequence[EventKind],
        some_of(EventKind),
        about("Only this kind. If left out: ingress, station and lunation."),
    ] = ()
    body: Annotated[
        Sequence[AnyBody],
        _BODIES,
        about(f"Only this body. If left out, the Sun, Moon and planets. {_NODE_NAMES}"),
    ] = ()
    type: Annotated[
        Sequence[Direction | EclipseType],
        some_of(Direction, EclipseType),
        about("Only stations or eclipses of this type."),
    ] = ()
    phase: Annotated[Sequence[Phase], some_of(Phase), about("Only lunations of this phase.")] = ()
    sign: Annotated[
        Sequence[Sign], some_of(Sign), about("Only events in which the body enters this sign, or is in it.")
    ] = ()
    lon: Annotated[
        _Lon,
        about("The longitude, in degrees, of a crossing, or of a fixed point to find aspects to."),
    ] = None
    other: Annotated[
        Sequence[AnyBody],
        _BODIES,
        about("For an aspect: the second body. If left out, the Sun, Moon and planets."),
    ] = ()
    angle: Annotated[
        tuple[float, ...] | None,
        read.ANGLES,
        about(
            "For an aspect: the body's longitude minus the other's, in degrees modulo 360; or, for either side, "
            f"one of {', '.join(ASPECTS)}. If left out, all of those."
        ),
    ] = None
    place: Annotated[_Place, about("A town, such as Paris or Austin, TX, in place of zone.")] = ""
    zone: Annotated[_Zone, about("The dates' IANA time zone, which adds local times. UTC if left out.")] = ""
    zodiac: _Zodiac = Zodiac.TROPICAL


class PositionsRequest(Request):
    body: Annotated[
        Sequence[AnyBody],
        _BODIES,
        about(f"Only this body. If left out, the Sun, Moon and planets. {_NODE_NAMES}"),
    ] = ()
    date: Annotated[
        dt.date | Present | None,
        read.DAY,
        about(
            "A day as YYYY-MM-DD, where the time is unknown. It gives the middle of that day, and no houses."
        ),
    ] = None
    instant: _Instant = None
    local: _Local = None
    place: _Place = ""
    zone: _Zone = ""
    latitude: _Latitude = None
    longitude: _Longitude = None
    zodiac: _Zodiac = Zodiac.TROPICAL
    houses: _Houses = HouseSystem.PLACIDUS
