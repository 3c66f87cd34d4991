"""On what date does a phase of the Moon fall, in a named month?"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from skyfacts.base.times import DAY
from skyfacts.base.zodiac import PHASES
from skyfacts.formats.facts import LunationDate
from skyfacts.formats.sets import Entry
from skyfacts.kinds.exact import DATE
from skyfacts.questions.balance import Spread, evenly
from skyfacts.questions.claims import Expectation, each_date
from skyfacts.questions.family import Family, Group, Question, Setting
from skyfacts.questions.margins import AnyZoneMargins, Drop
from skyfacts.questions.solver import Solver
from skyfacts.questions.windows import Period, dates_holding
from skyfacts.sky.event_types import Lunation, time_of, within


@dataclass(frozen=True)
class LunationDateFamily(Family[LunationDate]):
    margins: AnyZoneMargins

    id = LunationDate.family
    prefix = "lu"
    kind = DATE
    description = "The date of a new, first-quarter, full or last-quarter moon in a named month."
    subject = ("phase", "period")
    balance = (Spread("phase", evenly(PHASES)),)

    def groups(self, setting: Setting) -> Iterator[Group]:
        for phase in PHASES:
            alike = [each for each in within(setting.sky.lunations, setting.years) if each.phase is phase]
            yield Group({"phase": phase}, alike, time_of, partial(self.ask, setting))

    def ask(self, setting: Setting, lunation: Lunation) -> Question | Drop:
        at, phase = lunation
        period = Period.month_of(at)
        alike = (
            each for each in within(setting.sky.lunations, period.widened.padded(DAY)) if each.phase is phase
        )
        if fault := self.margins.event_fault(lunation, alike, period.widened):
            return fault
        words = {"period": period.name, "phase": phase.in_prose, **setting.words_for(period.first)}
        facts = LunationDate(phase=phase, period=period.widened, at=at)
        return Question(words, str(at.date()), facts, dates_holding(at))

    def claims(self, entry: Entry, facts: LunationDate) -> Iterator[Expectation]:
        return each_date({"kind": "phase", "phase": facts.phase}, entry)

    def baseline(self, facts: LunationDate, solver: Solver) -> str:
        return str(solver.lunation(facts.phase, facts.period).date())
