"""What is a body's longitude at a UTC minute, and how far off might that be?"""

import csv
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cache, lru_cache, partial
from pathlib import Path
from statistics import quantiles

from skyfacts.base.times import Span, utc_midnight
from skyfacts.base.zodiac import PLANETS, Body, angle_between
from skyfacts.engines import Engine, EngineError, UnsupportedError
from skyfacts.formats.facts import EstimatedLongitude, LongitudeAtInstant
from skyfacts.kinds.estimate import ESTIMATE, Estimate
from skyfacts.kinds.measures import DEGREES
from skyfacts.questions.balance import Spread, evenly
from skyfacts.questions.candidates import minute_start
from skyfacts.questions.families.longitude import AtAMinute, minutes_by_sign
from skyfacts.questions.family import Group, Question, Setting
from skyfacts.questions.margins import Drop
from skyfacts.questions.solver import Solver
from skyfacts.sky.time_data import UTC_BEGINS

# A separate draw by this family's rules, which `maintenance.practice_draw` makes. It is stored because
# `skyfacts score` needs it for a baseline, and must start without the ephemeris.
PRACTICE = Path(__file__).with_name("estimate-practice.csv")
# With fewer, an 80th percentile would lie beyond the largest.
_FEWEST_ERRORS = 4


@cache
def _practice() -> list[tuple[str, datetime, float]]:
    _, *rows = csv.reader(PRACTICE.read_text().splitlines())
    return [(body, datetime.fromisoformat(instant), float(longitude)) for body, instant, longitude in rows]


@lru_cache(maxsize=100)
def _practice_errors(engine: Engine, body: Body) -> list[float]:
    """Return an engine's errors on the practice questions that it can answer. Its years may be fewer than ours."""
    errors = []
    for name, instant, truth in _practice():
        if name == body:
            with suppress(UnsupportedError, EngineError):
                errors.append(abs(angle_between(engine.longitude(body, instant), truth)))
    return errors


def honest_bar(engine: Engine, body: Body) -> float:
    """Return the 80th percentile of an engine's errors for a body, on questions that are in no set.

    Where it can answer too few of those, its errors for all bodies stand in.
    """
    errors = _practice_errors(engine, body)
    if len(errors) < _FEWEST_ERRORS:
        errors = [error for each in Body for error in _practice_errors(engine, each)]
    if len(errors) < _FEWEST_ERRORS:
        raise UnsupportedError("it answers too few of the practice questions that its error bars are set by")
    return quantiles(errors, n=5)[-1]


@dataclass(frozen=True)
class EstimateFamily(AtAMinute):
    # Nearer to the Sun than this, in longitude, programs differ on how its gravity bends a planet's light.
    least_degrees_from_sun: float

    id = EstimatedLongitude.family
    prefix = "es"
    kind = ESTIMATE
    description = "A body's longitude at a UTC minute, with an error bar."
    balance = (Spread("body", evenly(list(Body))), Spread("sign", within="body"), Spread("sign"))
    eras_within = "body"

    def groups(self, setting: Setting) -> Iterator[Group]:
        # Only while UTC is on record is the clock sure enough for the finest bar.
        years = Span(
            max(setting.years.start, UTC_BEGINS), min(setting.years.end, utc_midnight(setting.reference))
        )
        if years.end <= years.start:
            return
        for body in Body:
            for sign, minutes in minutes_by_sign(setting, body, years).items():
                yield Group(
                    {"body": body, "sign": sign}, minutes, minute_start, partial(self._ask, setting, body)
                )

    def _ask(self, setting: Setting, body: Body, minute: int) -> Question | Drop:
        instant = minute_start(minute)
        rough, _ = setting.sky.course(body).at(instant)
        sun, _ = setting.sky.course(Body.SUN).at(instant)
        if body in PLANETS and abs(angle_between(rough, sun)) < self.least_degrees_from_sun:
            return Drop.NEAR_SUN
        has_moons = body in PLANETS[PLANETS.index(Body.MARS) :]
        point = f" Use the barycentre of {body} and its moons." if has_moons else ""
        words = setting.words_for(instant) | {"body": body.in_prose, "point": point}
        return Question(
            words, DEGREES.spell(rough), EstimatedLongitude(body=body, instant=instant, lon=rough)
        )

    def baseline(self, facts: LongitudeAtInstant, solver: Solver) -> str:
        longitude = solver.engine.longitude(facts.body, facts.instant)
        return str(Estimate(longitude, honest_bar(solver.engine, facts.body)))
