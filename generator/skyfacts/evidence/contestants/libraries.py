"""Other people's libraries as contestants. Each gives its positions, and the searches on top are ours."""

from datetime import datetime
from importlib import import_module
from math import degrees
from typing import Any

from skyfacts.base.times import SECONDS_PER_DAY, julian_date
from skyfacts.base.zodiac import Body
from skyfacts.evidence.audit.other_engines import AstronomyEngine, OtherEngine, SwissEphemerisFromFiles
from skyfacts.evidence.contestants.formulas import MainTerms
from skyfacts.questions.method import BeyondMethodError, Method
from skyfacts.sky.time_data import UTC_BEGINS


class _PyEphem(OtherEngine):
    name, package, module = "PyEphem", "ephem", "ephem"

    def longitude(self, body: Body, instant: datetime) -> float:
        ephem = self._library
        date = ephem.Date(instant.replace(tzinfo=None))
        seen = getattr(ephem, body.value)(date)
        return degrees(ephem.Ecliptic(ephem.Equatorial(seen.g_ra, seen.g_dec, epoch=date)).lon)


def _meeus(name: str) -> Any:
    return getattr(import_module(f"pymeeus.{name}"), name)


class _PyMeeus(OtherEngine):
    name, package, module = "PyMeeus", "pymeeus", "pymeeus.Coordinates"

    def _epoch(self, instant: datetime) -> Any:
        """It counts leap seconds from 1972, and leaves earlier ΔT to its user."""
        epoch = _meeus("Epoch")
        if instant >= UTC_BEGINS:
            return epoch(*instant.timetuple()[:5], instant.second + instant.microsecond / 1e6, utc=True)
        return epoch(julian_date(instant) + epoch.tt2ut(instant.year, instant.month) / SECONDS_PER_DAY)

    def _pluto(self, epoch: Any) -> tuple[Any, Any]:
        """Alone of the planets, it comes astrometric and on the equinox of J2000."""
        try:
            place = _meeus("Pluto").geocentric_position(epoch)
        except ValueError as error:  # outside 1885 to 2099
            raise BeyondMethodError from error
        of_date = self._library.precession_equatorial(self._library.JDE2000, epoch, *place)
        sun = _meeus("Sun").true_longitude_coarse(epoch)[0]
        ascension, declination = self._library.apparent_position(epoch, *of_date, sun)
        return ascension, declination

    def longitude(self, body: Body, instant: datetime) -> float:
        epoch, theory = self._epoch(instant), _meeus(body.value)
        if body is Body.SUN:
            found = theory.apparent_geocentric_position(epoch)
        elif body is Body.MOON:
            found = theory.apparent_ecliptical_pos(epoch)
        else:
            place = self._pluto(epoch) if body is Body.PLUTO else theory.geocentric_position(epoch)[:2]
            found = self._library.equatorial2ecliptical(*place, self._library.true_obliquity(epoch))
        return float(found[0]) % 360.0


class Library(Method):
    """One that has neither an ascendant nor an ayanamsa."""

    def __init__(self, engine: OtherEngine) -> None:
        self.name, self.edition = engine.name, f"{engine.package} {engine.version}"
        self._engine = engine

    @property
    def scout(self) -> Method:
        return MainTerms()

    def longitude(self, body: Body, instant: datetime) -> float:
        return self._engine.longitude(body, instant)


class _Swiss(Library):
    _engine: SwissEphemerisFromFiles

    def ascendant(self, instant: datetime, latitude: float, east_longitude: float) -> float:
        return self._engine.ascendant(instant, latitude, east_longitude)

    def sidereal_longitude(self, body: Body, instant: datetime) -> float:
        return self._engine.sidereal_longitude(body, instant)


def libraries() -> list[Library]:
    return [
        *(Library(each()) for each in (_PyEphem, _PyMeeus, AstronomyEngine)),
        _Swiss(SwissEphemerisFromFiles()),
    ]
