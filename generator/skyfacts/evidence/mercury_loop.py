"""Mercury's loop of 2024, which PathFinder's three crossings belong to, as data for a picture."""

from datetime import datetime, timedelta
from typing import NamedTuple

from skyfacts.base.times import DAY, Grid, Span
from skyfacts.base.zodiac import Body
from skyfacts.engines.own import OwnEngine
from skyfacts.evidence import references
from skyfacts.sky.event_types import Station
from skyfacts.sky.events import Sky


class Loop(NamedTuple):
    times: list[datetime]
    longitudes: list[float]
    line: float
    stations: list[Station]


def mercury_loop() -> Loop:
    cases = references.CrossingCase.table()
    span = Span(cases[0].instant, cases[-1].instant).padded(6 * DAY)
    grid = Grid.covering(span, timedelta(hours=12))
    longitudes = OwnEngine().longitudes(Body.MERCURY, grid).tolist()
    times = [grid.time(index) for index in range(grid.size)]
    return Loop(times, longitudes, cases[0].longitude_deg, list(Sky(span).stations(Body.MERCURY)))
