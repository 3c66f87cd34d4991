"""What is a body's longitude at a UTC minute?"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache, partial
from typing import cast

from skyfacts.base.quantities import rung_name
from skyfacts.base.times import Span
from skyfacts.base.zodiac import Body, Sign
from skyfacts.formats.facts import LongitudeAtInstant
from skyfacts.formats.sets import Entry
from skyfacts.kinds.measures import DEGREES
from skyfacts.questions.balance import Spread
from skyfacts.questions.candidates import JoinedRanges, minute_start, minutes_in, stays
from skyfacts.questions.claims import Expectation
from skyfacts.questions.family import Family, Group, Question, Setting, in_batches
from skyfacts.questions.ladder import Ladder, clock_in_prose
from skyfacts.questions.margins import Drop
from skyfacts.questions.solver import Solver


def minutes_by_sign(setting: Setting, body: Body, years: Span) -> dict[Sign, JoinedRanges]:
    return {sign: JoinedRanges(map(minutes_in, spans)) for sign, spans in stays(setting, body, years).items()}


class AtAMinute(Family[LongitudeAtInstant]):
    """What the families share that ask for one longitude."""

    subject = ("body", "instant")

    def finished(self, setting: Setting, questions: Sequence[Question]) -> Sequence[Question]:
        def finish(batch: list[Question]) -> Iterator[Question]:
            asked = [cast(LongitudeAtInstant, question.facts) for question in batch]
            exact = setting.sky.longitudes_at(asked[0].body, [each.instant for each in asked])
            for question, rough, longitude in zip(batch, asked, exact, strict=True):
                facts = type(rough)(body=rough.body, instant=rough.instant, lon=longitude)
                yield question._replace(answer=DEGREES.spell(facts.lon), facts=facts)

        return in_batches(questions, lambda facts: facts.body, finish)

    def claims(self, entry: Entry, facts: LongitudeAtInstant) -> Iterator[Expectation]:
        request = {"body": facts.body, "instant": facts.instant}
        yield Expectation("longitudes", request, entry.answer, "get_sky_positions")

    def baseline(self, facts: LongitudeAtInstant, solver: Solver) -> str:
        return DEGREES.spell(solver.engine.longitude(facts.body, facts.instant))


@dataclass(frozen=True)
class LongitudeFamily(AtAMinute):
    ladder: Ladder

    id = LongitudeAtInstant.family
    prefix = "lo"
    kind = DEGREES
    description = "A body's longitude at a UTC minute."
    tries_per_era = 12
    eras_within = "rung"

    @property
    def spreads(self) -> tuple[Spread, ...]:
        return (
            self.ladder.evenly,
            Spread("body", within="rung"),
            Spread("sign", within="rung"),
            Spread("body"),
        )

    def groups(self, setting: Setting) -> Iterator[Group]:
        for body in Body:
            minutes = cache(partial(minutes_by_sign, setting, body))
            for rung in self.ladder.rungs:
                years = self.ladder.years_for(rung, [body], setting.years, setting.reference)
                if years is None:
                    continue
                for sign, candidates in minutes(years).items():
                    labels = {"rung": rung_name(rung), "body": body, "sign": sign}
                    yield Group(labels, candidates, minute_start, partial(self._ask_in, setting, body, rung))

    def _ask_in(self, setting: Setting, body: Body, rung: float, minute: int) -> Question | Drop:
        return self.ask(setting, body, rung, minute_start(minute))

    def ask(self, setting: Setting, body: Body, rung: float, instant: datetime) -> Question | Drop:
        rough, speed = setting.sky.course(body).at(instant)
        if fault := self.ladder.doubt_fault(rung, [body], instant, speed, setting.reference):
            return fault
        facts = LongitudeAtInstant(body=body, instant=instant, lon=rough)
        clock = clock_in_prose(instant, setting.reference)
        words = setting.words_for(instant) | {
            "body": body.in_prose,
            "tolerance": rung_name(rung),
            "clock": clock,
        }
        return Question(words, DEGREES.spell(facts.lon), facts, rung=rung, tolerance=rung)
