"""Version 1: close calls about clock times in cities, rising signs and the sidereal zodiac."""

from datetime import date, timedelta

from skyfacts.kinds.exact import DATE, SIGN
from skyfacts.questions.cities import Cities
from skyfacts.questions.families.lunation_local_date import LunationLocalDateFamily
from skyfacts.questions.families.rising_sign import RisingSignFamily
from skyfacts.questions.families.sidereal_sign import SiderealSignFamily
from skyfacts.questions.families.sign_at_local_time import SignAtLocalTimeFamily
from skyfacts.questions.families.station_local_date import StationLocalDateFamily
from skyfacts.questions.margins import BoundaryMargins
from skyfacts.questions.rules import Rules
from skyfacts.versions.v0 import V0

# Left out are places inside or near the polar circles, places that keep two clocks, and those where
# tzdb writes winter as negative summer time, in which "ignoring summer time" has two meanings.
_NAMES = {
    "Africa/Accra": "Accra, Ghana",
    "Africa/Addis_Ababa": "Addis Ababa, Ethiopia",
    "Africa/Algiers": "Algiers, Algeria",
    "Africa/Cairo": "Cairo, Egypt",
    "Africa/Dakar": "Dakar, Senegal",
    "Africa/Johannesburg": "Johannesburg, South Africa",
    "Africa/Khartoum": "Khartoum, Sudan",
    "Africa/Lagos": "Lagos, Nigeria",
    "Africa/Nairobi": "Nairobi, Kenya",
    "Africa/Tunis": "Tunis, Tunisia",
    "America/Argentina/Buenos_Aires": "Buenos Aires, Argentina",
    "America/Asuncion": "Asunción, Paraguay",
    "America/Bogota": "Bogotá, Colombia",
    "America/Caracas": "Caracas, Venezuela",
    "America/Chicago": "Chicago, United States",
    "America/Denver": "Denver, United States",
    "America/Havana": "Havana, Cuba",
    "America/Lima": "Lima, Peru",
    "America/Los_Angeles": "Los Angeles, United States",
    "America/Mexico_City": "Mexico City, Mexico",
    "America/Montevideo": "Montevideo, Uruguay",
    "America/New_York": "New York City, United States",
    "America/Phoenix": "Phoenix, Arizona, United States",
    "America/Santiago": "Santiago, Chile",
    "America/Sao_Paulo": "São Paulo, Brazil",
    "America/St_Johns": "St John's, Newfoundland, Canada",
    "America/Toronto": "Toronto, Canada",
    "America/Vancouver": "Vancouver, Canada",
    "Asia/Bangkok": "Bangkok, Thailand",
    "Asia/Colombo": "Colombo, Sri Lanka",
    "Asia/Dhaka": "Dhaka, Bangladesh",
    "Asia/Dubai": "Dubai, United Arab Emirates",
    "Asia/Jakarta": "Jakarta, Indonesia",
    "Asia/Kabul": "Kabul, Afghanistan",
    "Asia/Karachi": "Karachi, Pakistan",
    "Asia/Kathmandu": "Kathmandu, Nepal",
    "Asia/Kolkata": "Kolkata, India",
    "Asia/Kuala_Lumpur": "Kuala Lumpur, Malaysia",
    "Asia/Manila": "Manila, Philippines",
    "Asia/Seoul": "Seoul, South Korea",
    "Asia/Shanghai": "Shanghai, China",
    "Asia/Tehran": "Tehran, Iran",
    "Asia/Tokyo": "Tokyo, Japan",
    "Asia/Yangon": "Yangon, Myanmar",
    "Australia/Adelaide": "Adelaide, Australia",
    "Australia/Brisbane": "Brisbane, Australia",
    "Australia/Darwin": "Darwin, Australia",
    "Australia/Perth": "Perth, Australia",
    "Australia/Sydney": "Sydney, Australia",
    "Europe/Athens": "Athens, Greece",
    "Europe/Berlin": "Berlin, Germany",
    "Europe/Istanbul": "Istanbul, Türkiye",
    "Europe/Kyiv": "Kyiv, Ukraine",
    "Europe/Lisbon": "Lisbon, Portugal",
    "Europe/London": "London, United Kingdom",
    "Europe/Madrid": "Madrid, Spain",
    "Europe/Moscow": "Moscow, Russia",
    "Europe/Paris": "Paris, France",
    "Europe/Rome": "Rome, Italy",
    "Europe/Stockholm": "Stockholm, Sweden",
    "Europe/Warsaw": "Warsaw, Poland",
    "Pacific/Apia": "Apia, Samoa",
    "Pacific/Auckland": "Auckland, New Zealand",
    "Pacific/Fiji": "Suva, Fiji",
    "Pacific/Honolulu": "Honolulu, United States",
    "Pacific/Pago_Pago": "Pago Pago, American Samoa",
}
CITIES = Cities(_NAMES)
_PERIOD_INSET = timedelta(days=2)

_LOCAL_SIGN = SignAtLocalTimeFamily(
    wordings=(
        "In the tropical zodiac, which sign was {body} in at {time} local time on {date} in {city}?",
        "Someone was born in {city}, at {time} local time on {date}. Which sign of the tropical zodiac was {body} in?",
        "When the clocks in {city}, read {time} on {date}, which sign was {body} in, using the tropical zodiac?",
        "It was {time} local time on {date} in {city}. What was the sign of {body} in the tropical zodiac?",
    ),
    cities=CITIES,
    margin_arcsec=120.0,
    near_ingress=timedelta(hours=3),
)
_RISING = RisingSignFamily(
    wordings=(
        "In the tropical zodiac, which sign was rising at {time} local time on {date} in {city} ({where})?",
        "Someone was born in {city} ({where}), at {time} local time on {date}. What is their rising sign in the "
        "tropical zodiac?",
        "When the clocks in {city} ({where}), read {time} on {date}, which sign of the tropical zodiac was the "
        "ascendant in?",
        "It was {time} local time on {date} in {city} ({where}). Using the tropical zodiac, which sign was on the "
        "ascendant?",
    ),
    cities=CITIES,
    margin_latitude=0.7,
    margin_time=timedelta(minutes=6),
    near_change=timedelta(minutes=20),
)
_SIDEREAL = SiderealSignFamily(
    wordings=(
        "In the Lahiri sidereal zodiac, which sign {was} {body}{be} in at {time} UTC on {date}?",
        "Using the sidereal zodiac with the Lahiri ayanamsa, what {was} the sign of {body}{be} on {date} at "
        "{time} UTC?",
        "At {time} UTC on {date}, which sign of the Lahiri sidereal zodiac {was} {body}{be} in?",
        "I use the sidereal zodiac, with the Lahiri ayanamsa. In which sign {was} {body}{be} on {date}, at {time} UTC?",
    ),
    margins=BoundaryMargins(arcsec=360.0, moon_arcsec=600.0, clock=timedelta(minutes=10)),
    near_arcmin=30,
)
_LUNATION = LunationLocalDateFamily(
    wordings=(
        "On what date in {month} was the {phase} in {city}, by local time?",
        "I was in {city}, in {month}. On which local date did the {phase} fall?",
        "By the clocks of {city}, what was the date of the {phase} of {month}?",
        "A calendar for {city}, marks the {phase} on the local date of its exact moment. Which date is that in "
        "{month}?",
    ),
    cities=CITIES,
    margin=timedelta(minutes=10),
    period_inset=_PERIOD_INSET,
    near_midnight=timedelta(minutes=90),
)
_STATION = StationLocalDateFamily(
    wordings=(
        "On what date in {period} did {body} turn {type}, by local time in {city}?",
        "I was in {city}, in {period}. On which local date did {body} station {type}?",
        "By the clocks of {city}, on what date in {period} did {body} go {type}?",
        "{body} turned {type} once in {period}. What was the local date in {city}, when it did?",
    ),
    cities=CITIES,
    margin=timedelta(hours=4),
    period_inset=_PERIOD_INSET,
)

V1 = Rules(
    version="v1",
    engine="1",
    scorer=1,
    digest="5dc334c3d8970f72f0c1fa66f9625419e3f187520eb03df320de4e57d276010e",
    reference=date(2026, 12, 25),
    seed="148ccca962fa9973c946bd50dc819bc2",
    count=500,
    first_year=1900,
    last_year=2049,
    clock_margin=_SIDEREAL.margins.clock,
    families=(_LOCAL_SIGN, _RISING, _SIDEREAL, _LUNATION, _STATION),
    instructions={
        SIGN: "End your reply with a line that holds only the name of the sign.",
        DATE: "End your reply with a line that holds only the local date, as YYYY-MM-DD.",
    },
    conventions={
        **{name: V0.conventions[name] for name in ("longitude", "clock", "precision")},
        "zodiac": "Tropical, unless the prompt names the Lahiri sidereal zodiac, whose true ayanamsa was "
        "23°15′00.658″ on 21 March 1956.",
        "date": "Dates, months, years and clock times are local, by the IANA time zone database.",
        "ascendant": "From apparent sidereal time and the true obliquity, with the clock taken as UT1.",
        "margins": {
            "localSignArcsec": _LOCAL_SIGN.margin_arcsec,
            "risingSeconds": _RISING.margin_time.total_seconds(),
            "risingLatitudeDegrees": _RISING.margin_latitude,
            "siderealArcsec": _SIDEREAL.margins.arcsec,
            "siderealMoonArcsec": _SIDEREAL.margins.moon_arcsec,
            "lunationSeconds": _LUNATION.margin.total_seconds(),
            "stationSeconds": _STATION.margin.total_seconds(),
            "periodInsetSeconds": _PERIOD_INSET.total_seconds(),
        },
        "closeCalls": {
            "localSignSeconds": _LOCAL_SIGN.near_ingress.total_seconds(),
            "risingSeconds": _RISING.near_change.total_seconds(),
            "siderealArcsec": 60.0 * _SIDEREAL.near_arcmin,
            "lunationSeconds": _LUNATION.near_midnight.total_seconds(),
        },
    },
)
