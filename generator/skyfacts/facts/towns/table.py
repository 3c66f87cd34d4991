"""The table of towns, which `maintenance/towns.py` makes. It is opened only when it is first asked for.

Its first line is a `Heading` in JSON. Each other line is a town, with tabs between the fields of `Town`, then its
main names, then its other names. Each name is in plain spelling, between bars. Searching those bytes is far quicker
than parsing 69,000 lines would be.
"""

import hashlib
import json
import lzma
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypedDict

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.files import Json, read_bytes

TABLE = Path(__file__).with_name("towns.tsv.xz")


class Heading(TypedDict):
    """An area is a country, by a code such as `US`, or a state, by one such as `US.TX`.

    `areas` has the name of each, and `spellings` the areas that each plain name or code can mean. `regions`
    are the names that a town shares with a continent, or with a province in another country.
    """

    source: str
    areas: dict[str, str]
    spellings: dict[str, list[str]]
    regions: list[str]


class Town(NamedTuple):
    """`state` is an area's code, or empty where the table does not name the country's states."""

    name: str
    country: str
    state: str
    zone: str
    latitude: float
    longitude: float
    population: int
    is_capital: bool

    def lies_in(self, areas: list[str]) -> bool:
        return self.country in areas or self.state in areas


class Match(NamedTuple):
    town: Town
    by_main_name: bool


@cache
def _text() -> bytes:
    try:
        return lzma.decompress(read_bytes(TABLE))
    except lzma.LZMAError as error:
        raise SkyfactsError(f"the table of towns, {TABLE}, is damaged: install skyfacts again") from error


@cache
def heading() -> Heading:
    found: Heading = json.loads(_text()[: _text().index(b"\n")])
    return found


@cache
def description() -> Json:
    digest = hashlib.sha256(read_bytes(TABLE)).hexdigest()
    return {"name": "GeoNames", "licence": "CC BY 4.0", "source": heading()["source"], "sha256": digest}


def _town(fields: list[str]) -> Town:
    name, country, state, zone, latitude, longitude, population, capital, *_ = fields
    return Town(name, country, state, zone, float(latitude), float(longitude), int(population), bool(capital))


def all_towns() -> Iterator[Town]:
    return (_town(line.decode().split("\t")) for line in _text().splitlines()[1:])


def matches(plain_name: str) -> list[Match]:
    """Return the towns that have a name."""
    text = _text()
    wanted = f"|{plain_name}|"
    found = []
    end = 0
    while plain_name and (at := text.find(wanted.encode(), end)) >= 0:
        start = text.rindex(b"\n", 0, at) + 1
        end = text.index(b"\n", at)
        fields = text[start:end].decode().split("\t")
        found.append(Match(_town(fields), by_main_name=wanted in fields[-2]))
    return found
