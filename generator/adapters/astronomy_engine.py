"""Astronomy Engine."""

from datetime import datetime

import astronomy

from adapters.protocol import UnsupportedError, serve


def longitude(body: str, instant: datetime) -> float:
    if body == "Chiron":
        raise UnsupportedError("it has no Chiron")
    time = astronomy.Time.Make(*instant.timetuple()[:6])
    return float(astronomy.Ecliptic(astronomy.GeoVector(astronomy.Body[body], time, True)).elon)


serve("astronomy-engine", longitude=longitude)
