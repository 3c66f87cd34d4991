"""On what date does a body enter a sign, in a named year or, for the Moon, month?"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from skyfacts.base.zodiac import Body, Sign
from skyfacts.formats.facts import IngressDate
from skyfacts.formats.sets import Entry
from skyfacts.kinds.exact import DATE
from skyfacts.questions.balance import Spread
from skyfacts.questions.claims import Expectation, each_date
from skyfacts.questions.family import Family, Group, Question, Setting
from skyfacts.questions.margins import LONGEST_EVENT_MARGIN, AnyZoneMargins, Drop
from skyfacts.questions.solver import Solver
from skyfacts.questions.windows import Period, dates_holding
from skyfacts.sky.event_types import Ingress, sign_changes, time_of, within

# Neptune and Pluto have only a handful of usable ingresses in 150 years.
_SHARES = {body.value: 2 if body in (Body.NEPTUNE, Body.PLUTO) else 7 for body in Body}


@dataclass(frozen=True)
class IngressDateFamily(Family[IngressDate]):
    margins: AnyZoneMargins

    id = IngressDate.family
    prefix = "in"
    kind = DATE
    description = "The date on which a body enters a sign, in a named year (for the Moon, a named month)."
    subject = ("body", "sign", "period")
    balance = (Spread("body", _SHARES), Spread("sign"), Spread("sign", within="body"))

    def groups(self, setting: Setting) -> Iterator[Group]:
        for body in Body:
            forward = [i for i in within(setting.sky.ingresses(body), setting.years) if not i.retrograde]
            for sign in Sign:
                entries = [ingress for ingress in forward if ingress.sign is sign]
                yield Group({"body": body, "sign": sign}, entries, time_of, partial(self.ask, setting))

    def ask(self, setting: Setting, ingress: Ingress) -> Question | Drop:
        at, body, sign, *_ = ingress
        period = Period.month_of(at) if body is Body.MOON else Period.year_of(at)
        span = period.widened
        nearby = within(setting.sky.ingresses(body), span.padded(LONGEST_EVENT_MARGIN))
        if fault := self.margins.event_fault(ingress, (each for each in nearby if each.sign is sign), span):
            return fault
        if self.margins.near_boundary(within(setting.sky.stations(body), span), sign):
            return Drop.STATION_NEAR_BOUNDARY
        others = sign_changes(other for other in within(nearby, span) if other is not ingress)
        facts = IngressDate(body=Body(body), sign=sign, period=span, at=at, others=others)
        words = {"period": period.name, "body": body.in_prose, "sign": sign.in_prose}
        return Question(words | setting.words_for(period.first), str(at.date()), facts, dates_holding(at))

    def claims(self, entry: Entry, facts: IngressDate) -> Iterator[Expectation]:
        request = {"kind": "ingress", "body": facts.body, "sign": facts.sign}
        yield from each_date(request, entry)
        for other in (each for each in facts.others if each.retrograde):
            for day in dates_holding(other.at):
                yield Expectation(
                    "retrograde entries", {**request, "sign": other.into, "date": day}, "depends"
                )

    def baseline(self, facts: IngressDate, solver: Solver) -> str:
        return str(solver.ingress(facts.body, facts.sign, facts.period).date())
