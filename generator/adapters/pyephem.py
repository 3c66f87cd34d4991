"""PyEphem."""

from datetime import datetime
from math import degrees

import ephem

from adapters.protocol import UnsupportedError, serve


def longitude(body: str, instant: datetime) -> float:
    if body == "Chiron":
        raise UnsupportedError("it has no Chiron")
    date = ephem.Date(instant.replace(tzinfo=None))
    seen = getattr(ephem, body)(date)
    return degrees(ephem.Ecliptic(ephem.Equatorial(seen.g_ra, seen.g_dec, epoch=date)).lon)


serve("ephem", longitude=longitude)
