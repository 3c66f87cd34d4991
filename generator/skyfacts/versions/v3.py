"""Version 3: error bars, which asks how precise a model can be, and whether it knows."""

from datetime import date

from skyfacts.kinds.estimate import ESTIMATE
from skyfacts.questions.families.estimate import EstimateFamily
from skyfacts.questions.rules import Rules
from skyfacts.versions.v2 import V2

_LEAST_DEGREES_FROM_SUN = 2
_FRAME = "the true ecliptic and equinox of date"
_MODELS = "JPL's DE440 ephemeris, with the IAU 2006/2000A precession and nutation"
_WORDINGS = (
    "What was the apparent geocentric longitude of {body} at {time} UTC on {date}, on {frame}?{point} "
    "The true value is the one given by {models}.",
    "Estimate the apparent geocentric longitude of {body} on {date} at {time} UTC, referred to {frame}.{point} "
    "Your answer will be compared with {models}.",
    "At {time} UTC on {date}, what was the longitude of {body}? I mean its apparent geocentric longitude, on "
    "{frame}.{point} Take as true the value from {models}.",
    "How closely can you place {body} at {time} UTC on {date}? I need its apparent geocentric longitude, on "
    "{frame}.{point} I will check it against {models}.",
)
_INSTRUCTION = (
    "Be as precise as you can, and give an error bar that you are 80% sure holds the true value. You gain one point "
    "for each factor of ten by which your bar is narrower than ±180°, down to ±0.00001°. If the true value lies "
    "outside your bar, you lose five points for each factor of ten by which your error exceeds it. So an honest "
    "80% bar scores best. End your reply with a line that holds only the longitude and its error bar, in decimal "
    "degrees, written like this example: 123.4567 ± 0.002"
)

V3 = Rules(
    version="v3",
    engine="1",
    scorer=3,
    digest="a25bb89b3f33d47bdbf7f012f175faed927e6a10c3cb70c8eed9df56391ea0a3",
    reference=date(2026, 12, 29),
    seed="ff87861222d7fed7eaeb635059b7878f",
    count=120,
    first_year=1972,
    last_year=2026,
    families=(
        EstimateFamily(
            [each.replace("{frame}", _FRAME).replace("{models}", _MODELS) for each in _WORDINGS],
            _LEAST_DEGREES_FROM_SUN,
        ),
    ),
    instructions={ESTIMATE: _INSTRUCTION},
    conventions={
        **{name: V2.conventions[name] for name in ("longitude", "clock", "precision", "zodiac")},
        "date": "Dates and times are in UTC.",
        "margins": {"finestBarArcsec": 0.036, "leastFromSunDegrees": _LEAST_DEGREES_FROM_SUN},
    },
)
