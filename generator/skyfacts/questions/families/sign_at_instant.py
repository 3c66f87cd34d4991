"""Which sign is a body in at a UTC minute?"""

from collections.abc import Iterator
from datetime import datetime
from functools import partial

from skyfacts.questions import margins
from skyfacts.questions.balance import Spread, evenly
from skyfacts.questions.candidates import minute_groups
from skyfacts.questions.family import AnswerKind, Family, Group, Question, Setting
from skyfacts.sky.encoding import placement
from skyfacts.sky.positions import longitude_at
from skyfacts.times import date_in_prose
from skyfacts.zodiac import SIGNS, Body, sign_of


def _groups(setting: Setting) -> Iterator[Group]:
    for body in Body:
        yield from minute_groups(setting, body, partial(ask, setting, body))


def ask(setting: Setting, body: Body, instant: datetime) -> Question | margins.Drop:
    longitude = longitude_at(body, instant)
    if margins.near_boundary(body, instant, longitude):
        return margins.Drop.NEAR_BOUNDARY
    verb = setting.tense(instant, f"was {body.in_prose}", f"will {body.in_prose} be")
    wording = (
        f"In the tropical zodiac, which sign {verb} in at {instant:%H:%M} UTC on {date_in_prose(instant)}?"
    )
    return Question([wording], sign_of(longitude).in_prose, placement(body, instant, longitude))


FAMILY = Family(
    id="sign-at-instant",
    prefix="si",
    answer=AnswerKind.SIGN,
    description="The sign that a body is in at a UTC minute.",
    subject=("body", "instant"),
    balance=(
        Spread("body", evenly(list(Body))),
        Spread("sign", evenly(SIGNS)),
        Spread("sign", within="body"),
    ),
    groups=_groups,
)
