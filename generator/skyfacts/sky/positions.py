"""Apparent geocentric longitude on the true ecliptic and equinox of date."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import cache

import numpy as np
from skyfield.constants import AU_M, C_AUDAY, GS, C
from skyfield.framelib import ecliptic_frame
from skyfield.relativity import add_aberration

from skyfacts.base.zodiac import Body, Zodiac
from skyfacts.sky.clock import J2000_JD, Floats, skyfield_time, timescale, tt_days_at
from skyfacts.sky.kernel import kernel
from skyfacts.sky.sidereal import in_zodiac

# Barycentric position (au) and velocity (au a day), each 3 × N, at TT days since J2000.
Orbit = Callable[[Floats], tuple[Floats, Floats]]

# Mars to Pluto are system barycentres, which is all that DE440 has. Horizons uses the same numbers.
NAIF_CODES = dict(zip(Body, (10, 301, 199, 299, 4, 5, 6, 7, 8, 9), strict=True))
_EARTH = 399

_SUN_SCHWARZSCHILD_RADIUS_AU = 2 * GS / C**2 / AU_M
# The point-mass formula for bent light diverges behind the Sun: on 2029-06-04 it throws Uranus back
# by 80″. No light arrives from there, so within this angle of the centre the bend fades to zero. That
# caps its rate at 47″ a day, less than half the speed of the slowest planet at conjunction.
_CORE_DEGREES = 0.1
_CORE_VERSINE = 1.0 - np.cos(np.radians(_CORE_DEGREES))

# Nutation builds a 77 × N table, which is fastest while it fits the processor's cache.
_BATCH = 2048


@cache
def orbit_of(naif_code: int) -> Orbit:
    vectors = kernel()[naif_code]

    def state(days: Floats) -> tuple[Floats, Floats]:
        whole = np.floor(days)
        position = vectors.at(timescale().tt_jd(J2000_JD + whole, days - whole))
        return position.xyz.au, position.velocity.au_per_d

    return state


def _dot(a: Floats, b: Floats) -> Floats:
    return np.asarray(np.einsum("in,in->n", a, b))


def _length(vectors: Floats) -> Floats:
    return np.sqrt(_dot(vectors, vectors))


def _ecliptic_axes(days: Floats) -> Floats:
    batches = (days[start : start + _BATCH] for start in range(0, len(days), _BATCH))
    return np.concatenate([ecliptic_frame.rotation_at(skyfield_time(b))[:2] for b in batches], axis=-1)


@dataclass(frozen=True)
class Viewpoint:
    """The Earth's centre at many instants: the part of a position's cost that all bodies can share."""

    days: Floats
    position: Floats
    velocity: Floats
    from_sun: Floats
    axes: Floats

    @classmethod
    def at(cls, days: Floats) -> "Viewpoint":
        position, velocity = orbit_of(_EARTH)(days)
        sun, _ = orbit_of(NAIF_CODES[Body.SUN])(days)
        return cls(days, position, velocity, position - sun, _ecliptic_axes(days))

    def subset(self, chosen: slice) -> "Viewpoint":
        return Viewpoint(*(array[..., chosen] for array in vars(self).values()))

    def longitudes(self, body: Body) -> Floats:
        return self.longitudes_along(orbit_of(NAIF_CODES[body]), bend=body is not Body.SUN)

    def longitudes_along(self, orbit: Orbit, *, bend: bool = True) -> Floats:
        light_days = self._light_days(orbit)
        sight = orbit(self.days - light_days)[0] - self.position
        if bend:
            sight += self._bend_by_sun(sight)
        add_aberration(sight, self.velocity, light_days)
        x, y = (_dot(axis, sight) for axis in self.axes)
        return np.asarray(np.degrees(np.arctan2(y, x)) % 360.0)

    def _light_days(self, orbit: Orbit) -> Floats:
        """Light time, with the body taken to move straight meanwhile, which saves re-reading the kernel."""
        position, velocity = orbit(self.days)
        sight = position - self.position
        return _length((sight - velocity * _length(sight) / C_AUDAY) / C_AUDAY)

    def _bend_by_sun(self, sight: Floats) -> Floats:
        distance, sun_distance = _length(sight), _length(self.from_sun)
        sun_to_body = sight + self.from_sun
        p, e, q = sight / distance, self.from_sun / sun_distance, sun_to_body / _length(sun_to_body)
        # Seen from the Sun, the core spans a wider angle the nearer the body is.
        core = _CORE_VERSINE * (distance / _length(sun_to_body)) ** 2
        strength = _SUN_SCHWARZSCHILD_RADIUS_AU / sun_distance / np.maximum(1.0 + _dot(q, e), core)
        return np.asarray(distance * strength * (_dot(p, q) * e - _dot(e, p) * q))


def longitudes(body: Body, days: Floats, zodiac: Zodiac = Zodiac.TROPICAL) -> Floats:
    """Degrees from 0 to 360 at TT days since J2000."""
    return in_zodiac(zodiac, Viewpoint.at(days).longitudes(body), days) if len(days) else np.empty(0)


def longitude_at(body: Body, instant: datetime, zodiac: Zodiac = Zodiac.TROPICAL) -> float:
    return float(longitudes(body, tt_days_at([instant]), zodiac)[0])
