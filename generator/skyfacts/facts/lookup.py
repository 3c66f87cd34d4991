"""Events and positions at any time, from searches that later questions can reuse."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from datetime import datetime
from functools import cache, lru_cache, partial
from typing import NamedTuple

import numpy as np

from skyfacts.base.times import DAY, FIRST_YEAR, LAST_YEAR, Span, years
from skyfacts.base.zodiac import CHIRON_YEARS, AnyBody, Point, Sign, Zodiac
from skyfacts.sky.clock import tt_days_at
from skyfacts.sky.coverage import OutsideChironsYearsError, require_searchable, searchable
from skyfacts.sky.event_types import Ingress, Lunation, Station, within
from skyfacts.sky.events import Sky
from skyfacts.sky.houses import ascendant
from skyfacts.sky.positions import longitudes
from skyfacts.sky.search import motion_of
from skyfacts.sky.sidereal import in_zodiac

# Searching this many years costs little more than searching one day, and keeps a first check quick.
_BLOCK_YEARS = 4
_BLOCK_STARTS = range(FIRST_YEAR - _BLOCK_YEARS, LAST_YEAR + 2 * _BLOCK_YEARS, _BLOCK_YEARS)
# Blocks also end where Chiron's years do, so that each is wholly inside or outside them.
_BLOCK_EDGES = sorted([*(years(year, year).start for year in _BLOCK_STARTS), *searchable(Point.CHIRON)])
_FIRST_REACH = 200 * DAY


class LongitudeAndSpeed(NamedTuple):
    longitude: float
    degrees_per_day: float


@cache
def _block(number: int) -> Sky:
    return Sky(Span(_BLOCK_EDGES[number], _BLOCK_EDGES[number + 1]))


def _block_number(instant: datetime) -> int:
    return bisect_right(_BLOCK_EDGES, instant) - 1


def in_signs_of(zodiac: Zodiac, sky: Sky) -> Sky:
    return sky.sidereal if zodiac is Zodiac.SIDEREAL else sky


def sky_at(instant: datetime, zodiac: Zodiac = Zodiac.TROPICAL) -> Sky:
    return in_signs_of(zodiac, _block(_block_number(instant)))


def skies_over(span: Span) -> Iterator[Sky]:
    return map(_block, range(_block_number(span.start), bisect_left(_BLOCK_EDGES, span.end)))


def ingresses(body: AnyBody, span: Span, zodiac: Zodiac) -> list[Ingress]:
    return [
        each for sky in skies_over(span) for each in within(in_signs_of(zodiac, sky).ingresses(body), span)
    ]


def stations(body: AnyBody, span: Span) -> list[Station]:
    return [each for sky in skies_over(span) for each in within(sky.stations(body), span)]


def lunations(span: Span) -> list[Lunation]:
    return [each for sky in skies_over(span) for each in within(sky.lunations, span)]


def nearest_ingress(body: AnyBody, sign: Sign, window: Span, zodiac: Zodiac) -> Ingress | None:
    """Find the entry into a sign that is nearest to a window, looking ever further within the body's years.

    Each of the ten bodies has one, since even Pluto enters every sign in the years that the engine answers for.
    """
    require_searchable(body, window)
    whole = searchable(body)
    reach = _FIRST_REACH
    while True:
        start, end = window.padded(reach)
        span = Span(max(start, whole.start), min(end, whole.end))
        # A short span is read from the blocks that are kept. A long one is quicker in one search of its own.
        near = ingresses(body, span, zodiac) if reach == _FIRST_REACH else Sky(span, zodiac).ingresses(body)
        if entries := [each for each in near if each.sign is sign]:
            return min(entries, key=lambda each: window.distance_to_edge(each.at))
        if span == whole:
            return None
        reach *= 4


def shifted(tropical: float, instant: datetime, zodiac: Zodiac) -> float:
    return float(in_zodiac(zodiac, np.array([tropical]), tt_days_at([instant]))[0])


@lru_cache(maxsize=1)  # claims about each sign at one instant come in a row
def _position_of(body: AnyBody, instant: datetime, fold: int, zodiac: Zodiac) -> LongitudeAndSpeed:
    """Remember the last position. `fold` tells a leap second from the second before it, to which it compares equal."""
    motion = motion_of(partial(longitudes, body), tt_days_at([instant]))
    return LongitudeAndSpeed(shifted(motion.angle[0], instant, zodiac), float(motion.speed[0]))


def position(body: AnyBody, instant: datetime, zodiac: Zodiac = Zodiac.TROPICAL) -> LongitudeAndSpeed:
    """Return a body's place. The speed is tropical in either zodiac, so that retrograde has one meaning."""
    start, end = years(*CHIRON_YEARS)
    if body is Point.CHIRON and not start <= instant <= end:
        raise OutsideChironsYearsError
    return _position_of(body, instant, instant.fold, zodiac)


def rising_degree(instant: datetime, place: tuple[float, float], zodiac: Zodiac) -> float:
    return shifted(ascendant(instant, *place), instant, zodiac)
