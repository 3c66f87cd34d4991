"""A second reduction of DE440, by ERFA and jplephem, to check the last digit of a key.

It shares only the kernel's file with our engine. Its time scales, bending of light, aberration and frame are ERFA's.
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
    **{body: ((0, code),) for code, body in enumerate(list(Body)[4:], start=4)},
}
_LIGHT_TIME_ROUNDS = 4


class ErfaReduction(Engine):
    """It is for 1972 on, where UTC is defined as it is today."""

    name, package = "ERFA", "pyerfa"

    def __init__(self) -> None:
        self.version, self._kernel = version(self.package), SPK.open(kernel().path)

    def _state(self, segments: tuple[tuple[int, int], ...], day: float, fraction: float) -> Floats:
        """Return the position and the velocity, in au and days."""
        parts = [self._kernel[pair].compute_and_differentiate(day, fraction) for pair in segments]
        return np.asarray(np.sum(parts, axis=0) / _KM_PER_AU)

    def longitude(self, body: Body, instant: datetime) -> float:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", erfa.ErfaWarning)  # it doubts any year long after its own release
            day, tt = erfa.taitt(*erfa.utctai(*erfa.dtf2d("UTC", *instant.timetuple()[:6])))
        tdb = tt + erfa.dtdb(day, tt, 0, 0, 0, 0) / erfa.DAYSEC
        (earth, velocity), (sun, _) = (
            self._state(_EARTH, day, tdb),
            self._state(_SEGMENTS[Body.SUN], day, tdb),
        )
        distance = 0.0
        for _ in range(_LIGHT_TIME_ROUNDS):
            seen_at = self._state(_SEGMENTS[body], day, tdb - distance / erfa.DC)[0]
            distance, direction = erfa.pn(seen_at - earth)
        sun_distance, from_sun = erfa.pn(earth - sun)
        if body is not Body.SUN:
            direction = erfa.ld(1.0, direction, erfa.pn(seen_at - sun)[1], from_sun, sun_distance, 1e-9)
        speed = velocity / erfa.DC
        apparent = erfa.ab(direction, speed, sun_distance, np.sqrt(1 - speed @ speed))
        obliquity = erfa.obl06(day, tt) + erfa.nut06a(day, tt)[1]
        x, y, _ = erfa.rx(obliquity, erfa.pnm06a(day, tt)) @ apparent
        return degrees(atan2(y, x)) % 360.0
