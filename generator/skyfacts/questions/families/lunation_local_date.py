"""On what date in a named city does a phase of the Moon fall, in a named month?"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from functools import partial

from skyfacts.base.times import DAY
from skyfacts.base.zodiac import PHASES
from skyfacts.formats.facts import LunationLocalDate
from skyfacts.formats.sets import Entry
from skyfacts.kinds.exact import DATE
from skyfacts.questions.balance import Spread, evenly
from skyfacts.questions.cities import City
from skyfacts.questions.claims import Expectation, each_date
from skyfacts.questions.family import Group, Question, Setting
from skyfacts.questions.local import LocalDateFamily, LocalEvent, date_in
from skyfacts.questions.margins import Drop
from skyfacts.questions.solver import Solver
from skyfacts.questions.windows import Period
from skyfacts.sky.event_types import Lunation, within

_BEFORE = "just before midnight"
_AFTER = "just after midnight"
_MINUTES_PER_DAY = 24 * 60
_Candidate = tuple[Lunation, City]


@dataclass(frozen=True)
class LunationLocalDateFamily(LocalDateFamily[LunationLocalDate]):
    near_midnight: timedelta

    id = LunationLocalDate.family
    prefix = "ll"
    kind = DATE
    description = "The date of a new, quarter or full moon in a named city and month."
    subject = ("phase", "at")
    balance = (Spread("side", evenly([_BEFORE, _AFTER])), Spread("phase", evenly(PHASES)))

    def _side_of_midnight(self, lunation: Lunation, city: City) -> str | None:
        local = lunation.at.astimezone(city.zone)
        minute = 60 * local.hour + local.minute
        near = self.near_midnight.total_seconds() / 60
        if minute < near:
            return _AFTER
        if minute >= _MINUTES_PER_DAY - near:
            return _BEFORE
        return None

    def groups(self, setting: Setting) -> Iterator[Group]:
        ask = partial(self.ask, setting)
        for phase in PHASES:
            sides: dict[str, list[_Candidate]] = defaultdict(list)
            for lunation in (n for n in within(setting.sky.lunations, setting.years) if n.phase is phase):
                for city in self.cities.all:
                    side = self._side_of_midnight(lunation, city) if setting.close_calls else "any time"
                    if side:
                        sides[side].append((lunation, city))
            for side in sorted(sides):
                yield Group({"phase": phase, "side": side}, sides[side], lambda each: each[0].at, ask)

    def ask(self, setting: Setting, candidate: _Candidate) -> Question | Drop:
        (at, phase), city = candidate
        event = LocalEvent(at, city, Period.month_of(at.astimezone(city.zone)))
        nearby = within(setting.sky.lunations, event.span.padded(DAY))
        if fault := self.fault(setting, event, (each.at for each in nearby if each.phase is phase)):
            return fault
        words = {"month": event.period.name, "phase": phase.in_prose, "city": city.name}
        return Question(words, event.answer, LunationLocalDate(phase=phase, **event.facts))

    def claims(self, entry: Entry, facts: LunationLocalDate) -> Iterator[Expectation]:
        return each_date({"kind": "phase", "phase": facts.phase, "zone": facts.place.zone}, entry, "true")

    def baseline(self, facts: LunationLocalDate, solver: Solver) -> str:
        return date_in(facts.place, solver.lunation(facts.phase, facts.period))
