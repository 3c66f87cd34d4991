"""Answering questions without the key: plain searches on top of any engine's longitudes."""

from collections.abc import Callable
from datetime import datetime, timedelta
from itertools import pairwise

from skyfacts.base.times import DAY, Span
from skyfacts.base.zodiac import Body, Direction, Phase, Sign, angle_between, sign_of
from skyfacts.engines import Engine, thumb_rules
from skyfacts.engines.formulas import SunSignDates

# Short enough for the Moon not to pass half the zodiac, and for a planet's path to be nearly straight.
_SCAN_STEP = 4 * DAY
_SECOND, _HALF_A_DAY = timedelta(seconds=1), DAY / 2
_MOST_ROUNDS = 12


def _scan_times(period: Span) -> list[datetime]:
    steps = range((period.end - period.start) // _SCAN_STEP + 1)
    return list(dict.fromkeys([*(period.start + step * _SCAN_STEP for step in steps), period.end]))


class Solver:
    """`rough_engine` finds an event roughly, for an engine that is too slow to scan a year with."""

    def __init__(self, engine: Engine, rough_engine: Engine | None = None) -> None:
        self.engine = engine
        self._rough = Solver(rough_engine) if rough_engine else self

    def sign(self, body: Body, instant: datetime) -> str:
        return sign_of(self.engine.longitude(body, instant)).in_prose

    def _speed(self, body: Body, instant: datetime, half_step: timedelta) -> float:
        return angle_between(*(self.engine.longitude(body, instant + side * half_step) for side in (1, -1)))

    def is_retrograde(self, body: Body, instant: datetime) -> bool:
        return self._speed(body, instant, _HALF_A_DAY / 4) < 0

    def _gap(self, body: Body, other: Body | None, value: float, at: datetime) -> float:
        behind = self.engine.longitude(other, at) if other else 0.0
        return angle_between(self.engine.longitude(body, at) - behind, value)

    def _rough_passage(
        self, body: Body, other: Body | None, value: float, period: Span, *, forward: bool
    ) -> datetime:
        """Return the first crossing in the period, or else the nearest approach."""
        gaps: dict[datetime, float] = {}
        for early, late in pairwise(_scan_times(period)):
            short = gaps[early] if gaps else gaps.setdefault(early, self._gap(body, other, value, early))
            past = gaps[late] = self._gap(body, other, value, late)
            if abs(past - short) < 180 and (short <= 0 < past or (past < 0 <= short and not forward)):
                return early + (late - early) * (short / (short - past))
        return min(gaps, key=lambda at: abs(gaps[at]))

    def passage(
        self, body: Body, other: Body | None, value: float, period: Span, *, forward: bool = False
    ) -> datetime:
        near = self._rough._rough_passage(body, other, value, period, forward=forward)
        return _root(lambda at: self._gap(body, other, value, at), near, period)

    def ingress(self, body: Body, sign: Sign, period: Span) -> datetime:
        return self.passage(body, None, sign.first_degree, period, forward=True)

    def lunation(self, phase: Phase, period: Span) -> datetime:
        return self.passage(Body.MOON, Body.SUN, phase.elongation, period)

    def station(self, body: Body, direction: Direction, period: Span) -> datetime:
        """Search near where the rough speed changes sign the right way, or else is least."""
        wanted = 1 if direction is Direction.DIRECT else -1
        speeds = {at: wanted * self._rough._speed(body, at, _HALF_A_DAY) for at in _scan_times(period)}
        turns = (early for early, late in pairwise(speeds) if speeds[early] <= 0 < speeds[late])
        near = next(turns, None) or min(speeds, key=lambda at: abs(speeds[at]))
        return _root(lambda at: self._speed(body, at, _HALF_A_DAY), near, period)


def _root(gap: Callable[[datetime], float], near: datetime, period: Span) -> datetime:
    """Refine by secants. If they lead out of the period, the engine has no such event there, so guess `near`."""
    (a, at_a), (b, at_b) = ((at, gap(at)) for at in (near, near + _HALF_A_DAY / 4))
    for _ in range(_MOST_ROUNDS):
        days = at_b / (at_a - at_b) * ((b - a) / DAY) if at_a != at_b else 0.0
        if abs(days) > 366 or not period.holds(better := b + days * DAY):
            return near
        if abs(better - b) < _SECOND / 2:
            return better
        (a, at_a), (b, at_b) = (b, at_b), (better, gap(better))
    return b


class _Almanac(Solver):
    """The baseline that does no searching where a rule of thumb gives the answer."""

    def is_retrograde(self, body: Body, instant: datetime) -> bool:
        return thumb_rules.is_retrograde(body, instant)

    def passage(
        self, body: Body, other: Body | None, value: float, period: Span, *, forward: bool = False
    ) -> datetime:
        return self._rough_passage(body, other, value, period, forward=forward)

    def lunation(self, phase: Phase, period: Span) -> datetime:
        return thumb_rules.lunation_near(phase, period.middle)

    def station(self, body: Body, direction: Direction, period: Span) -> datetime:
        return thumb_rules.station_near(body, direction, period.middle)


ALMANAC = _Almanac(SunSignDates())
