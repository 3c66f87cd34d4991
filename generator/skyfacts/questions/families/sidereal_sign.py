"""Which sign of the Lahiri sidereal zodiac is a body in at a UTC minute?"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from skyfacts.base.times import DAY
from skyfacts.base.zodiac import SIGNS, Body, Sign, sign_of
from skyfacts.formats.facts import SiderealSign
from skyfacts.formats.sets import Entry
from skyfacts.kinds.exact import SIGN
from skyfacts.questions.balance import Spread, evenly
from skyfacts.questions.candidates import Pairs, minute_groups
from skyfacts.questions.claims import Expectation, each_sign
from skyfacts.questions.family import Attempt, Family, Group, Question, Setting
from skyfacts.questions.margins import BoundaryMargins, Drop
from skyfacts.questions.solver import Solver
from skyfacts.sky.event_types import Ingress, within

# The zodiacs are about 24° apart, so they agree just inside the start of a sidereal sign, and not at its end.
_SAME = "the tropical sign is the same"
_DIFFERENT = "the tropical sign is the next"
# An ingress, and how many arcminutes past its boundary (or, if negative, short of it).
_Candidate = tuple[Ingress, int]


def _sign_above(ingress: Ingress) -> Sign:
    """The sign that starts at the boundary crossed."""
    return ingress.leaves if ingress.retrograde else ingress.sign


@dataclass(frozen=True)
class SiderealSignFamily(Family[SiderealSign]):
    margins: BoundaryMargins
    near_arcmin: int

    id = SiderealSign.family
    prefix = "ss"
    kind = SIGN
    description = "The sign that a body is in at a UTC minute, in the Lahiri sidereal zodiac."
    subject = ("body", "instant")
    balance = (
        Spread("body", evenly(list(Body))),
        Spread("tropical", evenly([_SAME, _DIFFERENT]), within="body"),
        Spread("sign", evenly(SIGNS)),
        Spread("sign", within="body"),
    )

    def groups(self, setting: Setting) -> Iterator[Group]:
        sidereal = setting._replace(sky=setting.sky.sidereal)
        for body in Body:
            if setting.close_calls:
                yield from self._groups_near_boundaries(sidereal, body)
            else:
                yield from minute_groups(sidereal, body, partial(self.ask, sidereal, body))

    def _groups_near_boundaries(self, setting: Setting, body: Body) -> Iterator[Group]:
        crossings: dict[Sign, list[Ingress]] = defaultdict(list)
        for ingress in within(setting.sky.ingresses(body), setting.years):
            crossings[_sign_above(ingress)].append(ingress)
        ask = partial(self._ask_near, setting)
        past = range(1, self.near_arcmin)
        short = range(1 - self.near_arcmin, 0)
        for index, above in enumerate(SIGNS):
            for sign, tropical, arcminutes in ((above, _SAME, past), (SIGNS[index - 1], _DIFFERENT, short)):
                labels = {"body": body, "tropical": tropical, "sign": sign}
                yield Group(labels, Pairs(crossings[above], arcminutes), lambda each: each[0].at, ask)

    def _ask_near(self, setting: Setting, candidate: _Candidate) -> Attempt:
        ingress, arcminutes = candidate
        days = arcminutes / 60 / ingress.speed
        if abs(days) > 365:
            return None
        instant = (ingress.at + days * DAY).replace(second=0, microsecond=0)
        # The speed is that at the ingress, so a planet near a station ends up somewhere else.
        longitude = setting.sky.longitude_at(ingress.body, instant)
        boundary = _sign_above(ingress).first_degree
        on_the_wanted_side = longitude - boundary if arcminutes > 0 else boundary - longitude
        if on_the_wanted_side % 360.0 > self.near_arcmin / 60 or not setting.years.holds(instant):
            return None
        return self._question(setting, Body(ingress.body), instant, longitude)

    def ask(self, setting: Setting, body: Body, instant: datetime) -> Question | Drop:
        """Ask about a body at an instant. `setting` must have the sidereal sky."""
        return self._question(setting, body, instant, setting.sky.longitude_at(body, instant))

    def _question(self, setting: Setting, body: Body, instant: datetime, longitude: float) -> Question | Drop:
        if self.margins.too_near(body, instant, longitude):
            return Drop.NEAR_BOUNDARY
        facts = SiderealSign(body=body, instant=instant, lon=longitude, sign=sign_of(longitude))
        return Question({"body": body.in_prose, **setting.words_for(instant)}, facts.sign.in_prose, facts)

    def claims(self, entry: Entry, facts: SiderealSign) -> Iterator[Expectation]:
        request = {"kind": "sign", "body": facts.body, "instant": facts.instant, "zodiac": "sidereal"}
        return each_sign(request, entry.answer)

    def baseline(self, facts: SiderealSign, solver: Solver) -> str:
        return sign_of(solver.engine.sidereal_longitude(facts.body, facts.instant)).in_prose
