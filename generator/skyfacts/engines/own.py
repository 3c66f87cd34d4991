"""Our own positions and houses as an engine. Our event search is no part of it."""

from datetime import datetime

from skyfacts.base.times import Grid
from skyfacts.base.zodiac import Body
from skyfacts.engines import Engine
from skyfacts.sky.clock import Floats, tt_days_on
from skyfacts.sky.houses import houses
from skyfacts.sky.positions import longitudes


class OwnEngine(Engine):
    name = "skyfacts"

    def longitude(self, body: Body, instant: datetime) -> float:
        return float(self.longitudes(body, Grid.at(instant))[0])

    def longitudes(self, body: Body, grid: Grid) -> Floats:
        return longitudes(body, tt_days_on(grid))

    def ascendant(self, instant: datetime, latitude: float, longitude: float) -> float:
        return houses(instant, latitude, longitude).cusps[0]
