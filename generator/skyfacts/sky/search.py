"""Finding where an angle turns round, and where it crosses the multiples of some width.

Nothing here knows about the sky. An angle is sampled on a coarse grid, and a polynomial through the
neighbouring samples stands in for it in each step. Between two turning points the angle is
monotonic, so once the grid is split at them, comparing neighbouring values finds every crossing,
however briefly it grazes the line.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.polynomial import polynomial
from numpy.typing import NDArray

from skyfacts.sky.clock import Floats

Indices = NDArray[np.intp]
# Degrees, wrapped or not, at the given days.
Curve = Callable[[Floats], Floats]
# A function's value and slope at the given days, for the roots with the given indices.
Equation = Callable[[Floats, Indices], tuple[Floats, Floats]]

# Samples used on each side of a step. Ten hold the Moon to 0.02″ (0.04 s) on a grid of 1.5 days.
REACH = 10
_TOLERANCE_DAYS = 0.1 / 86_400
# Long enough to keep rounding noise out of Pluto's station, short enough to move Mercury's by < 0.1 s.
_DIFFERENCE_DAYS = 0.005
# Bisection alone takes 25 rounds to bring the widest bracket down to the tolerance.
_MOST_ROUNDS = 80


class Motion(NamedTuple):
    angle: Floats
    speed: Floats
    acceleration: Floats


class Turns(NamedTuple):
    days: Floats
    angle: Floats
    to_decreasing: NDArray[np.bool_]


class Crossings(NamedTuple):
    days: Floats
    multiple: NDArray[np.int64]
    decreasing: NDArray[np.bool_]


NO_TURNS = Turns(np.empty(0), np.empty(0), np.empty(0, dtype=np.bool_))


def wrapped(degrees: Floats) -> Floats:
    """Into −180 to 180, leaving a small angle's digits untouched."""
    return degrees - 360.0 * np.rint(degrees / 360.0)


@cache
def _lagrange_basis() -> Floats:
    """Turns 2 × REACH samples into the coefficients of their polynomial, for the middle step as 0 to 1."""
    nodes = np.arange(1.0 - REACH, REACH + 1.0)
    others = [np.delete(nodes, index) for index in range(len(nodes))]
    columns = [polynomial.polyfromroots(o) / np.prod(n - o) for n, o in zip(nodes, others, strict=True)]
    return np.array(columns).T


class Track:
    """An angle known at evenly spaced days, and interpolated between all but the outer `REACH` of them.

    Each step depends on its neighbours alone, so an event's time does not depend on the span searched.
    """

    def __init__(self, days: Floats, degrees: Floats) -> None:
        inner = slice(REACH - 1, len(days) - REACH + 1)
        unwrapped = degrees + 360.0 * np.cumsum(-np.rint(np.diff(degrees, prepend=degrees[0]) / 360.0))
        self.days = days[inner]
        self.angle = unwrapped[inner]
        self.step = float(days[1] - days[0])
        self._samples = unwrapped
        self._windows = np.lib.stride_tricks.sliding_window_view(unwrapped, 2 * REACH)

    def on_grid(self) -> Motion:
        """At each of `days` but the last. The same as `motion`, and far quicker."""
        speed, half_bend = (np.correlate(self._samples, row) for row in _lagrange_basis()[1:3])
        return Motion(self.angle[:-1], speed / self.step, 2 * half_bend / self.step**2)

    def at(self, day: float) -> tuple[float, float]:
        """The angle and speed of `motion` on one day, without the cost of arrays."""
        steps = (day - self.days[0]) / self.step
        index = min(max(int(steps), 0), len(self.days) - 2)
        part = float(steps - index)
        coefficients = _lagrange_basis() @ (self._windows[index] - self.angle[index])
        # Horner's rule, for the polynomial and its slope together.
        angle = speed = 0.0
        for term in reversed(coefficients.tolist()):
            speed = speed * part + angle
            angle = angle * part + term
        return float(self.angle[index]) + angle, speed / self.step

    def motion(self, days: Floats) -> Motion:
        index = np.clip(((days - self.days[0]) // self.step).astype(np.intp), 0, len(self.days) - 2)
        coefficients = (self._windows[index] - self.angle[index, None]) @ _lagrange_basis().T
        powers = np.vander((days - self.days[index]) / self.step, 2 * REACH, increasing=True)
        sums = []
        for _ in Motion._fields:
            terms = coefficients.shape[1]
            sums.append(np.einsum("nt,nt->n", coefficients, powers[:, :terms]))
            coefficients = coefficients[:, 1:] * (np.arange(1, terms) / self.step)
        return Motion(self.angle[index] + sums[0], sums[1], sums[2])


def motion_of(curve: Curve, days: Floats) -> Motion:
    """An exact curve's angle, with its speed and acceleration from central differences."""
    h = _DIFFERENCE_DAYS
    before, now, after = curve(np.concatenate([days - h, days, days + h])).reshape(3, -1)
    rise, next_rise = wrapped(now - before), wrapped(after - now)
    return Motion(now, (rise + next_rise) / (2 * h), (next_rise - rise) / h**2)


def _solve(
    equation: Equation, low: Floats, high: Floats, guess: Floats, falling: NDArray[np.bool_]
) -> Floats:
    """Newton's method on many roots at once, bisecting whenever a step would leave a root's bracket."""
    low, high, roots = low.copy(), high.copy(), guess.copy()
    pending = np.arange(len(roots))
    for _ in range(_MOST_ROUNDS):
        if not len(pending):
            return roots
        days = roots[pending]
        value, slope = equation(days, pending)
        past_root = (value > 0) != falling[pending]
        high[pending[past_root]] = days[past_root]
        low[pending[~past_root]] = days[~past_root]
        with np.errstate(divide="ignore", invalid="ignore"):
            newton = days - value / slope
        inside = (low[pending] <= newton) & (newton <= high[pending])
        roots[pending] = np.where(inside, newton, (low[pending] + high[pending]) / 2)
        pending = pending[np.abs(roots[pending] - days) > _TOLERANCE_DAYS]
    raise ArithmeticError(f"the search did not converge near day {roots[pending[0]]}")


def find_turns(track: Track, exact: Curve) -> Turns:
    """The turning points of `exact`, which must lie at least three of the track's steps apart."""
    rising = track.motion(track.days).speed > 0
    step = np.flatnonzero(rising[:-1] != rising[1:])
    to_decreasing = rising[step]
    # The exact turn may lie just across a grid day from the interpolated one.
    low, high = track.days[step] - track.step, track.days[step + 1] + track.step
    days = _solve(lambda d, _: track.motion(d)[1:], low, high, (low + high) / 2, to_decreasing)
    days = _solve(lambda d, _: motion_of(exact, d)[1:], low, high, days, to_decreasing)
    return _turns_at(days, to_decreasing, track, exact)


def _turns_at(days: Floats, to_decreasing: NDArray[np.bool_], track: Track, exact: Curve) -> Turns:
    interpolated = track.motion(days).angle
    return Turns(days, interpolated + wrapped(exact(days) - interpolated), to_decreasing)


def find_close_turns(track: Track, exact: Curve) -> Turns:
    """Turning points however close together, as in the difference of two angles, timed by the track alone.

    Between two of them the acceleration changes sign, so the grid is first split wherever it does.
    """
    _, speed, bend = track.on_grid()
    step = np.flatnonzero((bend[:-1] > 0) != (bend[1:] > 0))
    inflections = track.days[step] + track.step * bend[step] / (bend[step] - bend[step + 1])
    knots = np.insert(track.days[:-1], step + 1, inflections)
    rising = np.insert(speed, step + 1, track.motion(inflections).speed) > 0
    step = np.flatnonzero(rising[:-1] != rising[1:])
    low, high = knots[step], knots[step + 1]
    days = _solve(lambda d, _: track.motion(d)[1:], low, high, (low + high) / 2, rising[step])
    return _turns_at(days, rising[step], track, exact)


def _exact_gap(track: Track, exact: Curve, lines: Floats) -> Equation:
    """How far `exact` is past each of `lines`. The track's speed is near enough for Newton's method."""
    return lambda at, which: (wrapped(exact(at) - lines[which] % 360.0), track.motion(at).speed)


def polish(track: Track, exact: Curve, lines: Floats, near: Floats) -> Floats:
    """When `exact` passes each of `lines`, which the track does briskly at about the days `near`."""
    gap = _exact_gap(track, exact, lines)
    return _solve(gap, near - track.step, near + track.step, near, track.motion(near).speed < 0)


def find_crossings(
    track: Track,
    width: float,
    turns: Turns = NO_TURNS,
    exact: Curve | None = None,
    offset: float = 0.0,
    during: tuple[float, ...] = (-np.inf, np.inf),
) -> Crossings:
    """Where the angle passes `offset` plus a multiple of `width`, which must be more than it moves in a step.

    Without `exact`, the track itself is trusted for the time. Some found may lie a step outside `during`.
    """
    reach = (during[0] - 2 * track.step, during[1] + 2 * track.step)
    grid, turning = (slice(*np.searchsorted(days, reach)) for days in (track.days, turns.days))
    days = np.concatenate([track.days[grid], turns.days[turning]])
    angle = np.concatenate([track.angle[grid], turns.angle[turning]])
    order = np.argsort(days)
    days, angle = days[order], angle[order]
    sector = np.floor((angle - offset) / width).astype(np.int64)
    step = np.flatnonzero(sector[:-1] != sector[1:])
    decreasing = sector[step + 1] < sector[step]
    multiple = np.maximum(sector[step], sector[step + 1])
    line = multiple * width + offset
    low, high = days[step], days[step + 1]

    def interpolated_gap(at: Floats, which: Indices) -> tuple[Floats, Floats]:
        motion = track.motion(at)
        return motion.angle - line[which], motion.speed

    chord = low + (high - low) * (line - angle[step]) / (angle[step + 1] - angle[step])
    found = _solve(interpolated_gap, low, high, chord, decreasing)
    if exact is not None:
        found = _solve(_exact_gap(track, exact, line), low, high, found, decreasing)
    return Crossings(found, multiple, decreasing)
