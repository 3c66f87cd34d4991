"""Swiss Ephemeris, on the data files of Debian's swe-basic-data or of SE_EPHE_PATH."""

import sys
from datetime import datetime
from typing import Any

import swisseph as swe

from adapters.protocol import serve


def position(body: str, instant: datetime, flags: int = 0) -> float:
    tt, _ = swe.utc_to_jd(*instant.timetuple()[:6])
    return float(swe.calc(tt, getattr(swe, body.upper()), swe.FLG_SWIEPH | flags)[0][0])


def houses(instant: datetime, latitude: float, longitude: float, letter: bytes) -> list[float]:
    """The instant is taken as UT1, as the questions and the references take it."""
    day = swe.julday(*instant.timetuple()[:3], instant.hour + instant.minute / 60 + instant.second / 3600)
    return list(swe.houses(day, latitude, longitude, letter)[0])


def cusps(system: str, **place: Any) -> dict[str, object]:
    try:
        return {"value": houses(**place, letter=b"P")}
    except swe.Error:  # the C library falls back to Porphyry itself, but this binding drops the result
        return {"value": houses(**place, letter=b"O"), "system": "Porphyry"}


swe.set_ephe_path("/usr/share/libswe/ephe")
swe.set_sid_mode(swe.SIDM_LAHIRI)
if not swe.calc(2_451_545.0, swe.MOON, swe.FLG_SWIEPH)[1] & swe.FLG_SWIEPH:
    sys.exit(
        "Swiss Ephemeris has no data files: install Debian's swe-basic-data, or set SE_EPHE_PATH to them"
    )
serve(
    "pyswisseph",
    longitude=position,
    sidereal_longitude=lambda **asked: position(**asked, flags=swe.FLG_SIDEREAL),
    ascendant=lambda **place: houses(**place, letter=b"O")[0],
    cusps=cusps,
)
