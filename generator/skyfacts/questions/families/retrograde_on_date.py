"""Is a planet retrograde on a date?"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from skyfacts.base.zodiac import PLANETS, Body
from skyfacts.formats.checker import Answer
from skyfacts.formats.facts import RetrogradeOnDate
from skyfacts.formats.sets import Entry
from skyfacts.kinds.exact import DEPENDS, NO, YES, YES_NO_DEPENDS
from skyfacts.questions.balance import Spread, evenly
from skyfacts.questions.candidates import (
    JoinedRanges,
    date_start,
    dated_window,
    dates_touched_by,
    dates_wholly_in,
    spans_between,
)
from skyfacts.questions.claims import Expectation
from skyfacts.questions.family import Family, Group, Question, Setting
from skyfacts.questions.margins import AnyZoneMargins, Drop
from skyfacts.questions.solver import Solver
from skyfacts.sky.event_types import turns, within

_VERDICTS: dict[str, Answer] = {YES: "true", NO: "false", DEPENDS: "depends"}


def _answer(*, retrograde_at_start: bool, changes: bool) -> str:
    if changes:
        return DEPENDS
    return YES if retrograde_at_start else NO


@dataclass(frozen=True)
class RetrogradeOnDateFamily(Family[RetrogradeOnDate]):
    margins: AnyZoneMargins

    id = RetrogradeOnDate.family
    prefix = "rd"
    kind = YES_NO_DEPENDS
    description = "Whether a planet is retrograde on a date, or DEPENDS if it turns on that date somewhere."
    subject = ("body", "date")
    balance = (
        Spread("answer", evenly([YES, NO, DEPENDS])),
        Spread("body", evenly(PLANETS), within="answer"),
        Spread("body"),
    )

    def groups(self, setting: Setting) -> Iterator[Group]:
        sky = setting.sky
        for body in PLANETS:
            ask = partial(self.ask, setting, body)
            turning = dates_touched_by(sky.stations(body), setting.years)
            yield Group({"body": body, "answer": DEPENDS}, turning, date_start, ask)
            spells = list(spans_between(sky.stations(body), sky.span))
            for answer, retrograde in ((YES, True), (NO, False)):
                matching = (spell for spell in spells if sky.retrograde_before(body, spell.end) == retrograde)
                dates = JoinedRanges(dates_wholly_in(spell, setting.years) for spell in matching)
                yield Group({"body": body, "answer": answer}, dates, date_start, ask)

    def ask(self, setting: Setting, body: Body, ordinal: int) -> Question | Drop:
        sky = setting.sky
        day, window = dated_window(ordinal)
        if fault := self.margins.window_fault(sky.ingresses(body), sky.stations(body), window):
            return fault
        at_start = sky.retrograde_before(body, window.start)
        stations = turns(within(sky.stations(body), window))
        facts = RetrogradeOnDate(
            body=body, date=day, window=window, retrograde_at_start=at_start, stations=stations
        )
        answer = _answer(retrograde_at_start=at_start, changes=bool(stations))
        return Question({"body": body, **setting.words_for(day)}, answer, facts)

    def claims(self, entry: Entry, facts: RetrogradeOnDate) -> Iterator[Expectation]:
        request = {"kind": "retrograde", "body": facts.body, "date": facts.date}
        yield Expectation("retrogrades", request, _VERDICTS[entry.answer])

    def baseline(self, facts: RetrogradeOnDate, solver: Solver) -> str:
        first, last = (solver.is_retrograde(facts.body, edge) for edge in facts.window)
        return _answer(retrograde_at_start=first, changes=first != last)
