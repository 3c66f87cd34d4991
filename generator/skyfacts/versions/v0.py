"""Version 0: signs, retrogrades and dates, in UTC or in any time zone."""

from datetime import date, timedelta

from skyfacts.kinds.exact import DATE, SIGN, SIGN_OR_DEPENDS, YES_NO_DEPENDS
from skyfacts.questions.families.ingress_date import IngressDateFamily
from skyfacts.questions.families.lunation_date import LunationDateFamily
from skyfacts.questions.families.retrograde_on_date import RetrogradeOnDateFamily
from skyfacts.questions.families.sign_at_instant import SignAtInstantFamily
from skyfacts.questions.families.sign_on_date import SignOnDateFamily
from skyfacts.questions.margins import AnyZoneMargins, BoundaryMargins
from skyfacts.questions.rules import Rules

_DATES = AnyZoneMargins(
    event_time=timedelta(minutes=10),
    event_arcsec=30.0,
    station_time=timedelta(hours=6),
    period_inset=timedelta(days=2),
)
_INSTANTS = BoundaryMargins(arcsec=60.0, moon_arcsec=1800.0, clock=_DATES.event_time)
_LAST_LINE = "End your reply with a line that holds only"
_ALL_ZONES = "All time zones from UTC−12 to UTC+14 count."
_ON_THAT_DATE = "while it is that date in any of those zones."

V0 = Rules(
    version="v0",
    engine="1",
    scorer=1,
    digest="7e6612b5b70f74d937f02d259e7a1d5aae0653c24701cd7bf2fb9e655609d596",
    reference=date(2026, 12, 25),
    seed="d40f62c68ee90e5c78aa04f18acc1721",
    count=300,
    first_year=1900,
    last_year=2049,
    clock_margin=_DATES.event_time,
    families=(
        SignAtInstantFamily(
            ["In the tropical zodiac, which sign {was} {body}{be} in at {time} UTC on {date}?"], _INSTANTS
        ),
        SignOnDateFamily(["In the tropical zodiac, which sign {was} {body}{be} in on {date}?"], _DATES),
        RetrogradeOnDateFamily(["{Was} {body}{be} retrograde on {date}?"], _DATES),
        IngressDateFamily(
            ["On what date in {period} {did} {body} enter {sign} in the tropical zodiac?"], _DATES
        ),
        LunationDateFamily(["On what date in {period} {was} the {phase}{be}?"], _DATES),
    ),
    instructions={
        SIGN: f"{_LAST_LINE} the name of the sign.",
        SIGN_OR_DEPENDS: f"{_ALL_ZONES} {_LAST_LINE} the name of the sign, "
        f"or only DEPENDS if the sign changes {_ON_THAT_DATE}",
        YES_NO_DEPENDS: f"{_ALL_ZONES} {_LAST_LINE} YES, NO or DEPENDS; "
        f"answer DEPENDS if the planet changes direction {_ON_THAT_DATE}",
        DATE: "The date in any time zone from UTC−12 to UTC+14 counts. "
        f"{_LAST_LINE} one date, as YYYY-MM-DD.",
    },
    conventions={
        "longitude": "Apparent, geocentric, on the true ecliptic and equinox of date. "
        "Mars to Pluto are system barycentres.",
        "clock": "UT1 before 1972, then UTC, with the last leap second held for the future.",
        "precision": {"instantSeconds": 1, "degreeDecimals": 7, "arcsecDecimals": 3},
        "zodiac": "Tropical: Aries starts at 0° and each sign is 30°.",
        "date": "From 14 hours before its UTC midnight, inclusive, to 36 hours after it, exclusive. "
        "Months and years are widened in the same way.",
        "margins": {
            "boundaryArcsec": _INSTANTS.arcsec,
            "moonBoundaryArcsec": _INSTANTS.moon_arcsec,
            "eventSeconds": _DATES.event_time.total_seconds(),
            "eventArcsec": _DATES.event_arcsec,
            "stationSeconds": _DATES.station_time.total_seconds(),
            "periodInsetSeconds": _DATES.period_inset.total_seconds(),
        },
    },
)
