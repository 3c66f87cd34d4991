"""Which sign is a body in on a date?"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from skyfacts.base.zodiac import SIGNS, Body
from skyfacts.formats.facts import SignOnDate
from skyfacts.formats.sets import Entry
from skyfacts.kinds.exact import DEPENDS, SIGN_OR_DEPENDS
from skyfacts.questions.balance import Spread, evenly
from skyfacts.questions.candidates import (
    JoinedRanges,
    date_start,
    dated_window,
    dates_touched_by,
    dates_wholly_in,
    stays,
)
from skyfacts.questions.claims import Expectation, each_sign
from skyfacts.questions.family import Family, Group, Question, Setting
from skyfacts.questions.margins import AnyZoneMargins, Drop
from skyfacts.questions.solver import Solver
from skyfacts.sky.event_types import sign_changes, within

_ONE_SIGN = "one sign"


@dataclass(frozen=True)
class SignOnDateFamily(Family[SignOnDate]):
    margins: AnyZoneMargins

    id = SignOnDate.family
    prefix = "sd"
    kind = SIGN_OR_DEPENDS
    description = (
        "The sign that a body is in on a date, or DEPENDS if it changes sign on that date somewhere."
    )
    subject = ("body", "date")
    balance = (
        Spread("body", evenly(list(Body))),
        Spread("answer", {_ONE_SIGN: 2, DEPENDS: 1}, within="body"),
        Spread("sign", evenly(SIGNS)),
        Spread("sign", within="body"),
    )

    def groups(self, setting: Setting) -> Iterator[Group]:
        for body in Body:
            ask = partial(self.ask, setting, body)
            changing = dates_touched_by(setting.sky.ingresses(body), setting.years)
            yield Group({"body": body, "answer": DEPENDS}, changing, date_start, ask)
            for sign, spans in stays(setting, body, setting.sky.span).items():
                dates = JoinedRanges(dates_wholly_in(span, setting.years) for span in spans)
                yield Group({"body": body, "answer": _ONE_SIGN, "sign": sign}, dates, date_start, ask)

    def ask(self, setting: Setting, body: Body, ordinal: int) -> Question | Drop:
        day, window = dated_window(ordinal)
        ingresses = setting.sky.ingresses(body)
        stations = setting.sky.stations(body)
        if fault := self.margins.window_fault(ingresses, stations, window):
            return fault
        at_start = setting.sky.sign_before(body, window.start)
        changes = sign_changes(within(ingresses, window))
        if not changes and self.margins.near_boundary(within(stations, window), at_start):
            return Drop.STATION_NEAR_BOUNDARY
        facts = SignOnDate(body=body, date=day, window=window, at_start=at_start, changes=changes)
        words = {"body": body.in_prose, **setting.words_for(day)}
        return Question(words, DEPENDS if changes else at_start.in_prose, facts)

    def claims(self, entry: Entry, facts: SignOnDate) -> Iterator[Expectation]:
        request = {"kind": "sign", "body": facts.body, "date": facts.date}
        if entry.answer == DEPENDS:
            return each_sign(request, facts.at_start, *(change.into for change in facts.changes))
        return each_sign(request, entry.answer)

    def baseline(self, facts: SignOnDate, solver: Solver) -> str:
        first, last = (solver.sign(facts.body, edge) for edge in facts.window)
        return first if first == last else DEPENDS
