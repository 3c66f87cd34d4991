"""Our own positions and houses as an engine. Our event search is no part of it."""

from datetime import datetime

from skyfacts.base.times import Grid
from skyfacts.base.zodiac import Body, HouseSystem, Point
from skyfacts.engines import Cusps, Engine
from skyfacts.sky.civil import resolve, zone_named
from skyfacts.sky.clock import Floats, tt_days_on
from skyfacts.sky.houses import houses
from skyfacts.sky.positions import longitude_at, longitudes


class OwnEngine(Engine):
    name = "skyfacts"

    def longitude(self, body: Body, instant: datetime) -> float:
        return float(self.longitudes(body, Grid.at(instant))[0])

    def longitudes(self, body: Body, grid: Grid) -> Floats:
        return longitudes(body, tt_days_on(grid))

    def ascendant(self, instant: datetime, latitude: float, longitude: float) -> float:
        return houses(instant, latitude, longitude).cusps[0]

    def chiron(self, instant: datetime) -> float:
        return longitude_at(Point.CHIRON, instant)

    def cusps(self, instant: datetime, latitude: float, longitude: float, system: HouseSystem) -> Cusps:
        return Cusps(*houses(instant, latitude, longitude, system))

    def civil(self, local: datetime, zone: str) -> datetime:
        return resolve(local, zone_named(zone)).instant
