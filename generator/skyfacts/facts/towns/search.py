"""The one town that a text names, or a refusal that lists those which it may mean."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from skyfacts.base.errors import SkyfactsError, quoted
from skyfacts.facts.towns.spelling import plain
from skyfacts.facts.towns.table import Match, Town, heading, matches

# A town is the well-known one if it outweighs each namesake this many times. Birmingham, at 6, does not.
_CLEAR_LEAD = 8
_CAPITAL_WEIGHT = 3
# GeoNames' other names include long-forgotten ones.
_OTHER_NAME_WEIGHT = 0.1
# A town of this size is better known than a province of its name in another country.
GREAT_CITY = 500_000
# Namesakes as near as this are a town and its centre, or one town listed twice.
_SAME_PLACE_DEGREES = 0.1
_MOST_OFFERED = 8
_LONGEST_TEXT = 200
_POSITION = re.compile(r"\d+\.\d\d[NS] \d+\.\d\d[EW]")
_OR_COORDINATES = "give a town nearby, or zone, latitude and longitude"


class _Query(NamedTuple):
    """A text taken apart, in plain spelling. `positions` are what tell twins in one area apart."""

    name: str
    qualifiers: list[str]
    positions: list[str]


def position_of(town: Town) -> str:
    north = "N" if town.latitude >= 0 else "S"
    east = "E" if town.longitude >= 0 else "W"
    return f"{abs(town.latitude):.2f}{north} {abs(town.longitude):.2f}{east}"


def areas_named(plain_name: str) -> list[str]:
    return heading()["spellings"].get(plain_name, [])


def _without_last_area(text: str) -> list[str]:
    """Part "austin tx" into "austin" and "tx". A text that ends in no area is left whole."""
    words = text.split()
    for cut in range(1, len(words)):
        if areas_named(area := " ".join(words[cut:])):
            return [" ".join(words[:cut]), area]
    return [text]


def _areas_in(qualifier: str) -> list[str]:
    first, *last = [qualifier] if areas_named(qualifier) else _without_last_area(qualifier)
    return [*_areas_in(first), *last] if last else [first]


def _query(text: str) -> _Query:
    first, *rest = (part.strip() for part in re.split("[,，،、]", text))
    positions = [part.upper() for part in rest if _POSITION.fullmatch(part.upper())]
    written = [plain(part) for part in rest if part.upper() not in positions]
    qualifiers = [area for part in written if part for area in _areas_in(part)]
    name = plain(first)
    while not (matches(name) or areas_named(name)):
        name, *last = _without_last_area(name)
        if not last:
            break
        qualifiers += last
    return _Query(name, qualifiers, positions)


def _fits(town: Town, query: _Query) -> bool:
    in_every_area = all(town.lies_in(areas_named(each)) for each in query.qualifiers)
    # The table has one town of each own name at each position.
    is_there = all((query.name, each) == (plain(town.name), position_of(town)) for each in query.positions)
    return in_every_area and is_there


def _weight(match: Match) -> float:
    weight = match.town.population * (_CAPITAL_WEIGHT if match.town.is_capital else 1)
    return weight if match.by_main_name else weight * _OTHER_NAME_WEIGHT


def _heaviest_first(found: Sequence[Match]) -> list[Match]:
    return sorted(found, key=_weight, reverse=True)


def _is_same_place(one: Town, other: Town) -> bool:
    apart = max(abs(one.latitude - other.latitude), abs(one.longitude - other.longitude))
    return one.zone == other.zone and apart <= _SAME_PLACE_DEGREES


def contenders(found: Sequence[Match]) -> list[Town]:
    """Return the best known of some namesakes, then each that could well be meant in its stead."""
    if not found:
        return []
    best, *others = _heaviest_first(found)
    close = [each.town for each in others if _weight(each) * _CLEAR_LEAD >= _weight(best)]
    return [best.town, *(town for town in close if not _is_same_place(town, best.town))]


def may_mean_an_area(name: str, town: Town) -> bool:
    """Return whether a bare name is as likely to mean a country or province as this town: India, Texas, Bali."""
    is_great = town.population >= GREAT_CITY
    areas = areas_named(name)
    if not areas:
        return name in heading()["regions"] and not (is_great or town.is_capital)
    # New York is the city in the state, but Mexico is not Mexico City.
    if town.state in areas:
        return False
    # Singapore is in the country of its name. Washington is not in the state, but is better known.
    is_its_own_name = plain(town.name) == name
    return not (is_its_own_name and (town.country in areas or (is_great and town.is_capital)))


def _settled(query: _Query) -> Town | None:
    fitting = [each for each in matches(query.name) if _fits(each.town, query)]
    towns = contenders(fitting)
    if len(towns) != 1:
        return None
    if not query.qualifiers:
        return None if may_mean_an_area(query.name, towns[0]) else towns[0]
    # Size cannot say whether IN stood for India or Indiana.
    is_one_country = all(each.town.country == towns[0].country for each in fitting if each.by_main_name)
    return towns[0] if is_one_country else None


def full_name(town: Town) -> str:
    areas = heading()["areas"]
    return ", ".join([town.name, *(areas[code] for code in (town.state, town.country) if code)])


def _offer(town: Town) -> str:
    """Return a text that names this town and no other."""
    name = full_name(town)
    return name if _settled(_query(name)) == town else f"{name}, {position_of(town)}"


def _offers(found: Sequence[Match]) -> str:
    listed = "; ".join(f'"{_offer(each.town)}"' for each in _heaviest_first(found)[:_MOST_OFFERED])
    unlisted = len(found) - _MOST_OFFERED
    return f"{listed} (or add the country or state of one of {unlisted} more)" if unlisted > 0 else listed


def _why_not(query: _Query) -> str:
    namesakes = matches(query.name)
    fitting = [each for each in namesakes if _fits(each.town, query)]
    is_area = bool(areas_named(query.name))
    if not namesakes:
        if is_area:
            return "is a country or state: give a town in it"
        return f"is not among the towns of 5,000 people or more: check its spelling, or {_OR_COORDINATES}"
    is_one_of_several = len(contenders(fitting)) > 1 and not is_area
    if is_one_of_several or (fitting and query.qualifiers):
        return f"could be more than one town. Send one of these as place: {_offers(fitting)}"
    if fitting or is_area:
        offers = _offers(fitting or namesakes)
        return f"may be a country or region. Give a town in it, or send one of these as place: {offers}"
    unknown = [each for each in query.qualifiers if not areas_named(each)]
    cause = "is not among the towns of 5,000 people or more"
    if unknown:
        cause = f"has {quoted(unknown[0])}, which is no country or state that the table knows"
    return f"{cause}. Either {_OR_COORDINATES}, or send one of these as place: {_offers(namesakes)}"


@lru_cache(maxsize=1000)
def town_named(text: str) -> Town:
    if len(text) > _LONGEST_TEXT:
        raise SkyfactsError(f"place must be a town's name, such as Austin, TX, not {quoted(text)}")
    query = _query(text)
    if town := _settled(query):
        return town
    raise SkyfactsError(f"place {quoted(text)} {_why_not(query)}")
