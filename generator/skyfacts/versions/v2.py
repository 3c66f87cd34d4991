"""Version 2: the precision ladder, which asks how precisely a model knows the sky."""

from datetime import date

from skyfacts.base.zodiac import Body
from skyfacts.kinds.measures import DEGREES, INSTANT
from skyfacts.questions.families.ascendant import AscendantFamily
from skyfacts.questions.families.aspect_time import AspectTimeFamily
from skyfacts.questions.families.crossing_time import CrossingTimeFamily
from skyfacts.questions.families.longitude import LongitudeFamily
from skyfacts.questions.ladder import Ladder
from skyfacts.questions.rules import Rules
from skyfacts.versions.v1 import CITIES, V1

_MINUTE = 60
_HOUR = 3600
_DAY = 86_400
LADDER = Ladder(
    rungs=(10, 1, 0.1, 0.01, 0.001, 0.0001),
    best_known=(Body.SUN, Body.MOON, Body.MERCURY, Body.VENUS, Body.MARS, Body.JUPITER, Body.SATURN),
    least_doubt_arcsec=0.1,
    doubt_arcsec=0.5,
    old_clock_seconds=2.0,
    tolerances=(
        *(5, 10, 20, 30),
        *(count * _MINUTE for count in (1, 2, 5, 10, 20, 30)),
        *(count * _HOUR for count in (1, 2, 3, 6, 12)),
        *(count * _DAY for count in (1, 2, 5, 10)),
    ),
    shortest_move_seconds=2.5,
    largest_share_of_period=1 / 20,
)
_FRAME = "the true ecliptic and equinox of date"
_HORIZON = (
    "Those coordinates are exact. Treat UTC as UT1, and use apparent sidereal time and the geocentric horizon, "
    "with no refraction."
)
_BEST_ESTIMATE = "If you are unsure, give your best estimate. End your reply with a line that holds only"


def _wordings(*templates: str) -> list[str]:
    return [each.replace("{frame}", _FRAME).replace("{horizon}", _HORIZON) for each in templates]


_LONGITUDE = _wordings(
    "What {was} the apparent geocentric longitude of {body}{be} at {time} UTC on {date}, on {frame}?{clock} "
    "An answer within {tolerance} counts as right.",
    "Find the apparent geocentric longitude of {body} on {date} at {time} UTC, referred to {frame}.{clock} "
    "You need to be within {tolerance}.",
    "At {time} UTC on {date}, what {was} the longitude of {body}{be}? I mean its apparent geocentric longitude, "
    "on {frame}.{clock} Anything within {tolerance} will do.",
    "I need the position of {body} at {time} UTC on {date}, to within {tolerance}. What is its apparent "
    "geocentric longitude for that moment, on {frame}?{clock}",
)
_ASCENDANT = _wordings(
    "What was the longitude of the ascendant in {city} ({where}) at {time} local clock time on {date}, on "
    "{frame}? {horizon} An answer within {tolerance} counts as right.",
    "Someone was born in {city} ({where}) on {date}, when the clocks there read {time}. Find the longitude of "
    "their ascendant, referred to {frame}. {horizon} You need to be within {tolerance}.",
    "At {time} local clock time on {date}, which point of the ecliptic was rising in {city} ({where})? I mean "
    "the ascendant's longitude, on {frame}. {horizon} Anything within {tolerance} will do.",
    "I need the ascendant for {city} ({where}) at {time} local clock time on {date}, to within {tolerance}. "
    "What was its longitude, on {frame}? {horizon}",
)
_CROSSING = _wordings(
    "When in {period} (UTC) {did} {body} reach an apparent geocentric longitude of {value}, on {frame}?{clock} "
    "An answer within {tolerance} counts as right.",
    "Find the moment in {period} (UTC) at which the apparent geocentric longitude of {body}, referred to "
    "{frame}, equals {value}.{clock} You need to be within {tolerance}.",
    "At what time in {period} (UTC) {was} {body}{be} at longitude {value}? I mean its apparent geocentric "
    "longitude, on {frame}.{clock} Anything within {tolerance} will do.",
    "I need a time, to within {tolerance}. When in {period} (UTC) {did} the apparent geocentric longitude of "
    "{body} pass {value}, on {frame}?{clock}",
)
_ASPECT = _wordings(
    "When in {period} (UTC) {was} the longitude of {body} minus that of {other}, modulo 360°,{be} equal to "
    "{value}? Use apparent geocentric longitudes, on {frame}.{clock} An answer within {tolerance} counts as right.",
    "Take the apparent geocentric longitudes of {body} and {other}, referred to {frame}. Find the moment in "
    "{period} (UTC) at which the first minus the second, modulo 360°, equals {value}.{clock} You need to be within "
    "{tolerance}.",
    "At what time in {period} (UTC) {did} the longitude of {body} minus that of {other} come to {value}, modulo "
    "360°? I mean apparent geocentric longitudes, on {frame}.{clock} Anything within {tolerance} will do.",
    "Subtract the longitude of {other} from that of {body}, modulo 360°, both being apparent and geocentric, on "
    "{frame}. When in {period} (UTC) {was} the result{be} {value}?{clock} I need the time to within {tolerance}.",
)

V2 = Rules(
    version="v2",
    engine="1",
    scorer=2,
    digest="f718699416eccd952d8cdca0b0feda8c75ed8fcbd249a53008ccc7cfee3ea6e6",
    reference=date(2026, 12, 25),
    seed="a365e03c5cc551b3151fac0a70784a22",
    count=600,
    first_year=1900,
    last_year=2049,
    families=(
        LongitudeFamily(_LONGITUDE, LADDER),
        AscendantFamily(_ASCENDANT, LADDER, CITIES),
        CrossingTimeFamily(_CROSSING, LADDER),
        AspectTimeFamily(_ASPECT, LADDER),
    ),
    instructions={
        DEGREES: f"{_BEST_ESTIMATE} the longitude in decimal degrees, from 0 to 360.",
        INSTANT: f"{_BEST_ESTIMATE} the UTC date and time, as YYYY-MM-DD HH:MM:SS.",
    },
    conventions={
        **{name: V1.conventions[name] for name in ("longitude", "clock", "precision", "ascendant")},
        "zodiac": "Longitudes are counted from the true equinox of date.",
        "date": "Months and years are in UTC. Clock times in cities are by the IANA time zone database.",
        "margins": {
            "leastDoubtArcsec": LADDER.least_doubt_arcsec,
            "doubtArcsec": LADDER.doubt_arcsec,
            "oldClockSeconds": LADDER.old_clock_seconds,
            "shortestMoveSeconds": LADDER.shortest_move_seconds,
            "largestShareOfPeriod": LADDER.largest_share_of_period,
        },
    },
)
