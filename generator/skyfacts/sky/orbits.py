"""Barycentric positions and velocities, from DE440's Chebyshev series.

Skyfield opens the kernel, but its reader takes five times as long as summing the series here.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np
from skyfield.constants import AU_KM
from skyfield.timelib import tdb_minus_tt

from skyfacts.base.times import J2000_JD, SECONDS_PER_DAY
from skyfacts.base.zodiac import Body
from skyfacts.sky.clock import Floats
from skyfacts.sky.kernel import kernel

# Mars to Pluto are system barycentres, which is all that DE440 has. Horizons uses the same numbers.
NAIF_CODES = dict(zip(Body, (10, 301, 199, 299, 4, 5, 6, 7, 8, 9), strict=True))
EARTH = 399
_SOLAR_SYSTEM_BARYCENTRE = 0


class Epochs(NamedTuple):
    """TDB days since J2000, in two parts, since one float would lose the microseconds."""

    whole: Floats
    fraction: Floats

    @classmethod
    def of(cls, tt_days: Floats) -> "Epochs":
        whole = np.floor(tt_days)
        return cls(whole, tt_days - whole + tdb_minus_tt(J2000_JD, tt_days) / SECONDS_PER_DAY)

    def earlier(self, days: Floats) -> "Epochs":
        return Epochs(self.whole, self.fraction - days)


# Position (au) and velocity (au a day), each 3 × N.
Orbit = Callable[[Epochs], tuple[Floats, Floats]]


class _Series(NamedTuple):
    """One body's offset from another. `records` is interval × axis × term, in km."""

    start: float
    length: float
    records: Floats

    def state(self, epochs: Epochs) -> Floats:
        """Return the position in km and the velocity in km a day, as 2 × 3 × N."""
        since = epochs.whole - self.start
        interval = (since + epochs.fraction) // self.length
        x = 2 * (since - interval * self.length + epochs.fraction) / self.length - 1
        terms = self.records.shape[2]
        # Each Chebyshev polynomial and its slope, by the recurrence that they share.
        basis = np.zeros((terms, 2, len(x)))
        basis[0, 0] = 1.0  # the first is 1, and has no slope
        basis[1, 0] = x
        basis[1, 1] = 1.0
        twice_x = 2 * x
        for term in range(2, terms):
            np.subtract(twice_x * basis[term - 1], basis[term - 2], out=basis[term])
            basis[term, 1] += 2 * basis[term - 1, 0]
        coefficients = np.ascontiguousarray(self.records[interval.astype(np.intp)].T)
        # The letters are for term, axis, instant (n) and derivative.
        state: Floats = np.einsum("tan,tdn->dan", coefficients, basis)
        state[1] *= 2 / self.length
        return state


@cache
def orbit_of(naif_code: int) -> Orbit:
    segments = {segment.target: segment for segment in kernel().spk.segments}
    chain = []
    while naif_code != _SOLAR_SYSTEM_BARYCENTRE:
        first_jd, length, coefficients = segments[naif_code].load_array()
        # Mercury and Venus are their own barycentres, which the kernel says in one interval of zeros.
        if coefficients.shape[1] > 1:
            chain.append(_Series(first_jd - J2000_JD, length, coefficients.transpose(1, 0, 2)))
        naif_code = segments[naif_code].center

    def state(epochs: Epochs) -> tuple[Floats, Floats]:
        position, velocity = np.sum([series.state(epochs) for series in chain], axis=0) / AU_KM
        return position, velocity

    return state
