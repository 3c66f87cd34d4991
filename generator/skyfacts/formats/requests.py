"""What the fact checker is asked: the source of its tools' schemas and its commands' flags."""

import datetime as dt
from collections.abc import Collection, Mapping, Sequence
from enum import StrEnum
from functools import cache
from typing import Annotated, NamedTuple, Self, TypeVar, get_origin

from pydantic import PlainValidator, ValidationError

from skyfacts.base.errors import SkyfactsError, quoted, suggestion
from skyfacts.base.zodiac import ASPECTS, CHIRON_YEARS, Body, HouseSystem, Phase, Sign, Zodiac
from skyfacts.formats import arguments as read
from skyfacts.formats.arguments import YEARS, Present, about, is_blank, one_of, some_of
from skyfacts.formats.shape import Shape

T = TypeVar("T")
MOST_COUNTED = 10_000


class ClaimKind(StrEnum):
    SIGN = "sign"
    RETROGRADE = "retrograde"
    INGRESS = "ingress"
    PHASE = "phase"
    RISING = "rising"


class EventKind(StrEnum):
    INGRESS = "ingress"
    STATION = "station"
    LUNATION = "lunation"
    CROSSING = "crossing"
    ASPECT = "aspect"


Placeable = StrEnum("Placeable", {name: name for name in (*map(str, Body), "Chiron")})  # type: ignore[misc]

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
            options = list(map(str, kind)) if issubclass(kind, StrEnum) else []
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
    body: Annotated[Body | None, one_of(Body), about("The body that the claim is about.")] = None
    sign: Annotated[Sign | None, one_of(Sign), about("The sign that is claimed.")] = None
    phase: Annotated[Phase | None, one_of(Phase), about("The phase of the Moon that is claimed.")] = None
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
    body: Annotated[Sequence[Body], some_of(Body), about("Only this body. Leave it out for all.")] = ()
    phase: Annotated[Sequence[Phase], some_of(Phase), about("Only lunations of this phase.")] = ()
    sign: Annotated[
        Sequence[Sign], some_of(Sign), about("Only events in which the body enters this sign, or is in it.")
    ] = ()
    lon: Annotated[
        float | None, read.ECLIPTIC_LONGITUDE, about("For a crossing: the longitude, in degrees.")
    ] = None
    other: Annotated[Body | None, one_of(Body), about("For an aspect: the second body.")] = None
    angle: Annotated[
        tuple[float, ...] | None,
        read.ANGLES,
        about(
            "For an aspect: the body's longitude minus the other's, in degrees modulo 360; or, for either side, "
            f"one of {', '.join(ASPECTS)}."
        ),
    ] = None
    place: Annotated[_Place, about("A town, such as Paris or Austin, TX, in place of zone.")] = ""
    zone: Annotated[_Zone, about("The dates' IANA time zone, which adds local times. UTC if left out.")] = ""
    zodiac: _Zodiac = Zodiac.TROPICAL


class PositionsRequest(Request):
    body: Annotated[
        Sequence[Placeable],
        some_of(Placeable),
        about(
            "Only this body. If left out, all but Chiron, which is given for {} to {}.".format(*CHIRON_YEARS)
        ),
    ] = ()
    instant: _Instant = None
    local: _Local = None
    place: _Place = ""
    zone: _Zone = ""
    latitude: _Latitude = None
    longitude: _Longitude = None
    zodiac: _Zodiac = Zodiac.TROPICAL
    houses: Annotated[
        HouseSystem,
        one_of(HouseSystem),
        about("The house system, with latitude and longitude. Placidus if left out."),
    ] = HouseSystem.PLACIDUS
