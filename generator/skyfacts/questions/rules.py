"""The benchmark's versions, as data."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from skyfacts.questions import margins
from skyfacts.questions.families import (
    ingress_date,
    lunation_date,
    lunation_local_date,
    retrograde_on_date,
    rising_sign,
    sidereal_sign,
    sign_at_instant,
    sign_at_local_time,
    sign_on_date,
    station_local_date,
)
from skyfacts.questions.family import AnswerKind, Family
from skyfacts.sky.encoding import ARCSEC_DECIMALS, DEGREE_DECIMALS


@dataclass(frozen=True)
class Rules:
    """How one version is drawn. `engine` is the only engine version that may draw it."""

    version: str
    engine: str
    reference: date
    seed: str
    count: int
    first_year: int
    last_year: int
    families: tuple[Family, ...]
    instructions: Mapping[AnswerKind, str]
    conventions: Mapping[str, object]


_LAST_LINE = "End your reply with a line that holds only"
_ALL_ZONES = "All time zones from UTC−12 to UTC+14 count."
_ON_THAT_DATE = "while it is that date in any of those zones."

_CONVENTIONS = {
    "longitude": "Apparent, geocentric, on the true ecliptic and equinox of date. "
    "Mars to Pluto are system barycentres.",
    "clock": "UT1 before 1972, then UTC, with the last leap second held for the future.",
    "precision": {
        "instantSeconds": 1,
        "degreeDecimals": DEGREE_DECIMALS,
        "arcsecDecimals": ARCSEC_DECIMALS,
    },
}

V0 = Rules(
    version="v0",
    engine="1",
    reference=date(2026, 12, 25),
    seed="d40f62c68ee90e5c78aa04f18acc1721",
    count=300,
    first_year=1900,
    last_year=2049,
    families=(
        sign_at_instant.FAMILY,
        sign_on_date.FAMILY,
        retrograde_on_date.FAMILY,
        ingress_date.FAMILY,
        lunation_date.FAMILY,
    ),
    instructions={
        AnswerKind.SIGN: f"{_LAST_LINE} the name of the sign.",
        AnswerKind.SIGN_OR_DEPENDS: f"{_ALL_ZONES} {_LAST_LINE} the name of the sign, "
        f"or only DEPENDS if the sign changes {_ON_THAT_DATE}",
        AnswerKind.YES_NO_DEPENDS: f"{_ALL_ZONES} {_LAST_LINE} YES, NO or DEPENDS; "
        f"answer DEPENDS if the planet changes direction {_ON_THAT_DATE}",
        AnswerKind.DATE: "The date in any time zone from UTC−12 to UTC+14 counts. "
        f"{_LAST_LINE} one date, as YYYY-MM-DD.",
    },
    conventions={
        **_CONVENTIONS,
        "zodiac": "Tropical: Aries starts at 0° and each sign is 30°.",
        "date": "From 14 hours before its UTC midnight, inclusive, to 36 hours after it, exclusive. "
        "Months and years are widened in the same way.",
        "margins": {
            "boundaryArcsec": margins.BOUNDARY_ARCSEC,
            "moonBoundaryArcsec": margins.MOON_BOUNDARY_ARCSEC,
            "eventSeconds": margins.EVENT_TIME.total_seconds(),
            "eventArcsec": margins.EVENT_ARCSEC,
            "stationSeconds": margins.STATION_TIME.total_seconds(),
            "periodInsetSeconds": margins.PERIOD_INSET.total_seconds(),
        },
    },
)

V1 = Rules(
    version="v1",
    engine="1",
    reference=date(2026, 12, 25),
    seed="148ccca962fa9973c946bd50dc819bc2",
    count=500,
    first_year=1900,
    last_year=2049,
    families=(
        sign_at_local_time.FAMILY,
        rising_sign.FAMILY,
        sidereal_sign.FAMILY,
        lunation_local_date.FAMILY,
        station_local_date.FAMILY,
    ),
    instructions={
        AnswerKind.SIGN: f"{_LAST_LINE} the name of the sign.",
        AnswerKind.DATE: f"{_LAST_LINE} the local date, as YYYY-MM-DD.",
    },
    conventions={
        **_CONVENTIONS,
        "zodiac": "Tropical, unless the prompt names the Lahiri sidereal zodiac, whose true ayanamsa was "
        "23°15′00.658″ on 21 March 1956.",
        "date": "Dates, months, years and clock times are local, by the IANA time zone database.",
        "ascendant": "From apparent sidereal time and the true obliquity, with the clock taken as UT1.",
        "margins": {
            "localSignArcsec": sign_at_local_time.MARGIN_ARCSEC,
            "risingSeconds": rising_sign.MARGIN_TIME.total_seconds(),
            "risingLatitudeDegrees": rising_sign.MARGIN_LATITUDE,
            "siderealArcsec": sidereal_sign.MARGIN_ARCSEC,
            "siderealMoonArcsec": sidereal_sign.MOON_MARGIN_ARCSEC,
            "lunationSeconds": lunation_local_date.MARGIN.total_seconds(),
            "stationSeconds": station_local_date.MARGIN.total_seconds(),
            "periodInsetSeconds": margins.PERIOD_INSET.total_seconds(),
        },
        "closeCalls": {
            "localSignSeconds": sign_at_local_time.NEAR_INGRESS.total_seconds(),
            "risingSeconds": 60.0 * rising_sign.NEAR_CHANGE_MINUTES,
            "siderealArcsec": 60.0 * sidereal_sign.NEAR_BOUNDARY_ARCMIN,
            "lunationSeconds": 60.0 * lunation_local_date.NEAR_MIDNIGHT_MINUTES,
        },
    },
)

VERSIONS = {rules.version: rules for rules in (V0, V1)}
