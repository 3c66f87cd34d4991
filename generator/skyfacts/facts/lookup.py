"""Events and positions at any time, from searches that later questions can reuse."""

from collections.abc import Iterator
from datetime import datetime
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from skyfacts.base.times import Span, years
from skyfacts.base.zodiac import Body, Zodiac
from skyfacts.sky.clock import tt_days_at
from skyfacts.sky.event_types import Ingress, Lunation, Station, within
from skyfacts.sky.events import Sky
from skyfacts.sky.houses import ascendant
from skyfacts.sky.positions import longitudes
from skyfacts.sky.search import motion_of
from skyfacts.sky.sidereal import in_zodiac

# Searching this many years costs little more than searching one day, and keeps a first check quick.
_BLOCK_YEARS = 4


class Position(NamedTuple):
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


def position(body: Body, instant: datetime, zodiac: Zodiac = Zodiac.TROPICAL) -> Position:
    """The speed is tropical in either zodiac, so that retrograde has one meaning."""
    days = tt_days_at([instant])
    motion = motion_of(partial(longitudes, body), days)
    return Position(float(in_zodiac(zodiac, motion.angle, days)[0]), float(motion.speed[0]))


def rising_degree(instant: datetime, place: tuple[float, float], zodiac: Zodiac) -> float:
    return float(in_zodiac(zodiac, np.array([ascendant(instant, *place)]), tt_days_at([instant]))[0])
