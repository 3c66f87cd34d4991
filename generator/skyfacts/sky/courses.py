"""An angle's course through time, and when it passes a given value."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from skyfacts.base.times import Span
from skyfacts.sky import search
from skyfacts.sky.clock import Floats, instants_at, tt_days_at


@lru_cache(maxsize=4096)
def _ends(span: Span) -> tuple[float, ...]:
    """Return a span's ends in TT days. A draw asks about the same months and years again and again."""
    return tuple(tt_days_at(span).tolist())


class Passage(NamedTuple):
    """An angle passes a value. `speed` is in degrees a day, and negative if the angle is falling."""

    at: datetime
    speed: float


class Course(NamedTuple):
    """An angle through time, and its turning points. Without `exact`, the track is good enough to time an event."""

    track: search.Track
    turns: search.Turns
    exact: search.Curve | None

    def crossings(self, width: float, offset: float = 0.0, span: Span | None = None) -> search.Crossings:
        during = (-np.inf, np.inf) if span is None else _ends(span)
        return search.find_crossings(self.track, width, self.turns, self.exact, offset, during)

    def passages(self, angle: float, span: Span) -> list[Passage]:
        found = self.crossings(360.0, angle, span)
        speeds = np.abs(self.track.motion(found.days).speed) * np.where(found.decreasing, -1, 1)
        passages = map(Passage, instants_at(found.days), speeds.tolist())
        return [each for each in passages if span.holds(each.at)]

    @property
    def rough(self) -> "Course":
        """The same course by its track alone, which is quick, but misses the bending of light close to the Sun."""
        return self._replace(exact=None)

    def polished(self, angles: Sequence[float], near: Sequence[datetime]) -> Sequence[datetime]:
        """The exact times of many rough passages at once."""
        if self.exact is None:
            return near
        return instants_at(search.polish(self.track, self.exact, np.array(angles), tt_days_at(near)))

    def at(self, instant: datetime) -> tuple[float, float]:
        """The angle and its speed, from the track alone, which is quick."""
        angle, speed = self.track.at(tt_days_at([instant])[0])
        return angle % 360.0, speed

    def speeds(self) -> tuple[float, float]:
        """About the least and the greatest size of the speed."""
        sizes = np.abs(np.diff(self.track.angle)) / self.track.step
        least = 0.0 if len(self.turns.days) else float(sizes.min())
        return least, float(sizes.max())

    def _extremes(self, span: Span) -> Floats:
        """The unwrapped angle at each end of `span` and at each turn between. From one to the next it is monotonic."""
        ends = _ends(span)
        first, last = (self.track.at(day)[0] for day in ends)
        turns_between = slice(*np.searchsorted(self.turns.days, ends))
        return np.concatenate([[first], self.turns.angle[turns_between], [last]])

    def count_passages(self, angle: float, span: Span) -> int:
        """How many passages `span` holds, without timing them."""
        circles_past = (self._extremes(span) - angle) // 360.0
        return int(np.abs(np.diff(circles_past)).sum())

    def clearance(self, angle: float, spans: Iterable[Span]) -> float:
        """The nearest that the course comes to `angle`, in spans that hold no passage."""
        gaps = (np.abs(search.wrapped(self._extremes(span) - angle)).min() for span in spans)
        return float(min(gaps, default=np.inf))
