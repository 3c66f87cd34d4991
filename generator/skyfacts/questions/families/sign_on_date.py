"""Which sign is a body in on a date?"""

from collections.abc import Iterator
from functools import partial

from skyfacts.questions import margins
from skyfacts.questions.balance import Spread, evenly
from skyfacts.questions.candidates import (
    Runs,
    date_start,
    dated_window,
    dates_touched_by,
    dates_wholly_in,
    stays,
)
from skyfacts.questions.family import DEPENDS, AnswerKind, Family, Group, Question, Setting
from skyfacts.sky.events import within
from skyfacts.times import date_in_prose
from skyfacts.zodiac import SIGNS, Body

_ONE_SIGN = "one sign"


def _groups(setting: Setting) -> Iterator[Group]:
    for body in Body:
        ask_date = partial(ask, setting, body)
        changing = dates_touched_by(setting.sky.ingresses(body), setting.years)
        yield Group({"body": body, "answer": DEPENDS}, changing, date_start, ask_date)
        for sign, spans in stays(setting, body, setting.sky.span).items():
            dates = Runs(dates_wholly_in(span, setting.years) for span in spans)
            yield Group({"body": body, "answer": _ONE_SIGN, "sign": sign}, dates, date_start, ask_date)


def ask(setting: Setting, body: Body, ordinal: int) -> Question | margins.Drop:
    day, window = dated_window(ordinal)
    if fault := margins.window_fault(setting.sky, body, window):
        return fault
    at_start = setting.sky.sign_before(body, window.start)
    changes = within(setting.sky.ingresses(body), window)
    if not changes and margins.stations_near_boundary(setting.sky, body, at_start, window):
        return margins.Drop.STATION_NEAR_BOUNDARY
    verb = setting.tense(day, f"was {body.in_prose}", f"will {body.in_prose} be")
    wording = f"In the tropical zodiac, which sign {verb} in on {date_in_prose(day)}?"
    facts = {"body": body, "date": day, "window": window, "atStart": at_start, "changes": changes}
    return Question([wording], DEPENDS if changes else at_start.in_prose, facts)


FAMILY = Family(
    id="sign-on-date",
    prefix="sd",
    answer=AnswerKind.SIGN_OR_DEPENDS,
    description="The sign that a body is in on a date, or DEPENDS if it changes sign on that date somewhere.",
    subject=("body", "date"),
    balance=(
        Spread("body", evenly(list(Body))),
        Spread("answer", {_ONE_SIGN: 2, DEPENDS: 1}, within="body"),
        Spread("sign", evenly(SIGNS)),
        Spread("sign", within="body"),
    ),
    groups=_groups,
)
