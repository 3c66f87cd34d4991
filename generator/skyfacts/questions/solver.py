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
    times = [period.start + step * _SCAN_STEP for step in steps]
    if period.end not in times:
        times.append(period.end)
    return times


def _first_crossing(gap: _Gap, spans: Iterable[tuple[datetime, datetime]], *, forward: bool) -> Span | None:
    """Return the first span in which the gap passes zero. With `forward`, it must be rising."""
    for early, late in spans:
        before = gap(early)
        after = gap(late)
        # An angle also changes its sign on the far side of the circle, where it jumps between 180° and −180°.
        is_smooth = abs(after - before) < 180
        rises = before <= 0 < after
        falls = after < 0 <= before
        if is_smooth and (rises or (falls and not forward)):
            return Span(early, late)
    return None


def _interpolated(gap: _Gap, span: Span) -> datetime:
    before, after = map(gap, span)
    return span.start + (span.end - span.start) * (before / (before - after))


def _root(gap: _Gap, span: Span) -> datetime:
    """Narrow the span to a second by the Illinois method. An engine is asked only for whole seconds."""
    early, late = span
    before, after = map(gap, span)
    last_moved = None
    while (seconds := (late - early) // _SECOND) > 1 and gap(early) != 0:
        # Try where a straight line between the ends would cross zero, but stay strictly between them.
        offset = round(seconds * before / (before - after))
        at = early + min(max(offset, 1), seconds - 1) * _SECOND
        value = gap(at)
        # An end that stays put twice running has its value halved, which draws the next try towards it.
        if value * before < 0:
            late, after = at, value
            if last_moved == "late":
                before /= 2
            last_moved = "late"
        else:
            early, before = at, value
            if last_moved == "early":
                after /= 2
            last_moved = "early"
    return _interpolated(gap, Span(early, late))


def _nearest(gap: _Gap, period: Span) -> datetime:
    return min(_scan_times(period), key=lambda at: abs(gap(at)))


class Solver:
    """Finds signs, retrogrades and the times of events from an engine's longitudes.

    `rough_engine` only says where to look first, which spares a slow engine a scan. It never gives an answer.
    """

    def __init__(self, engine: Engine, rough_engine: Engine | None = None) -> None:
        self.engine = engine
        self._rough = Solver(rough_engine) if rough_engine else None
        self._longitude = lru_cache(maxsize=512)(engine.longitude)

    def sign(self, body: Body, instant: datetime) -> str:
        return sign_of(self._longitude(body, instant)).in_prose

    def _speed(self, body: Body, at: datetime, half_step: timedelta) -> float:
        """Return a number with the sign of the body's speed, from its motion between two times around `at`.

        An engine that rounds its figures shows no motion near a station, so there the step is widened.
        """
        for widening in (1, 4, 16):
            half = half_step * widening
            later = self._longitude(body, at + half)
            earlier = self._longitude(body, at - half)
            if motion := angle_between(later, earlier):
                return motion / (half / DAY)
        return 0.0

    def is_retrograde(self, body: Body, instant: datetime) -> bool:
        return self._speed(body, instant, half_step=DAY / 8) < 0

    def _gap(self, body: Body, other: Body | None, value: float) -> _Gap:
        def past_the_value(at: datetime) -> float:
            angle = self._longitude(body, at)
            if other:
                angle -= self._longitude(other, at)
            return angle_between(angle, value)

        return past_the_value

    def _turning(self, body: Body, direction: Direction) -> _Gap:
        """Return a gap that rises through zero when the body turns to this direction."""
        sense = 1 if direction is Direction.DIRECT else -1
        return lambda at: sense * self._speed(body, at, half_step=DAY / 4)

    def _likely_spans(self, gap_of: Callable[["Solver"], _Gap], period: Span, *, forward: bool) -> list[Span]:
        """Return ever wider spans around the rough engine's answer, if it has one."""
        hint = self._rough._find(gap_of, period, forward=forward) if self._rough else None
        if hint is None:
            return []
        at = hint.replace(microsecond=0)
        return [Span(max(at - reach, period.start), min(at + reach, period.end)) for reach in _REACHES]

    def _find(self, gap_of: Callable[["Solver"], _Gap], period: Span, *, forward: bool) -> datetime | None:
        gap = gap_of(self)
        likely = self._likely_spans(gap_of, period, forward=forward)
        span = _first_crossing(gap, [*likely, *pairwise(_scan_times(period))], forward=forward)
        return _root(gap, span) if span else None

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
        """Like `find_passage`, but where the engine has none, guess its nearest approach.

        A question says that the event happens.
        """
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
