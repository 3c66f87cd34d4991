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
from skyfacts.formats.sets import Item
from skyfacts.sets import SetFolder
from skyfacts.sky.clock import J2000_JD, Floats

_DEBIANS_SWISS_FILES = "/usr/share/libswe/ephe"


class OtherEngine(Source):
    name: str
    package: str
    module: str

    def __init__(self) -> None:
        try:
            self._library: ModuleType = import_module(self.module)
        except ImportError as error:
            raise SkyfactsError(
                f"{self.name} is not installed: run `make audit`, or `pip install {self.package}`"
            ) from error
        self.version = version(self.package)

    @staticmethod
    def covers(item: Item) -> bool:
        return True

    def longitudes(self, body: Body, grid: Grid) -> Floats:
        return np.array([self.longitude(body, grid.time(index)) for index in range(grid.size)])

    @abstractmethod
    def longitude(self, body: Body, instant: datetime) -> float: ...


class SwissEphemeris(OtherEngine):
    """With its built-in Moshier theory, so that it needs no data files and reads no JPL kernel."""

    name, package, module = "Swiss Ephemeris", "pyswisseph", "swisseph"
    theory = "FLG_MOSEPH"

    def _tt_and_ut1(self, instant: datetime) -> tuple[float, float]:
        tt, ut1 = self._library.utc_to_jd(*instant.timetuple()[:6])
        return tt, ut1

    def longitude(self, body: Body, instant: datetime, flags: int = 0) -> float:
        swe = self._library
        position, _ = swe.calc(
            self._tt_and_ut1(instant)[0], getattr(swe, body.name), getattr(swe, self.theory) | flags
        )
        return float(position[0])

    def sidereal_longitude(self, body: Body, instant: datetime) -> float:
        self._library.set_sid_mode(self._library.SIDM_LAHIRI)
        return self.longitude(body, instant, self._library.FLG_SIDEREAL)

    def ascendant(self, instant: datetime, latitude: float, longitude: float) -> float:
        cusps, _ = self._library.houses(self._tt_and_ut1(instant)[1], latitude, longitude)
        return float(cusps[0])

    def ayanamsas(self, variant: str, days: Floats, nutation: bool) -> Floats:
        swe = self._library
        swe.set_sid_mode(getattr(swe, f"SIDM_{variant}"))
        flags = swe.FLG_MOSEPH | (0 if nutation else swe.FLG_NONUT)
        return np.array([swe.get_ayanamsa_ex(J2000_JD + day, flags)[1] for day in days])


class SwissEphemerisFromFiles(SwissEphemeris):
    """On its compressed copy of JPL's DE431, since the built-in theory is too coarse for the finest rungs."""

    theory = "FLG_SWIEPH"

    def __init__(self) -> None:
        super().__init__()
        swe = self._library
        swe.set_ephe_path(_DEBIANS_SWISS_FILES)  # its own variable SE_EPHE_PATH overrides this
        if not swe.calc(J2000_JD, swe.MOON, swe.FLG_SWIEPH)[1] & swe.FLG_SWIEPH:
            raise SkyfactsError(
                "Swiss Ephemeris has no data files: install Debian's swe-basic-data, or set SE_EPHE_PATH to them"
            )

    def ascendant(self, instant: datetime, latitude: float, longitude: float) -> float:
        """The prompts say to treat UTC as UT1."""
        return float(self._library.houses(julian_date(instant), latitude, longitude)[0][0])


class AstronomyEngine(OtherEngine):
    name, package, module = "Astronomy Engine", "astronomy-engine", "astronomy"

    @staticmethod
    def covers(item: Item) -> bool:
        """It has no ascendant, and aims at an arcminute, which is no witness below a tenth of a degree."""
        return item.family not in ("rising-sign", "ascendant") and (item.rung or 1) >= 0.1

    def longitude(self, body: Body, instant: datetime) -> float:
        astronomy = self._library
        time = astronomy.Time(julian_date(instant) - J2000_JD)
        return float(astronomy.Ecliptic(astronomy.GeoVector(astronomy.Body[body.value], time, True)).elon)


def engines_for(questions: SetFolder) -> tuple[type[OtherEngine], ...]:
    has_rungs = any(item.rung for item in questions.items)
    return SwissEphemerisFromFiles if has_rungs else SwissEphemeris, AstronomyEngine
