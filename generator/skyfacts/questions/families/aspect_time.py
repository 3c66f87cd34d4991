"""When is one body's longitude minus another's a given angle?"""

from collections.abc import Iterator
from datetime import datetime
from itertools import permutations

from skyfacts.base.times import Span
from skyfacts.base.zodiac import Body
from skyfacts.formats.facts import AspectTime
from skyfacts.formats.sets import Entry
from skyfacts.kinds.measures import INSTANT
from skyfacts.questions.balance import Spread
from skyfacts.questions.claims import Expectation
from skyfacts.questions.solver import Solver
from skyfacts.questions.timing import Angle, TimingFamily, search_claim


class AspectTimeFamily(TimingFamily[AspectTime]):
    id = AspectTime.family
    prefix = "ap"
    description = (
        "When one body's longitude minus another's is a given angle, "
        "in a named year (with the Moon, a named month)."
    )
    subject = ("body", "other", "angle", "period")

    @property
    def spreads(self) -> tuple[Spread, ...]:
        return self.ladder.evenly, *(Spread(axis, within="rung") for axis in ("body", "other", "part"))

    def angles(self) -> Iterator[Angle]:
        return (Angle(*pair) for pair in permutations(Body, 2))

    def facts(self, angle: Angle, value: float, period: Span, at: datetime) -> AspectTime:
        body, other = angle.bodies
        return AspectTime(body=body, other=other, angle=value, period=period, at=at)

    def asked_in(self, facts: AspectTime) -> tuple[Angle, float, Span, datetime]:
        return Angle(facts.body, facts.other), facts.angle, facts.period, facts.at

    def claims(self, entry: Entry, facts: AspectTime) -> Iterator[Expectation]:
        search = {"kind": "aspect", "body": facts.body, "other": facts.other, "angle": facts.angle}
        yield search_claim(entry, facts.period, search)

    def baseline(self, facts: AspectTime, solver: Solver) -> str:
        return INSTANT.spell(solver.passage(facts.body, facts.other, facts.angle, facts.period).timestamp())
