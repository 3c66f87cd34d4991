"""Which sign of the Lahiri sidereal zodiac is a body in at a UTC minute?"""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from functools import partial

from skyfacts.questions.balance import Spread, evenly
from skyfacts.questions.candidates import Pairs, minute_groups
from skyfacts.questions.family import AnswerKind, Family, Group, Outcome, Question, Setting
from skyfacts.questions.margins import Drop, widening
from skyfacts.sky.encoding import degree_facts
from skyfacts.sky.events import Ingress, within
from skyfacts.sky.positions import longitude_at
from skyfacts.times import DAY, date_in_prose
from skyfacts.zodiac import (
    SIGNS,
    Body,
    Sign,
    Zodiac,
    arcsec_from_boundary,
    sign_of,
)

MARGIN_ARCSEC = 360.0
MOON_MARGIN_ARCSEC = 600.0
NEAR_BOUNDARY_ARCMIN = 30
# The zodiacs are about 24° apart, so they agree just inside the start of a sidereal sign, and not at its end.
_SAME, _DIFFERENT = "the tropical sign is the same", "the tropical sign is the next"
_WORDINGS = (
    "In the Lahiri sidereal zodiac, which sign {was} {body}{be} in at {time} UTC on {date}?",
    "Using the sidereal zodiac with the Lahiri ayanamsa, what {was} the sign of {body}{be} on {date} at {time} UTC?",
    "At {time} UTC on {date}, which sign of the Lahiri sidereal zodiac {was} {body}{be} in?",
    "I use the sidereal zodiac, with the Lahiri ayanamsa. In which sign {was} {body}{be} on {date}, at {time} UTC?",
)

# An ingress, and how many arcminutes past its boundary (or, if negative, short of it).
_Candidate = tuple[Ingress, int]


def _groups(setting: Setting) -> Iterator[Group]:
    sidereal = setting._replace(sky=setting.sky.sidereal)
    for body in Body:
        if setting.close_calls:
            yield from _groups_near_boundaries(sidereal, body)
        else:
            yield from minute_groups(sidereal, body, partial(ask, sidereal, body))


def _sign_above(ingress: Ingress) -> Sign:
    """The sign that starts at the boundary crossed."""
    return ingress.leaves if ingress.retrograde else ingress.sign


def _groups_near_boundaries(setting: Setting, body: Body) -> Iterator[Group]:
    crossings: dict[Sign, list[Ingress]] = defaultdict(list)
    for ingress in within(setting.sky.ingresses(body), setting.years):
        crossings[_sign_above(ingress)].append(ingress)
    for index, above in enumerate(SIGNS):
        sides = (
            (above, _SAME, range(1, NEAR_BOUNDARY_ARCMIN)),
            (SIGNS[index - 1], _DIFFERENT, range(1 - NEAR_BOUNDARY_ARCMIN, 0)),
        )
        for sign, tropical, arcminutes in sides:
            labels = {"body": body, "tropical": tropical, "sign": sign}
            yield Group(labels, Pairs(crossings[above], arcminutes), _when, partial(_ask_near, setting))


def _when(candidate: _Candidate) -> datetime:
    return candidate[0].at


def _ask_near(setting: Setting, candidate: _Candidate) -> Outcome:
    ingress, arcminutes = candidate
    days = arcminutes / 60 / ingress.speed
    if abs(days) > 365:
        return None
    instant = (ingress.at + days * DAY).replace(second=0, microsecond=0)
    # The speed is that at the ingress, so a planet near a station ends up somewhere else.
    longitude = longitude_at(ingress.body, instant, Zodiac.SIDEREAL)
    boundary = _sign_above(ingress).first_degree
    past = ((longitude - boundary) * (1 if arcminutes > 0 else -1)) % 360.0
    if past > NEAR_BOUNDARY_ARCMIN / 60 or not setting.years.holds(instant):
        return None
    return _question(setting, ingress.body, instant, longitude)


def ask(setting: Setting, body: Body, instant: datetime) -> Question | Drop:
    return _question(setting, body, instant, longitude_at(body, instant, Zodiac.SIDEREAL))


def _question(setting: Setting, body: Body, instant: datetime, longitude: float) -> Question | Drop:
    margin = MOON_MARGIN_ARCSEC if body is Body.MOON else MARGIN_ARCSEC
    if arcsec_from_boundary(longitude) <= margin * widening(instant.year):
        return Drop.NEAR_BOUNDARY
    words = {"body": body.in_prose, "time": f"{instant:%H:%M}", "date": date_in_prose(instant)}
    tense = {"was": setting.tense(instant, "was", "will"), "be": setting.tense(instant, "", " be")}
    facts = {"body": body, "instant": instant, **degree_facts(longitude)}
    return Question([each.format(**words, **tense) for each in _WORDINGS], sign_of(longitude).in_prose, facts)


FAMILY = Family(
    id="sidereal-sign",
    prefix="ss",
    answer=AnswerKind.SIGN,
    description="The sign that a body is in at a UTC minute, in the Lahiri sidereal zodiac.",
    subject=("body", "instant"),
    balance=(
        Spread("body", evenly(list(Body))),
        Spread("tropical", evenly([_SAME, _DIFFERENT]), within="body"),
        Spread("sign", evenly(SIGNS)),
        Spread("sign", within="body"),
    ),
    groups=_groups,
)
