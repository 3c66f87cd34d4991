"""When does a body reach a given longitude?"""

from collections.abc import Iterator
from datetime import datetime

from skyfacts.base.times import Span
from skyfacts.base.zodiac import Body
from skyfacts.formats.facts import CrossingTime
from skyfacts.formats.sets import Entry
from skyfacts.kinds.measures import INSTANT
from skyfacts.questions.balance import Spread
from skyfacts.questions.claims import Expectation
from skyfacts.questions.solver import Solver
from skyfacts.questions.timing import Angle, TimingFamily, search_claim


class CrossingTimeFamily(TimingFamily[CrossingTime]):
    id = CrossingTime.family
    prefix = "cr"
    description = "When a body reaches a given longitude, in a named year (for the Moon, a named month)."
    subject = ("body", "lon", "period")

    @property
    def spreads(self) -> tuple[Spread, ...]:
        return (
            self.ladder.evenly,
            Spread("body", within="rung"),
            Spread("part", within="rung"),
            Spread("body"),
        )

    def angles(self) -> Iterator[Angle]:
        return map(Angle, Body)

    def facts(self, angle: Angle, value: float, period: Span, at: datetime) -> CrossingTime:
        return CrossingTime(body=angle.body, lon=value, period=period, at=at)

    def asked_in(self, facts: CrossingTime) -> tuple[Angle, float, Span, datetime]:
        return Angle(facts.body), facts.lon, facts.period, facts.at

    def claims(self, entry: Entry, facts: CrossingTime) -> Iterator[Expectation]:
        yield search_claim(entry, facts.period, {"kind": "crossing", "body": facts.body, "lon": facts.lon})

    def baseline(self, facts: CrossingTime, solver: Solver) -> str:
        return INSTANT.spell(solver.passage(facts.body, None, facts.lon, facts.period).timestamp())
