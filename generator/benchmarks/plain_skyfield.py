"""Positions from Skyfield as its manual gives them, with none of the engine's short cuts."""

import numpy as np
from skyfield.framelib import ecliptic_frame
from skyfield.timelib import Time

from skyfacts.base.zodiac import Body
from skyfacts.sky.clock import Floats
from skyfacts.sky.kernel import kernel
from skyfacts.sky.orbits import NAIF_CODES


def longitudes(body: Body, time: Time) -> Floats:
    apparent = kernel()["earth"].at(time).observe(kernel()[NAIF_CODES[body]]).apparent()
    return np.asarray(apparent.frame_latlon(ecliptic_frame)[1].degrees)


def elongations(time: Time) -> Floats:
    return (longitudes(Body.MOON, time) - longitudes(Body.SUN, time)) % 360.0
