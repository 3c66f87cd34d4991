"""The engine's orbits seen in ways that the key does not use: from a site, on the equator, in Horizons' frame."""

from datetime import UTC, datetime
from math import hypot, radians
from typing import NamedTuple

import erfa
import numpy as np
from skyfield.constants import AU_KM, C_AUDAY

from skyfacts.base.times import J2000_JD, SECONDS_PER_DAY, UNIX_EPOCH_JD
from skyfacts.base.zodiac import Body
from skyfacts.sky.clock import Floats, timestamps_at, tt_days_at
from skyfacts.sky.orbits import EARTH, NAIF_CODES, Epochs, orbit_of
from skyfacts.sky.positions import Viewpoint

# Each round gains four digits of the light time.
_LIGHT_TIME_ROUNDS = 3
# Horizons corrects its pole by Earth-orientation data, and holds the correction beyond their ends.
# These were the ends when the long-range longitudes were recorded.
_POLE_OBSERVED = (datetime(1962, 1, 20, tzinfo=UTC), datetime(2026, 12, 18, tzinfo=UTC))


class Site(NamedTuple):
    """A point fixed to the Earth: degrees east, and kilometres from its axis and north of its equator."""

    longitude: float
    from_axis: float
    north: float

    @classmethod
    def geodetic(cls, longitude: float, latitude: float, height_km: float = 0.0) -> "Site":
        x, y, z = erfa.gd2gc(erfa.WGS84, 0.0, radians(latitude), 1000 * height_km) / 1000
        return cls(longitude, hypot(x, y), float(z))

    def offsets(self, days: Floats) -> Floats:
        """Return the site's offsets from the Earth's centre in au, as 3 × N. The clock is taken as UT1."""
        east = radians(self.longitude)
        fixed = np.array([self.from_axis * np.cos(east), self.from_axis * np.sin(east), self.north]) / AU_KM
        to_earth = erfa.c2t00b(J2000_JD, days, UNIX_EPOCH_JD, timestamps_at(days) / SECONDS_PER_DAY, 0.0, 0.0)
        return np.asarray(np.einsum("nij,i->jn", to_earth, fixed))


GEOCENTRE = Site(0.0, 0.0, 0.0)


def astrometric(body: Body, site: Site, days: Floats) -> Floats:
    """ICRF vectors, 3 × N, to where the body was when its light left it."""
    epochs = Epochs.of(days)
    orbit = orbit_of(NAIF_CODES[body])
    observer = orbit_of(EARTH)(epochs)[0] + site.offsets(days)
    sight = orbit(epochs)[0] - observer
    for _ in range(_LIGHT_TIME_ROUNDS):
        light_days = np.linalg.norm(sight, axis=0) / C_AUDAY
        sight = orbit(epochs.earlier(light_days))[0] - observer
    return sight


def topocentric_longitudes(body: Body, site: Site, days: Floats) -> Floats:
    """Return the longitudes as seen from a site. Its own speed is left out, which is worth 0.3″ at most."""
    view = Viewpoint.at(days)
    offsets = site.offsets(days)
    return view._replace(position=view.position + offsets, from_sun=view.from_sun + offsets).longitudes(body)


def _angles_in(frames: Floats, body: Body, days: Floats) -> Floats:
    """The engine's apparent place, as degrees round the pole of each N × 3 × 3 rotation from the ICRF."""
    axes = frames.transpose(1, 2, 0)[:2]
    return Viewpoint.at(days)._replace(axes=axes, nutation=np.zeros_like(days)).longitudes(body)


def right_ascensions(body: Body, days: Floats) -> Floats:
    """Return apparent geocentric right ascensions, on the true equator and equinox of date, in degrees."""
    return _angles_in(erfa.pnm00b(J2000_JD, days), body, days)


def _ecliptic_of_1976(days: Floats) -> Floats:
    return np.asarray(erfa.rx(erfa.obl80(J2000_JD, days), erfa.pmat76(J2000_JD, days)))


def _pole_correction(days: Floats) -> Floats:
    """What IAU 1980's Δψ lacks to reach the IAU 2006/2000A pole, which stands in for the observed one."""
    pole = erfa.pnm06a(J2000_JD, days)[:, 2]
    x, y, _ = erfa.rxp(_ecliptic_of_1976(days), pole).T
    return np.asarray(np.arctan2(x, y) - erfa.nut80(J2000_JD, days)[0])


def longitudes_in_horizons_frame(body: Body, days: Floats) -> Floats:
    """Return longitudes by IAU 1976 precession and 1980 nutation with the corrected pole. Nothing here is fitted.

    Turning from the true equator by the true obliquity undoes the nutation in obliquity, so only Δψ is left.
    """
    held = np.clip(days, *tt_days_at(_POLE_OBSERVED))
    nutation = erfa.nut80(J2000_JD, days)[0] + _pole_correction(held)
    return _angles_in(erfa.rz(-nutation, _ecliptic_of_1976(days)), body, days)
