"""The two libraries that give second opinions on a key. Their positions owe nothing to our code.

The audit that makes answers of those positions is ours, and so are its time zones.
An audit takes a million samples, so these are called in this process. As contestants they have adapters like any other.
Neither is a dependency of the package: Swiss Ephemeris is AGPL.
"""

from datetime import datetime
from importlib import import_module
from importlib.metadata import version
from types import ModuleType

import numpy as np

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.times import J2000_JD, julian_date
from skyfacts.base.zodiac import Body
from skyfacts.engines import Engine
from skyfacts.sky.clock import Floats

_DEBIANS_SWISS_FILES = "/usr/share/libswe/ephe"


class ImportedLibrary(Engine):
    """Somebody else's library, imported into this process."""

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
        self.edition = f"{self.package} {self.version}"


class SwissEphemeris(ImportedLibrary):
    """Swiss Ephemeris on its built-in Moshier theory, which needs no data files and reads no JPL kernel."""

    name = "Swiss Ephemeris"
    package = "pyswisseph"
    module = "swisseph"
    theory = "FLG_MOSEPH"

    def _tt_and_ut1(self, instant: datetime) -> tuple[float, float]:
        tt, ut1 = self._library.utc_to_jd(*instant.timetuple()[:6])
        return tt, ut1

    def longitude(self, body: Body, instant: datetime, flags: int = 0) -> float:
        swe = self._library
        tt, _ = self._tt_and_ut1(instant)
        position, _ = swe.calc(tt, getattr(swe, body.name), getattr(swe, self.theory) | flags)
        return float(position[0])

    def sidereal_longitude(self, body: Body, instant: datetime) -> float:
        self._library.set_sid_mode(self._library.SIDM_LAHIRI)
        return self.longitude(body, instant, self._library.FLG_SIDEREAL)

    def ascendant(self, instant: datetime, latitude: float, longitude: float) -> float:
        _, ut1 = self._tt_and_ut1(instant)
        cusps, _ = self._library.houses(ut1, latitude, longitude)
        return float(cusps[0])

    def ayanamsas(self, variant: str, days: Floats, nutation: bool) -> Floats:
        swe = self._library
        swe.set_sid_mode(getattr(swe, f"SIDM_{variant}"))
        flags = swe.FLG_MOSEPH | (0 if nutation else swe.FLG_NONUT)
        return np.array([swe.get_ayanamsa_ex(J2000_JD + day, flags)[1] for day in days])


class SwissEphemerisFromFiles(SwissEphemeris):
    """Swiss Ephemeris on its compressed copy of JPL's DE431. The built-in theory is too coarse for the finest rungs."""

    theory = "FLG_SWIEPH"
    # Its files are an older ephemeris, compressed, so it cannot confirm an estimate's last digit.
    agrees_within_arcsec = 0.1

    def __init__(self) -> None:
        super().__init__()
        swe = self._library
        swe.set_ephe_path(_DEBIANS_SWISS_FILES)  # its own variable SE_EPHE_PATH overrides this
        # Without its files it falls back to the built-in theory, and says so only in the flags that it returns.
        _, flags_used = swe.calc(J2000_JD, swe.MOON, swe.FLG_SWIEPH)
        if not flags_used & swe.FLG_SWIEPH:
            raise SkyfactsError(
                "Swiss Ephemeris has no data files: install Debian's swe-basic-data, or set SE_EPHE_PATH to them"
            )

    def ascendant(self, instant: datetime, latitude: float, longitude: float) -> float:
        """Return the ascendant with UTC taken as UT1, as the prompts say to take it."""
        cusps, _ = self._library.houses(julian_date(instant), latitude, longitude)
        return float(cusps[0])


class AstronomyEngine(ImportedLibrary):
    name = "Astronomy Engine"
    package = "astronomy-engine"
    module = "astronomy"

    def longitude(self, body: Body, instant: datetime) -> float:
        astronomy = self._library
        time = astronomy.Time(julian_date(instant) - J2000_JD)
        vector = astronomy.GeoVector(astronomy.Body[body.value], time, aberration=True)
        return float(astronomy.Ecliptic(vector).elon)
