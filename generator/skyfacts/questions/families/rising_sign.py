"""Which sign is rising at a clock time in a named city?"""

from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import partial

from skyfacts.questions.balance import Spread, evenly
from skyfacts.questions.candidates import Pairs, date_start
from skyfacts.questions.cities import City, cities
from skyfacts.questions.family import AnswerKind, Family, Group, Outcome, Question, Setting
from skyfacts.questions.local import LocalTime
from skyfacts.questions.margins import Drop
from skyfacts.sky.encoding import degree_facts
from skyfacts.sky.houses import ascendants, next_rising
from skyfacts.zodiac import SIGN_DEGREES, SIGNS, Sign, sign_of

# The sign must be the same this far north or south of the place, and this much earlier or later.
MARGIN_LATITUDE = 0.7
MARGIN_TIME = timedelta(minutes=6)
_MARGIN_LONGITUDE = 360.0 * (MARGIN_TIME / timedelta(days=1))
NEAR_CHANGE_MINUTES = 20
_MINUTE = timedelta(minutes=1)
# Minutes after a sign starts to rise, or, if negative, before the next one does.
_OFFSETS = [*range(1, NEAR_CHANGE_MINUTES), *range(1 - NEAR_CHANGE_MINUTES, 0)]
_WORDINGS = (
    "In the tropical zodiac, which sign was rising at {time} local time on {date} in {city} ({where})?",
    "Someone was born in {city} ({where}), at {time} local time on {date}. What is their rising sign in the "
    "tropical zodiac?",
    "When the clocks in {city} ({where}), read {time} on {date}, which sign of the tropical zodiac was the "
    "ascendant in?",
    "It was {time} local time on {date} in {city} ({where}). Using the tropical zodiac, which sign was on the "
    "ascendant?",
)

_Candidate = tuple[int, tuple[City, int]]


def _groups(setting: Setting) -> Iterator[Group]:
    days = range(setting.years.start.toordinal(), setting.years.end.toordinal())
    candidates = Pairs(days, Pairs(cities(), range(len(_OFFSETS))))
    for sign in Sign:
        yield Group({"sign": sign}, candidates, _when, partial(_ask_during, setting, sign))


def _when(candidate: _Candidate) -> datetime:
    return date_start(candidate[0])


def _ask_during(setting: Setting, sign: Sign, candidate: _Candidate) -> Outcome:
    city, step = candidate[1]
    begins = next_rising(sign.first_degree, _when(candidate), city.latitude, city.longitude)
    ends = next_rising(sign.first_degree + SIGN_DEGREES, begins, city.latitude, city.longitude)
    if setting.close_calls:
        moment = (begins if _OFFSETS[step] > 0 else ends) + _OFFSETS[step] * _MINUTE
    else:
        moment = begins + (ends - begins) * (step + 0.5) / len(_OFFSETS)
    instant = moment.replace(second=0, microsecond=0)
    return ask(instant, city) if setting.years.holds(instant) else None


def ask(instant: datetime, city: City) -> Question | Drop:
    local = LocalTime.at(instant, city)
    if isinstance(local, Drop):
        return local
    corners = [
        (city.latitude + north * MARGIN_LATITUDE, city.longitude + east * _MARGIN_LONGITUDE)
        for north in (-1, 1)
        for east in (-1, 1)
    ]
    longitude, *around = ascendants(instant, [(city.latitude, city.longitude), *corners])
    sign = sign_of(longitude)
    if any(sign_of(each) is not sign for each in around):
        return Drop.NEAR_BOUNDARY
    facts = {**local.facts, **degree_facts(longitude)}
    return Question(
        [each.format(where=city.coordinates, **local.words) for each in _WORDINGS], sign.in_prose, facts
    )


FAMILY = Family(
    id="rising-sign",
    prefix="rs",
    answer=AnswerKind.SIGN,
    description="The tropical ascendant at a clock time in a named city.",
    subject=("place", "local"),
    balance=(Spread("sign", evenly(SIGNS)),),
    groups=_groups,
    names_zones=True,
)
