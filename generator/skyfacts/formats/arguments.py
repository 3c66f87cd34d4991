"""The kinds of argument that the fact checker takes, read as people and models write them.

Each refusal says what is allowed, since a model reads it and tries again.
"""

import datetime as dt
import re
from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from itertools import chain
from typing import Any, Literal, TypeVar

from pydantic import Field, PlainValidator

from skyfacts.base.errors import quoted, suggestion
from skyfacts.base.times import FIRST_YEAR, LAST_YEAR
from skyfacts.base.zodiac import ASPECTS

T = TypeVar("T")
Option = TypeVar("Option", bound=StrEnum)
YEARS = f"in the years {FIRST_YEAR} to {LAST_YEAR}"
_DATE = "[0-9]{4}-[0-9]{2}-[0-9]{2}"
_DATE_AND_TIME = _DATE + "[T ][0-9]{2}:[0-9]{2}.*"
# A client in strict mode must give every argument, so each list of choices has this one for "left out".
NO_CHOICE = "none"
# Only a misspelling of a choice is this like it. Less alike are "rahu" and Uranus, or "vesta" and Venus.
_MISSPELT = 0.75
_OTHER_NAMES = {
    "lahiri": "sidereal",
    "third-quarter": "last-quarter",
    "conjunct": "conjunction",
    "opposite": "opposition",
    "rahu": "north-node",
    "ketu": "south-node",
    "mean-north-node": "mean-node",
    "true-north-node": "true-node",
    "black": "lilith",
    "black-moon-lilith": "lilith",
    "mean-lilith": "lilith",
    "solar": "sun",
    "lunar": "moon",
}


class Present(StrEnum):
    NOW = "now"
    TODAY = "today"


def about(description: str, **options: Any) -> Any:
    return Field(description=description, **options)


def is_blank(value: object) -> bool:
    """Models often send one of these for what they mean to leave out."""
    if isinstance(value, list | tuple):
        return all(not isinstance(each, list | tuple) and is_blank(each) for each in value)
    return value is None or (isinstance(value, str) and value.strip().lower() in ("", "null", NO_CHOICE))


def _plain_name(value: object) -> str:
    """Whatever the case, with spaces or underscores for hyphens, and as in prose: the Sun, full moon."""
    name = re.sub("[ _]", "-", value.strip().lower()) if isinstance(value, str) else ""
    name = name.removeprefix("the-").removesuffix("-moon")
    return _OTHER_NAMES.get(name, name)


def _option(value: object, options: Sequence[Option]) -> Option:
    wanted = _plain_name(value)
    for option in options:
        if option.lower().replace(" ", "-") == wanted:
            return option
    hint = suggestion(wanted.replace("-", " "), options, likeness=_MISSPELT)
    raise ValueError(f"must be one of {', '.join(options)}, not {quoted(value)}.{hint}")


def _with_choices(read: Callable[[object], object], options: Sequence[StrEnum]) -> PlainValidator:
    return PlainValidator(read, Literal[tuple(map(str, options))])


def one_of(*groups: Iterable[StrEnum]) -> PlainValidator:
    options = list(chain(*groups))
    return _with_choices(lambda value: _option(value, options), options)


def some_of(
    *groups: Iterable[StrEnum], meanings: Callable[[Any], Sequence[StrEnum]] = lambda each: [each]
) -> PlainValidator:
    """One, or several in a list or with commas between them. `meanings` gives the options that one stands for."""
    options = list(chain(*groups))

    def read(value: object) -> list[StrEnum]:
        given = value if isinstance(value, list | tuple) else [value]
        names = (name for each in given for name in (each.split(",") if isinstance(each, str) else [each]))
        named = [_option(name, options) for name in names if not is_blank(name)]
        chosen = {meaning for option in named for meaning in meanings(option)}
        return [option for option in options if option in chosen]

    return _with_choices(read, options)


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


def _whole_number(value: object, least: int, most: int, form: str) -> int:
    if (number := _number(value, least, most, form)) % 1:
        raise ValueError(f"must be {form}, not {quoted(value)}")
    return int(number)


def count(most: int) -> PlainValidator:
    return PlainValidator(lambda value: _whole_number(value, 0, most, f"a whole number up to {most:,}"), int)


def numbered(first: int, last: int) -> PlainValidator:
    """A whole number in a range. The number before the first stands for "left out"."""

    def read(value: object) -> int | None:
        number = _whole_number(value, first - 1, last, f"a whole number from {first} to {last}")
        return number if number >= first else None

    return PlainValidator(read, int)


def orb(most: int) -> PlainValidator:
    """Degrees on either side of an aspect. Zero stands for "left out", and so for an exact aspect."""
    return PlainValidator(lambda value: _number(value, 0, most, f"degrees from 0 to {most}") or None, float)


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
