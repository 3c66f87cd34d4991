"""Which sign is a body in at a clock time in a named city?"""

from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import partial

from skyfacts.questions.balance import Spread, evenly
from skyfacts.questions.candidates import Pairs, Runs, minute_start, minutes_in, stays
from skyfacts.questions.cities import City, cities
from skyfacts.questions.family import AnswerKind, Family, Group, Outcome, Question, Setting
from skyfacts.questions.local import LocalTime
from skyfacts.questions.margins import Drop
from skyfacts.sky.encoding import degree_facts
from skyfacts.sky.positions import longitude_at
from skyfacts.times import Span
from skyfacts.zodiac import SIGNS, Body, arcsec_from_boundary, sign_of

MARGIN_ARCSEC = 120.0
NEAR_INGRESS = timedelta(hours=3)
# Only bodies that cross the margin well within that time.
_BODY_SHARES: dict[str, int] = {Body.MOON: 14, Body.SUN: 2, Body.MERCURY: 2, Body.VENUS: 1, Body.MARS: 1}
_CLOCK_MATTERS, _CLOCK_FORGIVES = "a misread clock gives another sign", "a misread clock gives the same sign"
_WORDINGS = (
    "In the tropical zodiac, which sign was {body} in at {time} local time on {date} in {city}?",
    "Someone was born in {city}, at {time} local time on {date}. Which sign of the tropical zodiac was {body} in?",
    "When the clocks in {city}, read {time} on {date}, which sign was {body} in, using the tropical zodiac?",
    "It was {time} local time on {date} in {city}. What was the sign of {body} in the tropical zodiac?",
)


def _ends_of(stay: Span, whole: Span) -> list[Span]:
    """The parts of `stay` that are near an ingress. An end of the `whole` range is none."""
    ends = (
        (stay.start, Span(stay.start, min(stay.start + NEAR_INGRESS, stay.middle))),
        (stay.end, Span(max(stay.end - NEAR_INGRESS, stay.middle), stay.end)),
    )
    return [part for edge, part in ends if edge not in whole]


def _groups(setting: Setting) -> Iterator[Group]:
    for body in map(Body, _BODY_SHARES):
        for sign, spans in stays(setting, body, setting.years).items():
            near = [part for stay in spans for part in _ends_of(stay, setting.years)]
            candidates = Pairs(Runs(map(minutes_in, near if setting.close_calls else spans)), cities())
            for clock in (_CLOCK_MATTERS, _CLOCK_FORGIVES) if setting.close_calls else ("",):
                labels = {"body": body, "clock": clock, "sign": sign}
                yield Group(labels, candidates, _when, partial(_ask_if_wanted, setting, body, clock))


def _when(candidate: tuple[int, City]) -> datetime:
    return minute_start(candidate[0])


def _ask_if_wanted(setting: Setting, body: Body, clock: str, candidate: tuple[int, City]) -> Outcome:
    instant, city = _when(candidate), candidate[1]
    local = instant.astimezone(city.zone)
    # Read as UTC, and read without summer time.
    shifts = (timedelta(), local.utcoffset() or timedelta(), local.dst() or timedelta())
    matters = len({setting.sky.sign_before(body, instant + shift) for shift in shifts}) > 1
    return None if clock and matters != (clock == _CLOCK_MATTERS) else ask(body, instant, city)


def ask(body: Body, instant: datetime, city: City) -> Question | Drop:
    local = LocalTime.at(instant, city)
    if isinstance(local, Drop):
        return local
    longitude = longitude_at(body, instant)
    if arcsec_from_boundary(longitude) <= MARGIN_ARCSEC:
        return Drop.NEAR_BOUNDARY
    facts = {"body": body, **local.facts, **degree_facts(longitude)}
    wordings = [wording.format(body=body.in_prose, **local.words) for wording in _WORDINGS]
    return Question(wordings, sign_of(longitude).in_prose, facts)


FAMILY = Family(
    id="sign-at-local-time",
    prefix="sl",
    answer=AnswerKind.SIGN,
    description="The sign that a body, mostly the Moon, is in at a clock time in a named city.",
    subject=("body", "place", "local"),
    balance=(
        Spread("clock", evenly([_CLOCK_MATTERS, _CLOCK_FORGIVES])),
        Spread("body", _BODY_SHARES),
        Spread("sign", evenly(SIGNS)),
    ),
    groups=_groups,
    names_zones=True,
)
