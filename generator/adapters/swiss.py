"""Swiss Ephemeris, on the data files of Debian's swe-basic-data or of SE_EPHE_PATH."""

import sys
from datetime import datetime

import swisseph as swe
from protocol import serve

# The library names a system of houses by a letter.
SYSTEMS = {
    "Placidus": b"P",
    "Koch": b"K",
    "Regiomontanus": b"R",
    "Campanus": b"C",
    "Porphyry": b"O",
    "Whole Sign": b"W",
    "Equal": b"E",
}
J2000_JD = 2_451_545.0


def position(body: str, instant: datetime, flags: int = 0) -> float:
    tt, _ = swe.utc_to_jd(*instant.timetuple()[:6])
    coordinates, _ = swe.calc(tt, getattr(swe, body.upper()), swe.FLG_SWIEPH | flags)
    return float(coordinates[0])


def cusps(instant: datetime, latitude: float, longitude: float, system: str) -> list[float]:
    """Return the twelve cusps. The instant is taken as UT1, as the questions and the references take it."""
    hours = instant.hour + instant.minute / 60 + instant.second / 3600
    day = swe.julday(instant.year, instant.month, instant.day, hours)
    return list(swe.houses(day, latitude, longitude, SYSTEMS[system])[0])


swe.set_ephe_path("/usr/share/libswe/ephe")
swe.set_sid_mode(swe.SIDM_LAHIRI)
# Without its files it falls back to its built-in theory, and says so only in the flags that it returns.
_, flags_used = swe.calc(J2000_JD, swe.MOON, swe.FLG_SWIEPH)
if not flags_used & swe.FLG_SWIEPH:
    sys.exit(
        "Swiss Ephemeris has no data files: install Debian's swe-basic-data, or set SE_EPHE_PATH to them"
    )
serve(
    "pyswisseph",
    SYSTEMS,
    longitude=position,
    sidereal_longitude=lambda **asked: position(**asked, flags=swe.FLG_SIDEREAL),
    ascendant=lambda **place: cusps(**place, system="Equal")[0],
    cusps=cusps,
)
