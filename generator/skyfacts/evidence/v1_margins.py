"""Version 1's margins beside each doubt that they have to cover."""

from math import cos, radians
from typing import NamedTuple

from skyfacts.base.zodiac import ARCSEC_PER_DEGREE
from skyfacts.evidence import lahiri, second_opinions
from skyfacts.formats.evidence import ConformanceRow, LahiriVariants
from skyfacts.sets import published_set
from skyfacts.sky.time_data import uncertainty_seconds
from skyfacts.versions.v1 import CITIES

CITY_RADIUS_KM = 25
_KM_PER_DEGREE = 111.2
_SECONDS_PER_DEGREE = 240
_MOST_UT1_MINUS_UTC = 0.9
_MOONS_TOP_ARCSEC_PER_SECOND = 0.64


class Margin(NamedTuple):
    family: str
    measure: str
    size: float
    unit: str
    doubts: dict[str, float]

    @property
    def factor(self) -> float:
        return self.size / max(self.doubts.values())


def _disagreements() -> dict[str, float]:
    """Return the largest disagreement in each quantity, from either other engine, on either version."""
    largest: dict[str, float] = {}
    for version in ("v0", "v1"):
        for engine in second_opinions.recorded(published_set(version)).engines:
            for each in engine.opinions:
                if each.quantity:
                    largest[each.quantity] = max(largest.get(each.quantity, 0.0), abs(each.difference or 0.0))
    return largest


def _rising_margins(sizes: dict[str, float], engines_arcsec: float) -> list[Margin]:
    radius_degrees = CITY_RADIUS_KM / _KM_PER_DEGREE
    city = f"{CITY_RADIUS_KM} km from the centre"
    furthest = max(abs(each.latitude) for each in CITIES.all)
    radius_in_longitude = radius_degrees / cos(radians(furthest))
    in_time = {
        f"{city} at {furthest:.0f}° of latitude": radius_in_longitude * _SECONDS_PER_DEGREE,
        "UT1 minus UTC": _MOST_UT1_MINUS_UTC,
        "Swiss Ephemeris, at the sky's mean rate": engines_arcsec / ARCSEC_PER_DEGREE * _SECONDS_PER_DEGREE,
    }
    return [
        Margin("rising-sign", "earlier or later", sizes["risingSeconds"], "s", in_time),
        Margin("rising-sign", "north or south", sizes["risingLatitudeDegrees"], "°", {city: radius_degrees}),
    ]


def margins_of_v1(conformance_rows: list[ConformanceRow]) -> list[Margin]:
    key = published_set("v1").key_document
    sizes = key.conventions.margins
    engines = _disagreements()
    last_year = key.dates.to.year
    sidereal = {
        "variants of Lahiri": max(LahiriVariants.read(lahiri.record_path()).largest_arcsec.values()),
        "other engines": engines["sidereal longitude"],
    }
    clock = {f"the clock in {last_year}": uncertainty_seconds(last_year) * _MOONS_TOP_ARCSEC_PER_SECOND}
    horizons_minutes = max(row.error or 0.0 for row in conformance_rows if row.kind == "station")
    stations = {"Pluto's centre in Horizons": 60 * horizons_minutes, "other engines": engines["station"]}
    in_longitude = {"other engines": engines["longitude"]}
    in_time = {"other engines": engines["lunation"]}
    boundary = "from a boundary"
    midnight = "from midnight"
    return [
        Margin("sign-at-local-time", boundary, sizes["localSignArcsec"], "″", in_longitude),
        *_rising_margins(sizes, engines["ascendant"]),
        Margin("sidereal-sign", boundary, sizes["siderealArcsec"], "″", sidereal),
        Margin(
            "sidereal-sign", f"{boundary}, for the Moon", sizes["siderealMoonArcsec"], "″", sidereal | clock
        ),
        Margin("lunation-local-date", midnight, sizes["lunationSeconds"], "s", in_time),
        Margin("station-local-date", midnight, sizes["stationSeconds"], "s", stations),
    ]
