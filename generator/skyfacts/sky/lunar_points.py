"""The nodes and the apogee of the Moon's orbit.

They are directions that the orbit defines. No light comes from them, so they have no light time or aberration.
"""

import numpy as np
from skyfield.nutationlib import fundamental_arguments

from skyfacts.base.zodiac import Body
from skyfacts.sky.clock import Floats
from skyfacts.sky.frame import DAYS_PER_CENTURY
from skyfacts.sky.orbits import EARTH, NAIF_CODES, Epochs, orbit_of

# The mean inclination of the Moon's orbit to the ecliptic.
_INCLINATION = np.radians(5.145396)


def mean_node(days: Floats) -> Floats:
    """Return the mean ascending node, in degrees from the mean equinox of date."""
    *_, node = fundamental_arguments(days / DAYS_PER_CENTURY)
    return np.asarray(np.degrees(node))


def mean_apogee(days: Floats) -> Floats:
    """Return the mean apogee, projected on the ecliptic, in degrees from the mean equinox of date."""
    past_perigee, _, past_node, _, node = fundamental_arguments(days / DAYS_PER_CENTURY)
    # The first and third arguments place the mean Moon in its orbit, so their difference places the perigee.
    along_orbit = past_node - past_perigee + np.pi
    along_ecliptic = np.arctan2(np.cos(_INCLINATION) * np.sin(along_orbit), np.cos(along_orbit))
    return np.asarray(np.degrees(node + along_ecliptic))


def orbit_pole(epochs: Epochs) -> Floats:
    """Return the north pole of the Moon's osculating orbit, as 3 × N. The ascending node is 90° east of it."""
    moon, moon_velocity = orbit_of(NAIF_CODES[Body.MOON])(epochs)
    earth, earth_velocity = orbit_of(EARTH)(epochs)
    return np.asarray(np.cross(moon - earth, moon_velocity - earth_velocity, axis=0), dtype=np.float64)
