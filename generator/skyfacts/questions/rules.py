"""The benchmark's versions, as data."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from skyfacts.questions import margins
from skyfacts.questions.families import (
    ingress_date,
    lunation_date,
    retrograde_on_date,
    sign_at_instant,
    sign_on_date,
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

VERSIONS = {rules.version: rules for rules in (V0,)}
