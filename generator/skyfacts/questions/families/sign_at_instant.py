"""Which sign is a body in at a UTC minute?"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from skyfacts.base.zodiac import SIGNS, Body, sign_of
from skyfacts.formats.facts import SignAtInstant
from skyfacts.formats.sets import Entry
from skyfacts.kinds.exact import SIGN
from skyfacts.questions.balance import Spread, evenly
from skyfacts.questions.candidates import minute_groups
from skyfacts.questions.claims import Expectation, each_sign
from skyfacts.questions.family import Family, Group, Question, Setting
from skyfacts.questions.margins import BoundaryMargins, Drop
from skyfacts.questions.solver import Solver


@dataclass(frozen=True)
class SignAtInstantFamily(Family[SignAtInstant]):
    margins: BoundaryMargins

    id = SignAtInstant.family
    prefix = "si"
    kind = SIGN
    description = "The sign that a body is in at a UTC minute."
    subject = ("body", "instant")
    balance = (
        Spread("body", evenly(list(Body))),
        Spread("sign", evenly(SIGNS)),
        Spread("sign", within="body"),
    )

    def groups(self, setting: Setting) -> Iterator[Group]:
        for body in Body:
            yield from minute_groups(setting, body, partial(self.ask, setting, body))

    def ask(self, setting: Setting, body: Body, instant: datetime) -> Question | Drop:
        longitude = setting.sky.longitude_at(body, instant)
        if self.margins.too_near(body, instant, longitude):
            return Drop.NEAR_BOUNDARY
        words = {"body": body.in_prose, **setting.words_for(instant)}
        return Question(words, sign_of(longitude).in_prose, SignAtInstant.of(body, instant, longitude))

    def claims(self, entry: Entry, facts: SignAtInstant) -> Iterator[Expectation]:
        return each_sign({"kind": "sign", "body": facts.body, "instant": facts.instant}, entry.answer)

    def baseline(self, facts: SignAtInstant, solver: Solver) -> str:
        return solver.sign(facts.body, facts.instant)
