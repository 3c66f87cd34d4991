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
    """A request to the fact checker, and what it must answer.

    `answer` is a verdict, or for the other tools a measured answer as the key spells it.
    """

    topic: str
    request: Json
    answer: str
    tool: str = "check_sky_fact"


def each_sign(request: Json, *held: str) -> Iterator[Expectation]:
    """Make a claim of each of the twelve signs, starting with those that are held."""
    names = [name.lower() for name in held]
    when_held: Answer = "true" if len(set(names)) == 1 else "depends"
    for sign in dict.fromkeys([*names, *map(str, Sign)]):
        answer: Answer = when_held if sign in names else "false"
        yield Expectation("signs", request | {"sign": sign}, answer)


def each_date(request: Json, entry: Entry, when_accepted: Answer = "depends") -> Iterator[Expectation]:
    for day in dict.fromkeys([entry.answer, *entry.accepted]):
        yield Expectation("dates", request | {"date": day}, when_accepted)
    first = date.fromisoformat(entry.accepted[0])
    last = date.fromisoformat(entry.accepted[-1])
    for neighbour in (first - DAY, last + DAY):
        yield Expectation("dates", request | {"date": neighbour}, "false")
