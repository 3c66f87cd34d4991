"""Apparent geocentric longitude on the true ecliptic and equinox of date."""

from datetime import datetime
from typing import NamedTuple

import numpy as np
from skyfield.constants import AU_M, C_AUDAY, GS, C
from skyfield.relativity import add_aberration

from skyfacts.base.zodiac import NORTH_NODE_OF, AnyBody, Body, Point, Zodiac
from skyfacts.sky import lunar_points
from skyfacts.sky.clock import Floats, tt_days_at
from skyfacts.sky.frame import mean_ecliptic_axes, nutation_degrees
from skyfacts.sky.orbits import EARTH, NAIF_CODES, Epochs, Orbit, orbit_of
from skyfacts.sky.sidereal import in_zodiac

_SUN_SCHWARZSCHILD_RADIUS_AU = 2 * GS / C**2 / AU_M
# The point-mass formula for bent light diverges behind the Sun: on 2029-06-04 it throws Uranus back
# by 80″. No light arrives from there, so within this angle of the centre the bend fades to zero. That
# caps its rate at 47″ a day, less than half the speed of the slowest planet at conjunction.
_CORE_DEGREES = 0.1
_CORE_VERSINE = 1.0 - np.cos(np.radians(_CORE_DEGREES))

# The work on this many instants at a time stays in the processor's cache.
_BATCH = 2048


def _dot(a: Floats, b: Floats) -> Floats:
    return np.asarray(np.einsum("in,in->n", a, b))


def _length(vectors: Floats) -> Floats:
    return np.sqrt(_dot(vectors, vectors))


class Viewpoint(NamedTuple):
    """The Earth's centre at many instants: the part of a position's cost that all bodies can share."""

    days: Floats
    whole: Floats
    fraction: Floats
    position: Floats
    velocity: Floats
    from_sun: Floats
    axes: Floats
    nutation: Floats

    @classmethod
    def at(cls, days: Floats) -> "Viewpoint":
        batches = [cls._at(days[start : start + _BATCH]) for start in range(0, len(days), _BATCH)]
        return cls(*(np.concatenate(parts, axis=-1) for parts in zip(*batches, strict=True)))

    @classmethod
    def _at(cls, days: Floats) -> "Viewpoint":
        epochs = Epochs.of(days)
        position, velocity = orbit_of(EARTH)(epochs)
        sun, _ = orbit_of(NAIF_CODES[Body.SUN])(epochs)
        axes = mean_ecliptic_axes(days)
        return cls(days, *epochs, position, velocity, position - sun, axes, nutation_degrees(days))

    def subset(self, chosen: slice) -> "Viewpoint":
        return Viewpoint(*(array[..., chosen] for array in self))

    def longitudes(self, body: AnyBody) -> Floats:
        starts = range(0, len(self.whole), _BATCH)
        batches = (self.subset(slice(start, start + _BATCH)) for start in starts)
        return np.concatenate([each._longitudes(body) for each in batches])

    def _longitudes(self, body: AnyBody) -> Floats:
        match body:
            case Body():
                return self.longitudes_along(orbit_of(NAIF_CODES[body]), bend=body is not Body.SUN)
            case Point.CHIRON:
                from skyfacts.sky.small_bodies import chiron_orbit  # it needs SciPy, which is slow to import

                return self.longitudes_along(chiron_orbit)
            case Point.MEAN_NODE:
                return (lunar_points.mean_node(self.days) + self.nutation) % 360.0
            case Point.LILITH:
                return (lunar_points.mean_apogee(self.days) + self.nutation) % 360.0
            case Point.TRUE_NODE:
                pole = lunar_points.orbit_pole(Epochs(self.whole, self.fraction))
                return (self.longitudes_of(pole) + 90.0) % 360.0
            case Point.MEAN_SOUTH_NODE | Point.TRUE_SOUTH_NODE:
                return (self._longitudes(NORTH_NODE_OF[body]) + 180.0) % 360.0

    def longitudes_along(self, orbit: Orbit, *, bend: bool = True) -> Floats:
        epochs = Epochs(self.whole, self.fraction)
        light_days = self._light_days(*orbit(epochs))
        seen_at, _ = orbit(epochs.earlier(light_days))
        sight = seen_at - self.position
        if bend:
            sight += self._bend_by_sun(sight)
        add_aberration(sight, self.velocity, light_days)
        return self.longitudes_of(sight)

    def longitudes_of(self, sight: Floats) -> Floats:
        """Return the longitude of each line of sight."""
        x, y = (_dot(axis, sight) for axis in self.axes)
        return np.asarray((np.degrees(np.arctan2(y, x)) + self.nutation) % 360.0)

    def _light_days(self, position: Floats, velocity: Floats) -> Floats:
        """Light time, with the body taken to move straight meanwhile, which saves re-reading the kernel."""
        sight = position - self.position
        return _length((sight - velocity * _length(sight) / C_AUDAY) / C_AUDAY)

    def _bend_by_sun(self, sight: Floats) -> Floats:
        """Return what the Sun's gravity adds to each line of sight."""
        distance = _length(sight)
        sun_distance = _length(self.from_sun)
        sun_to_body = sight + self.from_sun
        # The formula's usual letters, for the directions from Earth to body, Sun to Earth, and Sun to body.
        p = sight / distance
        e = self.from_sun / sun_distance
        q = sun_to_body / _length(sun_to_body)
        # Seen from the Sun, the core spans a wider angle the nearer the body is.
        core = _CORE_VERSINE * (distance / _length(sun_to_body)) ** 2
        strength = _SUN_SCHWARZSCHILD_RADIUS_AU / sun_distance / np.maximum(1.0 + _dot(q, e), core)
        return np.asarray(distance * strength * (_dot(p, q) * e - _dot(e, p) * q))


def longitudes(body: AnyBody, days: Floats, zodiac: Zodiac = Zodiac.TROPICAL) -> Floats:
    """Degrees from 0 to 360 at TT days since J2000."""
    if not len(days):
        return np.empty(0)
    return in_zodiac(zodiac, Viewpoint.at(days).longitudes(body), days)


def separations(body: AnyBody, other: AnyBody, days: Floats) -> Floats:
    """The first body's longitude minus the other's."""
    if not len(days):
        return np.empty(0)
    view = Viewpoint.at(days)
    return (view.longitudes(body) - view.longitudes(other)) % 360.0


def longitude_at(body: AnyBody, instant: datetime, zodiac: Zodiac = Zodiac.TROPICAL) -> float:
    return float(longitudes(body, tt_days_at([instant]), zodiac)[0])
