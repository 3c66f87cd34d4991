"""What is the ascendant's longitude at a clock time in a named city?"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from skyfacts.base.quantities import rung_name
from skyfacts.base.zodiac import SIGN_DEGREES, Body, Sign
from skyfacts.formats.facts import AscendantAtLocalTime
from skyfacts.formats.sets import Entry
from skyfacts.kinds.measures import DEGREES
from skyfacts.questions.balance import Spread
from skyfacts.questions.candidates import Pairs, date_start
from skyfacts.questions.cities import Cities, City
from skyfacts.questions.claims import Expectation
from skyfacts.questions.family import Attempt, Family, Group, Question, Setting
from skyfacts.questions.ladder import Ladder
from skyfacts.questions.local import LocalTime, instant_in
from skyfacts.questions.margins import Drop
from skyfacts.questions.solver import Solver

# The time in which a sign rises is cut into this many candidates.
_STEPS = 60
# Turning the Earth by this many degrees gives the ascendant's speed.
_NUDGE = 0.01
# A day, a city, and a step.
_Candidate = tuple[int, tuple[City, int]]


def _when(candidate: _Candidate) -> datetime:
    day, _ = candidate
    return date_start(day)


@dataclass(frozen=True)
class AscendantFamily(Family[AscendantAtLocalTime]):
    ladder: Ladder
    cities: Cities

    id = AscendantAtLocalTime.family
    prefix = "as"
    kind = DEGREES
    description = "The ascendant's longitude at a clock time in a named city."
    subject = ("place", "local")
    names_zones = True
    tries_per_era = 12
    eras_within = "rung"

    @property
    def spreads(self) -> tuple[Spread, ...]:
        return self.ladder.evenly, Spread("sign", within="rung"), Spread("sign")

    def groups(self, setting: Setting) -> Iterator[Group]:
        days = range(setting.years.start.toordinal(), setting.years.end.toordinal())
        candidates = Pairs(days, Pairs(self.cities.all, range(_STEPS)))
        for rung in self.ladder.rungs:
            for sign in Sign:
                labels = {"rung": rung_name(rung), "sign": sign}
                yield Group(labels, candidates, _when, partial(self._ask_during, setting, rung, sign))

    def _ask_during(self, setting: Setting, rung: float, sign: Sign, candidate: _Candidate) -> Attempt:
        _, (city, step) = candidate
        degree = sign.first_degree + SIGN_DEGREES * (step + 0.5) / _STEPS
        rises = setting.sky.next_rising(degree, _when(candidate), city.latitude, city.longitude)
        instant = rises.replace(second=0, microsecond=0)
        return self.ask(setting, rung, instant, city) if setting.years.holds(instant) else None

    def ask(self, setting: Setting, rung: float, instant: datetime, city: City) -> Question | Drop:
        local = LocalTime.at(instant, city)
        if isinstance(local, Drop):
            return local
        places = [(city.latitude, city.longitude + east) for east in (0.0, _NUDGE)]
        longitude, later = setting.sky.ascendants(instant, places)
        speed = (later - longitude) % 360.0 / _NUDGE * 360.0
        if fault := self.ladder.doubt_fault(rung, [], instant, speed, setting.reference):
            return fault
        facts = AscendantAtLocalTime(**local.facts, lon=longitude)
        words = local.words | {"where": city.coordinates, "tolerance": rung_name(rung)}
        return Question(words, DEGREES.spell(facts.lon), facts, rung=rung, tolerance=rung)

    def claims(self, entry: Entry, facts: AscendantAtLocalTime) -> Iterator[Expectation]:
        place = facts.place.model_dump(exclude={"name"})
        yield Expectation(
            "longitudes", {"body": Body.SUN, "local": facts.local, **place}, entry.answer, "get_sky_positions"
        )

    def baseline(self, facts: AscendantAtLocalTime, solver: Solver) -> str:
        place = facts.place
        return DEGREES.spell(
            solver.engine.ascendant(instant_in(place, facts.local), place.latitude, place.longitude)
        )
