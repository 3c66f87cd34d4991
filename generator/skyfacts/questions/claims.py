"""Claims that follow from an entry of a key, as a model would put them to the fact checker."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from skyfacts.base.files import Json
from skyfacts.base.times import DAY
from skyfacts.base.zodiac import Sign
from skyfacts.formats.checker import Answer
from skyfacts.formats.sets import Entry


class Expectation(NamedTuple):
    """`answer` is a verdict, or for the other tools a measured answer as the key spells it."""

    topic: str
    request: Json
    answer: str
    tool: str = "check_sky_fact"


def each_sign(request: Json, *held: str) -> Iterator[Expectation]:
    """The signs that are held come first."""
    names = [name.lower() for name in held]
    for sign in dict.fromkeys([*names, *map(str, Sign)]):
        answer: Answer = "false" if sign not in names else "true" if len(set(names)) == 1 else "depends"
        yield Expectation("signs", request | {"sign": sign}, answer)


def each_date(request: Json, entry: Entry, when_accepted: Answer = "depends") -> Iterator[Expectation]:
    for day in dict.fromkeys([entry.answer, *entry.accepted]):
        yield Expectation("dates", request | {"date": day}, when_accepted)
    first, last = (date.fromisoformat(entry.accepted[end]) for end in (0, -1))
    for neighbour in (first - DAY, last + DAY):
        yield Expectation("dates", request | {"date": neighbour}, "false")
