"""A second reduction of DE440, by ERFA and jplephem, to check the last digit of a key.

It shares two things with our engine: the kernel's file, and jplephem, through which Skyfield reads it for us.
Its time scales, bending of light, aberration and frame are ERFA's.
"""

import warnings
from datetime import datetime
from importlib.metadata import version
from math import atan2, degrees

import erfa
import numpy as np
from jplephem.spk import SPK

from skyfacts.base.zodiac import Body
from skyfacts.engines import Engine
from skyfacts.sky.clock import Floats
from skyfacts.sky.kernel import kernel

_KM_PER_AU = erfa.DAU / 1000
# The kernel's segments that lead from the solar system's barycentre to each body, by NAIF's codes.
_EARTH = ((0, 3), (3, 399))
_SEGMENTS = {
    Body.SUN: ((0, 10),),
    Body.MOON: ((0, 3), (3, 301)),
    Body.MERCURY: ((0, 1), (1, 199)),
    Body.VENUS: ((0, 2), (2, 299)),
    Body.MARS: ((0, 4),),
    Body.JUPITER: ((0, 5),),
    Body.SATURN: ((0, 6),),
    Body.URANUS: ((0, 7),),
    Body.NEPTUNE: ((0, 8),),
    Body.PLUTO: ((0, 9),),
}
_LIGHT_TIME_ROUNDS = 4
# What `erfa.ld` takes: the mass that bends the light, in Suns, and a limit that keeps the bend finite behind it.
_SUNS_MASS = 1.0
_BEND_LIMITER = 1e-9


class ErfaReduction(Engine):
    """Apparent longitudes by ERFA's routines. It is for 1972 on, where UTC is defined as it is today."""

    name = "ERFA"
    package = "pyerfa"

    def __init__(self) -> None:
        self.version = version(self.package)
        self._kernel = SPK.open(kernel().path)

    def _state(self, segments: tuple[tuple[int, int], ...], day: float, fraction: float) -> Floats:
        """Return the position and the velocity, in au and days."""
        parts = [self._kernel[pair].compute_and_differentiate(day, fraction) for pair in segments]
        return np.asarray(np.sum(parts, axis=0) / _KM_PER_AU)

    def longitude(self, body: Body, instant: datetime) -> float:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", erfa.ErfaWarning)  # it doubts any year long after its own release
            utc = erfa.dtf2d("UTC", *instant.timetuple()[:6])
            day, tt = erfa.taitt(*erfa.utctai(*utc))
        tdb = tt + erfa.dtdb(day, tt, 0, 0, 0, 0) / erfa.DAYSEC
        earth, velocity = self._state(_EARTH, day, tdb)
        sun, _ = self._state(_SEGMENTS[Body.SUN], day, tdb)
        distance = 0.0
        for _ in range(_LIGHT_TIME_ROUNDS):
            seen_at, _ = self._state(_SEGMENTS[body], day, tdb - distance / erfa.DC)
            distance, direction = erfa.pn(seen_at - earth)
        sun_distance, from_sun = erfa.pn(earth - sun)
        if body is not Body.SUN:
            _, sun_to_body = erfa.pn(seen_at - sun)
            direction = erfa.ld(_SUNS_MASS, direction, sun_to_body, from_sun, sun_distance, _BEND_LIMITER)
        speed = velocity / erfa.DC
        apparent = erfa.ab(direction, speed, sun_distance, np.sqrt(1 - speed @ speed))
        _, nutation_in_obliquity = erfa.nut06a(day, tt)
        obliquity = erfa.obl06(day, tt) + nutation_in_obliquity
        x, y, _ = erfa.rx(obliquity, erfa.pnm06a(day, tt)) @ apparent
        return degrees(atan2(y, x)) % 360.0
