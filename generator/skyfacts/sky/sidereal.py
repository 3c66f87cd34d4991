"""The Lahiri sidereal zodiac."""

import numpy as np

from skyfacts.base.times import J2000_JD
from skyfacts.base.zodiac import ARCSEC_PER_DEGREE, Zodiac
from skyfacts.sky.clock import Floats
from skyfacts.sky.frame import DAYS_PER_CENTURY, nutation_degrees

# The Indian Astronomical Ephemeris defines the true ayanamsa as 23°15′00.658″ on 21 March 1956, 00:00 TT.
_EPOCH_DAYS = 2_435_553.5 - J2000_JD
_DEGREES_AT_EPOCH = 23 + 15 / 60 + 0.658 / ARCSEC_PER_DEGREE


def equinox_drift(days: Floats) -> Floats:
    """Degrees since J2000: general precession in longitude (IAU 2006), and nutation."""
    centuries = days / DAYS_PER_CENTURY
    precession = (5028.796195 * centuries + 1.1054348 * centuries**2) / ARCSEC_PER_DEGREE
    return np.asarray(precession + nutation_degrees(days))


def ayanamsa(days: Floats) -> Floats:
    """Degrees from the true equinox of date to the start of sidereal Aries."""
    drift = equinox_drift(np.append(days, _EPOCH_DAYS))
    return np.asarray(_DEGREES_AT_EPOCH + drift[:-1] - drift[-1])


def in_zodiac(zodiac: Zodiac, tropical: Floats, days: Floats) -> Floats:
    """Convert tropical longitudes on these TT days to the zodiac that is asked for."""
    return tropical if zodiac is Zodiac.TROPICAL else (tropical - ayanamsa(days)) % 360.0
