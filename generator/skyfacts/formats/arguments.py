"""The kinds of argument that the fact checker takes, read as people and models write them.

Each refusal says what is allowed, since a model reads it and tries again.
"""

import datetime as dt
import re
from collections.abc import Callable
from enum import StrEnum
from typing import Any, TypeVar

from pydantic import Field, PlainValidator

from skyfacts.base.errors import quoted, suggestion
from skyfacts.base.times import FIRST_YEAR, LAST_YEAR
from skyfacts.base.zodiac import ASPECTS

T = TypeVar("T")
YEARS = f"in the years {FIRST_YEAR} to {LAST_YEAR}"
_DATE = "[0-9]{4}-[0-9]{2}-[0-9]{2}"
_DATE_AND_TIME = _DATE + "[T ][0-9]{2}:[0-9]{2}.*"
_OTHER_NAMES = {
    "lahiri": "sidereal",
    "third-quarter": "last-quarter",
    "conjunct": "conjunction",
    "opposite": "opposition",
}


class Present(StrEnum):
    NOW = "now"
    TODAY = "today"


def about(description: str, **options: Any) -> Any:
    return Field(description=description, **options)


def is_blank(value: object) -> bool:
    """Models often send one of these for what they mean to leave out."""
    if isinstance(value, list | tuple):
        return all(each is None or each == "" for each in value)
    return value is None or (isinstance(value, str) and value.strip().lower() in ("", "null", "none"))


def _plain_name(value: object) -> str:
    """Whatever the case, with spaces or underscores for hyphens, and as in prose: the Sun, full moon."""
    name = re.sub("[ _]", "-", value.strip().lower()) if isinstance(value, str) else ""
    name = name.removeprefix("the-").removesuffix("-moon")
    return _OTHER_NAMES.get(name, name)


def _option(value: object, options: type[StrEnum]) -> StrEnum:
    wanted = _plain_name(value)
    for option in options:
        if option.lower().replace(" ", "-") == wanted:
            return option
    raise ValueError(
        f"must be one of {', '.join(options)}, not {quoted(value)}.{suggestion(wanted, options)}"
    )


def one_of(options: type[StrEnum]) -> PlainValidator:
    return PlainValidator(lambda value: _option(value, options), options)


def some_of(options: type[StrEnum]) -> PlainValidator:
    """One, or several in a list or with commas between them."""

    def read(value: object) -> list[StrEnum]:
        given = value if isinstance(value, list | tuple) else [value]
        names = (name for each in given for name in (each.split(",") if isinstance(each, str) else [each]))
        chosen = {_option(name, options) for name in names if not is_blank(name)}
        return [option for option in options if option in chosen]

    return PlainValidator(read, options)


def _parsed(value: object, parse: Callable[[str], T], pattern: str, form: str) -> T:
    text = str(value).strip().upper().replace("−", "-")
    try:
        found = parse(text if re.fullmatch(pattern, text) else "")
    except ValueError:
        raise ValueError(f"must be {form}, not {quoted(value)}") from None
    if isinstance(found, dt.date) and not FIRST_YEAR <= found.year <= LAST_YEAR:
        raise ValueError(f"must be {YEARS}, not {found.year}")
    return found


def _date_and_time(text: str) -> dt.datetime:
    if text[16:19] == ":60":
        return dt.datetime.fromisoformat(f"{text[:16]}:59{text[19:]}").replace(fold=1)
    return dt.datetime.fromisoformat(text)


def _day(value: object) -> dt.date:
    return _parsed(value, dt.date.fromisoformat, _DATE, "a real date as YYYY-MM-DD, or today")


def _instant(value: object) -> dt.datetime:
    form = "a real date and time with Z or an offset, such as 2024-04-08T18:00Z, or now"
    moment = _parsed(value, _date_and_time, _DATE_AND_TIME, form)
    if moment.tzinfo is None:
        raise ValueError("has no offset: end it with Z for UTC, or with one such as +02:00")
    return moment.astimezone(dt.UTC).replace(fold=moment.fold)


def _clock_time(value: object) -> dt.datetime:
    moment = _parsed(
        value, _date_and_time, _DATE_AND_TIME, "a real date and clock time, such as 2024-04-08T14:00"
    )
    if moment.tzinfo is not None:
        raise ValueError("must have no offset: give it with a zone, or give an instant")
    return moment


def _day_or_instant(value: object) -> dt.date:
    return _instant(value) if re.fullmatch(_DATE_AND_TIME, str(value).strip().upper()) else _day(value)


def _or_present(read: Callable[[object], dt.date]) -> PlainValidator:
    return PlainValidator(
        lambda value: Present.__members__.get(str(value).strip().upper()) or read(value), str
    )


DAY, INSTANT, CLOCK_TIME, DAY_OR_INSTANT = map(_or_present, (_day, _instant, _clock_time, _day_or_instant))


def _number(value: object, least: float, most: float, form: str) -> float:
    def parse(text: str) -> float:
        if not least <= (number := float(text.removesuffix("°"))) <= most:
            raise ValueError
        return number

    return _parsed(value, parse, ".*", form)


def degrees(limit: int, remark: str = "") -> PlainValidator:
    form = f"degrees from -{limit} to {limit}{remark}"
    return PlainValidator(lambda value: _number(value, -limit, limit, form), float)


def count(most: int) -> PlainValidator:
    def read(value: object) -> int:
        form = f"a whole number up to {most:,}"
        if (number := _number(value, 0, most, form)) % 1:
            raise ValueError(f"must be {form}, not {quoted(value)}")
        return int(number)

    return PlainValidator(read, int)


def _round_the_circle(value: object, form: str) -> float:
    """From 0 up to 360. Adding 360 leaves noise in the last digits, which the reply would show."""
    number = _number(value, -360, 360, form)
    return (round(number + 360.0, 10) if number < 0 else number) % 360.0


def _angles(value: object) -> tuple[float, ...]:
    """A name stands for its angle on either side."""
    if (named := ASPECTS.get(_plain_name(value))) is not None:
        return tuple({named, -named % 360.0})
    return (_round_the_circle(value, f"degrees from -360 to 360, or one of {', '.join(ASPECTS)}"),)


ECLIPTIC_LONGITUDE = PlainValidator(lambda value: _round_the_circle(value, "degrees from -360 to 360"), float)

# As text, since not every model's server takes a choice of types. A number is read too.
ANGLES = PlainValidator(_angles, str)
