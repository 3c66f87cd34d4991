"""Astronomy Engine."""

from datetime import datetime

import astronomy
from protocol import UnsupportedError, serve


def longitude(body: str, instant: datetime) -> float:
    if body == "Chiron":
        raise UnsupportedError("it has no Chiron")
    time = astronomy.Time.Make(*instant.timetuple()[:6])
    vector = astronomy.GeoVector(astronomy.Body[body], time, aberration=True)
    return float(astronomy.Ecliptic(vector).elon)


serve("astronomy-engine", longitude=longitude)
