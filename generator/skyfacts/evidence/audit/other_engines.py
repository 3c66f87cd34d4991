"""Two engines that share nothing with ours, each with its own time scales, as sources for the audit.

Neither is a dependency of the package: Swiss Ephemeris is AGPL, and Astronomy Engine is slow.
"""

from abc import abstractmethod
from datetime import datetime
from importlib import import_module
from importlib.metadata import version
from types import ModuleType

import numpy as np

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.times import julian_date
from skyfacts.base.zodiac import Body
from skyfacts.evidence.audit.sampling import Grid, Source
from skyfacts.sky.clock import J2000_JD, Floats


class OtherEngine(Source):
    name: str
    package: str
    module: str
    families_skipped: tuple[str, ...] = ()

    def __init__(self) -> None:
        try:
            self._library: ModuleType = import_module(self.module)
        except ImportError as error:
            raise SkyfactsError(
                f"{self.name} is not installed: run `make audit`, or `pip install {self.package}`"
            ) from error
        self.version = version(self.package)

    def longitudes(self, body: Body, grid: Grid) -> Floats:
        return np.array([self._longitude(body, grid.time(index)) for index in range(grid.size)])

    @abstractmethod
    def _longitude(self, body: Body, instant: datetime) -> float: ...


class SwissEphemeris(OtherEngine):
    """With its built-in Moshier theory, so that it needs no data files and reads no JPL kernel."""

    name, package, module = "Swiss Ephemeris", "pyswisseph", "swisseph"

    def _tt_and_ut1(self, instant: datetime) -> tuple[float, float]:
        tt, ut1 = self._library.utc_to_jd(*instant.timetuple()[:6])
        return tt, ut1

    def _longitude(self, body: Body, instant: datetime, flags: int = 0) -> float:
        swe = self._library
        position, _ = swe.calc(self._tt_and_ut1(instant)[0], getattr(swe, body.name), swe.FLG_MOSEPH | flags)
        return float(position[0])

    def sidereal_longitude(self, body: Body, instant: datetime) -> float:
        self._library.set_sid_mode(self._library.SIDM_LAHIRI)
        return self._longitude(body, instant, self._library.FLG_SIDEREAL)

    def ascendant(self, instant: datetime, latitude: float, longitude: float) -> float:
        cusps, _ = self._library.houses(self._tt_and_ut1(instant)[1], latitude, longitude)
        return float(cusps[0])

    def ayanamsas(self, variant: str, days: Floats, nutation: bool) -> Floats:
        swe = self._library
        swe.set_sid_mode(getattr(swe, f"SIDM_{variant}"))
        flags = swe.FLG_MOSEPH | (0 if nutation else swe.FLG_NONUT)
        return np.array([swe.get_ayanamsa_ex(J2000_JD + day, flags)[1] for day in days])


class AstronomyEngine(OtherEngine):
    name, package, module = "Astronomy Engine", "astronomy-engine", "astronomy"
    families_skipped = ("rising-sign",)

    def _longitude(self, body: Body, instant: datetime) -> float:
        astronomy = self._library
        time = astronomy.Time(julian_date(instant) - J2000_JD)
        return float(astronomy.Ecliptic(astronomy.GeoVector(astronomy.Body[body.value], time, True)).elon)


OTHER_ENGINES = (SwissEphemeris, AstronomyEngine)
