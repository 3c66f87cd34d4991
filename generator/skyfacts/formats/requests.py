"""What the fact checker is asked: the source of its tools' schemas and its command's flags.

Each refusal names the argument and says what is allowed, since a model reads it and tries again.
"""

import datetime as dt
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from enum import StrEnum
from functools import cache
from typing import Annotated, Any, NamedTuple, Self, TypeVar, get_origin

from pydantic import Field, PlainValidator, ValidationError

from skyfacts.base.errors import SkyfactsError, quoted, suggestion
from skyfacts.base.times import FIRST_YEAR, LAST_YEAR
from skyfacts.base.zodiac import Body, Phase, Sign, Zodiac
from skyfacts.formats.shape import Shape

T = TypeVar("T")
_DATE = "[0-9]{4}-[0-9]{2}-[0-9]{2}"
_YEARS = f"in the years {FIRST_YEAR} to {LAST_YEAR}"


class Kind(StrEnum):
    SIGN = "sign"
    RETROGRADE = "retrograde"
    INGRESS = "ingress"
    PHASE = "phase"
    RISING = "rising"


class EventKind(StrEnum):
    INGRESS = "ingress"
    STATION = "station"
    LUNATION = "lunation"


def _option(value: object, options: type[StrEnum]) -> StrEnum:
    """Whatever the case, and with spaces or underscores for hyphens."""
    wanted = re.sub("[ _]", "-", value.strip().lower()) if isinstance(value, str) else ""
    for option in options:
        if option.lower() == wanted or (option, wanted) == (Zodiac.SIDEREAL, "lahiri"):
            return option
    raise ValueError(
        f"must be one of {', '.join(options)}, not {quoted(value)}.{suggestion(wanted, options)}"
    )


def _one_of(options: type[StrEnum]) -> PlainValidator:
    return PlainValidator(lambda value: _option(value, options), options)


def _some_of(options: type[StrEnum]) -> PlainValidator:
    """One, or a list of them."""

    def read(value: object) -> list[StrEnum]:
        chosen = {_option(each, options) for each in (value if isinstance(value, list | tuple) else [value])}
        return [option for option in options if option in chosen or not chosen]

    return PlainValidator(read, options)


def _reader(parse: Callable[[str], T], pattern: str, form: str) -> Callable[[object], T]:
    def read(value: object) -> T:
        text = str(value).strip().upper().replace("−", "-")
        try:
            found = parse(text if re.fullmatch(pattern, text) else "")
        except ValueError:
            raise ValueError(f"must be {form}, not {quoted(value)}") from None
        if isinstance(found, dt.date) and not FIRST_YEAR <= found.year <= LAST_YEAR:
            raise ValueError(f"must be {_YEARS}, not {found.year}")
        return found

    return read


def _date_and_time(value: object, form: str) -> dt.datetime:
    return _reader(dt.datetime.fromisoformat, _DATE + "[T ][0-9]{2}:[0-9]{2}.*", form)(value)


def _instant(value: object) -> dt.datetime:
    moment = _date_and_time(value, "a real date and time with Z or an offset, such as 2024-04-08T18:00Z")
    if moment.tzinfo is None:
        raise ValueError("has no offset: end it with Z for UTC, or with one such as +02:00")
    return moment.astimezone(dt.UTC)


def _clock_time(value: object) -> dt.datetime:
    moment = _date_and_time(value, "a real date and clock time, such as 2024-04-08T14:00")
    if moment.tzinfo is not None:
        raise ValueError("must have no offset: give it with a zone, or give an instant")
    return moment


def _degrees(limit: int, positive: str) -> PlainValidator:
    def parse(text: str) -> float:
        if not abs(float(text)) <= limit:
            raise ValueError
        return float(text)

    form = f"degrees from -{limit} to {limit}, with {positive} positive"
    return PlainValidator(_reader(parse, ".*", form), float)


def _about(description: str, **options: Any) -> Any:
    return Field(description=description, **options)


_DAY = PlainValidator(_reader(dt.date.fromisoformat, _DATE, "a real date as YYYY-MM-DD"), str)
_Instant = Annotated[
    dt.datetime | None,
    PlainValidator(_instant, str),
    _about(f"A moment with Z or an offset, such as 2024-04-08T18:00Z, {_YEARS}."),
]
_Local = Annotated[
    dt.datetime | None,
    PlainValidator(_clock_time, str),
    _about("A clock time with no offset, such as 2024-04-08T14:00. Needs zone; summer time is applied."),
]
_Zone = Annotated[str | None, PlainValidator(str, str), _about("An IANA time zone, such as Asia/Kolkata.")]
# The poles are left out, having no east.
_Latitude = Annotated[float | None, _degrees(89, "north"), _about("Degrees north, negative for south.")]
_Longitude = Annotated[float | None, _degrees(180, "east"), _about("Degrees east, negative for west.")]
_Zodiac = Annotated[
    Zodiac, _one_of(Zodiac), _about("Whose signs. Tropical if left out; sidereal is Lahiri's.")
]
_Bodies = Annotated[Sequence[Body], _some_of(Body), _about("Only this body. Leave it out for all.")]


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
            kind, several = field.metadata[0].json_schema_input_type, get_origin(field.annotation) is Sequence
            options = list(map(str, kind)) if issubclass(kind, StrEnum) else []
            found[field.alias or name] = Argument(str(field.description), options, several)
        return found

    @classmethod
    def of(cls, given: object) -> Self:
        """A null counts as absent, since models often send one for what they mean to leave out."""
        if not isinstance(given, Mapping):
            raise SkyfactsError(f"a request must be an object of named arguments, not {quoted(given)}")
        arguments = {name: value for name, value in given.items() if value is not None}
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
    kind: Annotated[Kind, _one_of(Kind), _about("What is claimed.")]
    body: Annotated[Body | None, _one_of(Body), _about("The body that the claim is about.")] = None
    sign: Annotated[Sign | None, _one_of(Sign), _about("The sign that is claimed.")] = None
    phase: Annotated[Phase | None, _one_of(Phase), _about("The phase of the Moon that is claimed.")] = None
    latitude: _Latitude = None
    longitude: _Longitude = None
    date: Annotated[
        dt.date | None, _DAY, _about(f"A whole day as YYYY-MM-DD, {_YEARS}. Not together with a time.")
    ] = None
    instant: _Instant = None
    local: _Local = None
    zone: _Zone = None
    zodiac: _Zodiac = Zodiac.TROPICAL


class EventsRequest(Request):
    first: Annotated[dt.date, _DAY, _about(f"The first date, as YYYY-MM-DD, {_YEARS}.", alias="from")]
    to: Annotated[dt.date, _DAY, _about("The last date, inclusive.")]
    body: _Bodies = tuple(Body)
    zodiac: _Zodiac = Zodiac.TROPICAL
    kind: Annotated[
        Sequence[EventKind], _some_of(EventKind), _about("Only this kind. Leave it out for all.")
    ] = tuple(EventKind)
    zone: Annotated[_Zone, _about("The dates' IANA time zone, which adds local times. UTC if left out.")] = (
        None
    )


class PositionsRequest(Request):
    body: _Bodies = tuple(Body)
    instant: _Instant = None
    local: _Local = None
    zone: _Zone = None
    latitude: _Latitude = None
    longitude: _Longitude = None
    zodiac: _Zodiac = Zodiac.TROPICAL
