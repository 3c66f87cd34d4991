"""Is a planet retrograde on a date?"""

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
    spans_between,
)
from skyfacts.questions.family import DEPENDS, NO, YES, AnswerKind, Family, Group, Question, Setting
from skyfacts.sky.events import within
from skyfacts.times import date_in_prose
from skyfacts.zodiac import PLANETS, Body


def _groups(setting: Setting) -> Iterator[Group]:
    sky = setting.sky
    for body in PLANETS:
        ask_date = partial(ask, setting, body)
        stations = sky.stations(body)
        yield Group(
            {"body": body, "answer": DEPENDS}, dates_touched_by(stations, setting.years), date_start, ask_date
        )
        spells = list(spans_between(stations, sky.span))
        for answer, retrograde in ((YES, True), (NO, False)):
            matching = (spell for spell in spells if sky.retrograde_before(body, spell.end) == retrograde)
            dates = Runs(dates_wholly_in(spell, setting.years) for spell in matching)
            yield Group({"body": body, "answer": answer}, dates, date_start, ask_date)


def ask(setting: Setting, body: Body, ordinal: int) -> Question | margins.Drop:
    day, window = dated_window(ordinal)
    if fault := margins.window_fault(setting.sky, body, window):
        return fault
    at_start = setting.sky.retrograde_before(body, window.start)
    stations = within(setting.sky.stations(body), window)
    wording = f"{setting.tense(day, f'Was {body}', f'Will {body} be')} retrograde on {date_in_prose(day)}?"
    facts = {"body": body, "date": day, "window": window, "retrogradeAtStart": at_start, "stations": stations}
    return Question([wording], DEPENDS if stations else YES if at_start else NO, facts)


FAMILY = Family(
    id="retrograde-on-date",
    prefix="rd",
    answer=AnswerKind.YES_NO_DEPENDS,
    description="Whether a planet is retrograde on a date, or DEPENDS if it turns on that date somewhere.",
    subject=("body", "date"),
    balance=(
        Spread("answer", evenly([YES, NO, DEPENDS])),
        Spread("body", evenly(PLANETS), within="answer"),
        Spread("body"),
    ),
    groups=_groups,
)
