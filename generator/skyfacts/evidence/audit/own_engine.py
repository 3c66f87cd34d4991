"""Our own positions, without our search, as a source for the audit."""

from datetime import datetime

from skyfacts.base.zodiac import Body
from skyfacts.evidence.audit.sampling import Grid, Source
from skyfacts.sky.clock import Floats, tt_days
from skyfacts.sky.houses import houses
from skyfacts.sky.positions import longitudes


class OwnEngine(Source):
    def longitudes(self, body: Body, grid: Grid) -> Floats:
        return longitudes(body, tt_days(grid.timestamps()))

    def ascendant(self, instant: datetime, latitude: float, longitude: float) -> float:
        return houses(instant, latitude, longitude).cusps[0]
