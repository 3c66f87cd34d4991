"""Chart programs on other people's libraries, with a place at each step where a fault can be planted.

Nothing here uses our own engine or our models of the faults. The libraries are no dependencies of the package.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cache
from importlib import import_module
from math import degrees
from types import ModuleType
from typing import Any, TypeVar
from zoneinfo import ZoneInfo

from skyfacts.base.times import J2000_JD, julian_date
from skyfacts.base.zodiac import Body, HouseSystem
from skyfacts.engines import Cusps, Engine, EngineError
from skyfacts.engines.libraries import SwissEphemerisFromFiles
from skyfacts.sky.civil import zone_named

_T = TypeVar("_T")
Longitudes = Callable[[Body, datetime], float]

# Swiss Ephemeris names a system of houses by a letter.
_LETTERS = dict(zip(HouseSystem, "PKRCOWE", strict=True))
_ROUGH_OBLIQUITY = 23.44


@cache
def swe() -> ModuleType:
    SwissEphemerisFromFiles()  # finds the data files, or says how to get them
    return import_module(SwissEphemerisFromFiles.module)


def swiss(*flags: str, delta_ts: int = 1) -> Longitudes:
    """Return Swiss Ephemeris with some of its flags, and with ΔT added so many times."""

    def longitude(body: Body, instant: datetime) -> float:
        tt, _ = swe().utc_to_jd(*instant.timetuple()[:6])
        utc = julian_date(instant)
        chosen = sum(getattr(swe(), f"FLG_{flag}") for flag in flags)
        swe().set_sid_mode(swe().SIDM_LAHIRI)
        swe().set_topo(0.0, 51.5, 0.0)
        return float(swe().calc(utc + delta_ts * (tt - utc), getattr(swe(), body.name), chosen)[0][0])

    return longitude


def astronomy_engine(*flags: str, delta_ts: int = 1) -> Longitudes:
    """Return Astronomy Engine, called in the ways that the same flags of Swiss Ephemeris stand for."""

    def sight(library: ModuleType, body: Body, time: Any) -> Any:
        target = library.Body[body.value]
        if "HELCTR" in flags:
            if body is Body.SUN:
                raise EngineError("the Sun has no heliocentric longitude")
            return library.HelioVector(target, time)
        if "TRUEPOS" in flags:
            return library.HelioVector(target, time) - library.HelioVector(library.Body.Earth, time)
        return library.GeoVector(target, time, aberration="NOABERR" not in flags)

    def longitude(body: Body, instant: datetime) -> float:
        library = import_module("astronomy")
        time = library.Time(julian_date(instant) - J2000_JD)
        if delta_ts != 1:
            time = library.Time.FromTerrestrialTime(time.ut + delta_ts * (time.tt - time.ut))
        vector = sight(library, body, time)
        if "J2000" in flags:
            on_ecliptic = library.RotateVector(library.Rotation_EQJ_ECL(), vector)
            return float(library.SphereFromVector(on_ecliptic).lon)
        of_date = float(library.Ecliptic(vector).elon)
        # It has neither a mean equinox of date nor an ayanamsa, so these come from Swiss Ephemeris.
        if "NONUT" in flags:
            return of_date - float(swe().calc(J2000_JD + time.tt, swe().ECL_NUT)[0][2])
        return of_date - lahiri(instant) if "SIDEREAL" in flags else of_date

    return longitude


def pyephem(*, astrometric: bool = False) -> Longitudes:
    """Return PyEphem's apparent place, or its astrometric place for the equinox of date."""

    def longitude(body: Body, instant: datetime) -> float:
        ephem = import_module("ephem")
        date = ephem.Date(instant.replace(tzinfo=None))
        seen = getattr(ephem, body.value)(date, epoch=date)
        place = (seen.a_ra, seen.a_dec) if astrometric else (seen.g_ra, seen.g_dec)
        return degrees(ephem.Ecliptic(ephem.Equatorial(*place, epoch=date)).lon)

    return longitude


def ayanamsa(mode: str) -> Callable[[datetime], float]:
    def at(instant: datetime) -> float:
        swe().set_sid_mode(getattr(swe(), f"SIDM_{mode}"))
        return float(swe().get_ayanamsa_ex_ut(julian_date(instant), 0)[1])

    return at


lahiri = ayanamsa("LAHIRI")
_APPARENT = swiss()


def swiss_houses(instant: datetime, latitude: float, longitude: float, letter: str) -> list[float]:
    return list(swe().houses(julian_date(instant), latitude, longitude, letter.encode())[0])


def rough_houses(instant: datetime, latitude: float, longitude: float, letter: str) -> list[float]:
    """Return cusps from Astronomy Engine's sidereal time and a fixed obliquity, as many small programs have."""
    library = import_module("astronomy")
    hours = library.SiderealTime(library.Time(julian_date(instant) - J2000_JD))
    meridian = (15 * hours + longitude) % 360.0
    return list(swe().houses_armc(meridian, latitude, _ROUGH_OBLIQUITY, letter.encode())[0])


def zone_offset(local: datetime, zone: ZoneInfo) -> timedelta:
    return zone.utcoffset(local) or timedelta()


def _unchanged(value: _T) -> _T:
    return value


@dataclass(frozen=True)
class App(Engine):
    """By default a correct program on Swiss Ephemeris and zoneinfo. Each field is one of its steps."""

    name = "app"
    systems = tuple(HouseSystem)

    bodies: Longitudes = _APPARENT
    houses: Callable[[datetime, float, float, str], list[float]] = swiss_houses
    ayanamsa: Callable[[datetime], float] = lahiri
    offset: Callable[[datetime, ZoneInfo], timedelta] = zone_offset
    # What becomes of each input. `house_clock` applies after `clock`, to the houses alone.
    clock: Callable[[datetime], datetime] = _unchanged
    house_clock: Callable[[datetime], datetime] = _unchanged
    north: Callable[[float], float] = _unchanged
    east: Callable[[float], float] = _unchanged
    letter: Callable[[str], str] = _unchanged
    # What becomes of each output. `angle` applies last, to all of them.
    rising: Callable[[float], float] = _unchanged
    cusp: Callable[[float], float] = _unchanged
    angle: Callable[[float], float] = _unchanged

    def _longitude(self, body: Body, instant: datetime) -> float:
        return self.bodies(body, self.clock(instant))

    def _houses(self, instant: datetime, latitude: float, longitude: float, letter: str) -> list[float]:
        when = self.house_clock(self.clock(instant))
        return self.houses(when, self.north(latitude), self.east(longitude), letter)

    def _given(self, angle: float) -> float:
        return self.angle(angle % 360.0) % 360.0

    def longitude(self, body: Body, instant: datetime) -> float:
        return self._given(self._longitude(body, instant))

    def sidereal_longitude(self, body: Body, instant: datetime) -> float:
        return self._given(self._longitude(body, instant) - self.ayanamsa(self.clock(instant)))

    def ascendant(self, instant: datetime, latitude: float, longitude: float) -> float:
        first_cusp = self._houses(instant, latitude, longitude, _LETTERS[HouseSystem.EQUAL])[0]
        return self._given(self.rising(first_cusp))

    def cusps(self, instant: datetime, latitude: float, longitude: float, system: HouseSystem) -> Cusps:
        cusps = self._houses(instant, latitude, longitude, self.letter(_LETTERS[system]))
        return Cusps([self._given(self.cusp(cusp)) for cusp in cusps], system)

    def civil(self, local: datetime, zone: str) -> datetime:
        return (local - self.offset(local, zone_named(zone))).replace(tzinfo=UTC)
