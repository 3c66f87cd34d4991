"""Events and positions at any time, from searches that later questions can reuse."""

from collections.abc import Iterator
from datetime import datetime
from functools import cache, partial
from typing import NamedTuple

from skyfacts.sky.clock import tt_days_at
from skyfacts.sky.events import Ingress, Lunation, Sky, Station, within
from skyfacts.sky.positions import longitudes
from skyfacts.sky.search import motion_of
from skyfacts.times import Span, years
from skyfacts.zodiac import Body

# Searching this many years costs little more than searching one day, and keeps a first check quick.
_BLOCK_YEARS = 4


class Position(NamedTuple):
    longitude: float
    degrees_per_day: float


@cache
def _block(number: int) -> Sky:
    return Sky(years(number * _BLOCK_YEARS, (number + 1) * _BLOCK_YEARS - 1))


def sky_at(instant: datetime) -> Sky:
    return _block(instant.year // _BLOCK_YEARS)


def skies_over(span: Span) -> Iterator[Sky]:
    return map(_block, range(span.start.year // _BLOCK_YEARS, span.end.year // _BLOCK_YEARS + 1))


def ingresses(body: Body, span: Span) -> list[Ingress]:
    return [each for sky in skies_over(span) for each in within(sky.ingresses(body), span)]


def stations(body: Body, span: Span) -> list[Station]:
    return [each for sky in skies_over(span) for each in within(sky.stations(body), span)]


def lunations(span: Span) -> list[Lunation]:
    return [each for sky in skies_over(span) for each in within(sky.lunations, span)]


def position(body: Body, instant: datetime) -> Position:
    motion = motion_of(partial(longitudes, body), tt_days_at([instant]))
    return Position(float(motion.angle[0]), float(motion.speed[0]))
