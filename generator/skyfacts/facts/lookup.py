"""Events and positions at any time, from searches that later questions can reuse."""

from collections.abc import Iterator
from datetime import datetime
from functools import cache, lru_cache, partial
from typing import NamedTuple

import numpy as np

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.times import DAY, FIRST_YEAR, LAST_YEAR, Span, years
from skyfacts.base.zodiac import Body, Sign, Zodiac
from skyfacts.formats.requests import CHIRON_YEARS
from skyfacts.sky.clock import tt_days_at
from skyfacts.sky.event_types import Ingress, Lunation, Station, within
from skyfacts.sky.events import Sky
from skyfacts.sky.houses import ascendant
from skyfacts.sky.positions import longitudes
from skyfacts.sky.search import Curve, motion_of
from skyfacts.sky.sidereal import in_zodiac

# Searching this many years costs little more than searching one day, and keeps a first check quick.
_BLOCK_YEARS = 4
_FIRST_REACH = 200 * DAY


class LongitudeAndSpeed(NamedTuple):
    longitude: float
    degrees_per_day: float


@cache
def _block(number: int) -> Sky:
    return Sky(years(number * _BLOCK_YEARS, (number + 1) * _BLOCK_YEARS - 1))


def in_signs_of(zodiac: Zodiac, sky: Sky) -> Sky:
    return sky.sidereal if zodiac is Zodiac.SIDEREAL else sky


def sky_at(instant: datetime, zodiac: Zodiac = Zodiac.TROPICAL) -> Sky:
    return in_signs_of(zodiac, _block(instant.year // _BLOCK_YEARS))


def skies_over(span: Span) -> Iterator[Sky]:
    return map(_block, range(span.start.year // _BLOCK_YEARS, span.end.year // _BLOCK_YEARS + 1))


def ingresses(body: Body, span: Span, zodiac: Zodiac) -> list[Ingress]:
    return [
        each for sky in skies_over(span) for each in within(in_signs_of(zodiac, sky).ingresses(body), span)
    ]


def stations(body: Body, span: Span) -> list[Station]:
    return [each for sky in skies_over(span) for each in within(sky.stations(body), span)]


def lunations(span: Span) -> list[Lunation]:
    return [each for sky in skies_over(span) for each in within(sky.lunations, span)]


def nearest_ingress(body: Body, sign: Sign, window: Span, zodiac: Zodiac) -> Ingress:
    """Find the entry into a sign that is nearest to a window, looking ever further.

    The search ends, since even Pluto enters every sign in the years that the engine answers for.
    """
    whole = years(FIRST_YEAR, LAST_YEAR).padded(DAY)
    reach = _FIRST_REACH
    while True:
        start, end = window.padded(reach)
        span = Span(max(start, whole.start), min(end, whole.end))
        # A short span is read from the blocks that are kept. A long one is quicker in one search of its own.
        near = ingresses(body, span, zodiac) if reach == _FIRST_REACH else Sky(span, zodiac).ingresses(body)
        if entries := [each for each in near if each.sign is sign]:
            return min(entries, key=lambda each: window.distance_to_edge(each.at))
        reach *= 4


def shifted(tropical: float, instant: datetime, zodiac: Zodiac) -> float:
    return float(in_zodiac(zodiac, np.array([tropical]), tt_days_at([instant]))[0])


def _position(curve: Curve, instant: datetime, zodiac: Zodiac) -> LongitudeAndSpeed:
    """Read a place off a curve. The speed is tropical in either zodiac, so that retrograde has one meaning."""
    motion = motion_of(curve, tt_days_at([instant]))
    return LongitudeAndSpeed(shifted(motion.angle[0], instant, zodiac), float(motion.speed[0]))


@lru_cache(maxsize=1)  # claims about each sign at one instant come in a row
def _position_of(body: Body, instant: datetime, fold: int, zodiac: Zodiac) -> LongitudeAndSpeed:
    """Remember the last position. `fold` tells a leap second from the second before it, to which it compares equal."""
    return _position(partial(longitudes, body), instant, zodiac)


def position(body: Body, instant: datetime, zodiac: Zodiac = Zodiac.TROPICAL) -> LongitudeAndSpeed:
    return _position_of(body, instant, instant.fold, zodiac)


def chiron(instant: datetime, zodiac: Zodiac) -> LongitudeAndSpeed:
    first, last = CHIRON_YEARS
    if not years(first, last).start <= instant <= years(first, last).end:
        raise SkyfactsError(
            f"Chiron is given only for the years {first} to {last}, where its error is measured"
        )
    from skyfacts.sky.small_bodies import chiron_longitudes  # SciPy is slow to import

    return _position(chiron_longitudes, instant, zodiac)


def rising_degree(instant: datetime, place: tuple[float, float], zodiac: Zodiac) -> float:
    return shifted(ascendant(instant, *place), instant, zodiac)
