"""Our own positions, without our search, as a source for the audit."""

from skyfacts.conformance.audit.sampling import Grid, Source
from skyfacts.sky.clock import Floats, tt_days
from skyfacts.sky.positions import longitudes
from skyfacts.zodiac import Body


class OwnEngine(Source):
    def longitudes(self, body: Body, grid: Grid) -> Floats:
        return longitudes(body, tt_days(grid.timestamps()))
