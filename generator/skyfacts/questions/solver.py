"""Answering questions without the key: plain searches on top of any engine's longitudes."""

from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from functools import lru_cache
from itertools import pairwise

from skyfacts.base.times import DAY, Span
from skyfacts.base.zodiac import Body, Direction, Phase, Sign, angle_between, sign_of
from skyfacts.engines import Engine, thumb_rules
from skyfacts.engines.formulas import MainTerms, SunSignDates

# Short enough for the Moon not to pass half the zodiac, and for a planet's path to be nearly straight.
_SCAN_STEP = 4 * DAY
# How far on each side of a rough answer to look, before scanning the whole period.
_REACHES = (DAY / 8, DAY, _SCAN_STEP)
_SECOND = timedelta(seconds=1)

# An angle or a speed that is zero at the event.
_Gap = Callable[[datetime], float]


def _scan_times(period: Span) -> list[datetime]:
    steps = range((period.end - period.start) // _SCAN_STEP + 1)
    return list(dict.fromkeys([*(period.start + step * _SCAN_STEP for step in steps), period.end]))


def _first_crossing(gap: _Gap, spans: Iterable[tuple[datetime, datetime]], *, forward: bool) -> Span | None:
    for early, late in spans:
        short, past = gap(early), gap(late)
        if abs(past - short) < 180 and (short <= 0 < past or (past < 0 <= short and not forward)):
            return Span(early, late)
    return None


def _interpolated(gap: _Gap, span: Span) -> datetime:
    short, past = map(gap, span)
    return span.start + (span.end - span.start) * (short / (short - past))


def _root(gap: _Gap, span: Span) -> datetime:
    """Narrow the span to a second by the Illinois method. An engine is asked only for whole seconds."""
    ends, values, last_moved = list(span), list(map(gap, span)), None
    while (seconds := (ends[1] - ends[0]) // _SECOND) > 1 and gap(ends[0]):
        at = (
            ends[0] + min(max(round(seconds * values[0] / (values[0] - values[1])), 1), seconds - 1) * _SECOND
        )
        moved = int(gap(at) * values[0] < 0)
        ends[moved], values[moved] = at, gap(at)
        values[1 - moved] /= 2 if moved == last_moved else 1
        last_moved = moved
    return _interpolated(gap, Span(*ends))


def _nearest(gap: _Gap, period: Span) -> datetime:
    return min(_scan_times(period), key=lambda at: abs(gap(at)))


class Solver:
    """`rough_engine` only says where to look first, which spares a slow engine a scan. It never gives an answer."""

    def __init__(self, engine: Engine, rough_engine: Engine | None = None) -> None:
        self.engine, self._rough = engine, Solver(rough_engine) if rough_engine else None
        self._longitude = lru_cache(maxsize=512)(engine.longitude)

    def sign(self, body: Body, instant: datetime) -> str:
        return sign_of(self._longitude(body, instant)).in_prose

    def _speed(self, body: Body, half_step: timedelta, sense: int = 1) -> _Gap:
        """An engine that rounds its figures shows no motion near a station, so there the step is widened."""

        def over(at: datetime, half: timedelta) -> float:
            return angle_between(*(self._longitude(body, at + side * half) for side in (1, -1))) / (
                half / DAY
            )

        return lambda at: sense * next(filter(None, (over(at, half_step * n) for n in (1, 4, 16))), 0.0)

    def is_retrograde(self, body: Body, instant: datetime) -> bool:
        return self._speed(body, DAY / 8)(instant) < 0

    def _gap(self, body: Body, other: Body | None, value: float) -> _Gap:
        return lambda at: angle_between(
            self._longitude(body, at) - (self._longitude(other, at) if other else 0.0), value
        )

    def _turning(self, body: Body, direction: Direction) -> _Gap:
        return self._speed(body, DAY / 4, 1 if direction is Direction.DIRECT else -1)

    def _find(self, gap_of: Callable[["Solver"], _Gap], period: Span, *, forward: bool) -> datetime | None:
        hint = self._rough and self._rough._find(gap_of, period, forward=forward)
        near = [hint.replace(microsecond=0)] if hint else []
        likely = [(max(at - by, period.start), min(at + by, period.end)) for at in near for by in _REACHES]
        span = _first_crossing(gap_of(self), [*likely, *pairwise(_scan_times(period))], forward=forward)
        return _root(gap_of(self), span) if span else None

    def find_passage(
        self, body: Body, other: Body | None, value: float, period: Span, *, forward: bool = False
    ) -> datetime | None:
        """Return when a longitude, or its lead over another, passes a value in the period, if it does."""
        return self._find(lambda solver: solver._gap(body, other, value), period, forward=forward)

    def find_station(self, body: Body, direction: Direction, period: Span) -> datetime | None:
        return self._find(lambda solver: solver._turning(body, direction), period, forward=True)

    def passage(
        self, body: Body, other: Body | None, value: float, period: Span, *, forward: bool = False
    ) -> datetime:
        """A question says that the event happens, so where the engine has none its nearest approach is the guess."""
        found = self.find_passage(body, other, value, period, forward=forward)
        return found or _nearest(self._gap(body, other, value), period)

    def ingress(self, body: Body, sign: Sign, period: Span) -> datetime:
        return self.passage(body, None, sign.first_degree, period, forward=True)

    def lunation(self, phase: Phase, period: Span) -> datetime:
        return self.passage(Body.MOON, Body.SUN, phase.elongation, period)

    def station(self, body: Body, direction: Direction, period: Span) -> datetime:
        return self.find_station(body, direction, period) or _nearest(self._turning(body, direction), period)


def solver_for(engine: Engine) -> Solver:
    """Return a solver for somebody else's engine, which may be slow."""
    return Solver(engine, rough_engine=MainTerms())


class _Almanac(Solver):
    """The baseline that does no searching where a rule of thumb gives the answer."""

    def is_retrograde(self, body: Body, instant: datetime) -> bool:
        return thumb_rules.is_retrograde(body, instant)

    def passage(
        self, body: Body, other: Body | None, value: float, period: Span, *, forward: bool = False
    ) -> datetime:
        gap = self._gap(body, other, value)
        span = _first_crossing(gap, pairwise(_scan_times(period)), forward=forward)
        return _interpolated(gap, span) if span else _nearest(gap, period)

    def lunation(self, phase: Phase, period: Span) -> datetime:
        return thumb_rules.lunation_near(phase, period.middle)

    def station(self, body: Body, direction: Direction, period: Span) -> datetime:
        return thumb_rules.station_near(body, direction, period.middle)


ALMANAC = _Almanac(SunSignDates())
