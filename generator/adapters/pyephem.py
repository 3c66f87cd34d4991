"""PyEphem."""

from datetime import datetime
from math import atan2, cos, degrees, pi, sin, tan

import ephem
from protocol import UnsupportedError, serve


def true_obliquity(date: ephem.Date) -> float:
    """Return the apparent declination of the solstice point, since PyEphem has no function for the true obliquity."""
    solstice = ephem.FixedBody()
    solstice._ra, solstice._dec = ephem.Ecliptic(pi / 2, 0, epoch=date).to_radec()
    solstice._epoch = date
    solstice.compute(date)
    return float(solstice.g_dec)


def longitude(body: str, instant: datetime) -> float:
    if body == "Chiron":
        raise UnsupportedError("it has no Chiron")
    date = ephem.Date(instant.replace(tzinfo=None))
    seen = getattr(ephem, body)(date)
    # `ephem.Ecliptic` turns by the mean obliquity, and an apparent place needs the true one.
    tilt = true_obliquity(date)
    return degrees(atan2(sin(seen.g_ra) * cos(tilt) + tan(seen.g_dec) * sin(tilt), cos(seen.g_ra))) % 360


serve("ephem", longitude=longitude)
