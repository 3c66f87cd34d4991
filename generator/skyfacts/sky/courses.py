"""An angle's course through time, and when it passes a given value."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

import numpy as np

from skyfacts.base.times import Span
from skyfacts.sky import search
from skyfacts.sky.clock import Floats, instants_at, tt_days_at


class Passage(NamedTuple):
    """`speed` is in degrees a day, and negative if the angle is falling."""

    at: datetime
    speed: float


class Course(NamedTuple):
    """Without `exact`, the track is good enough to time an event."""

    track: search.Track
    turns: search.Turns
    exact: search.Curve | None

    def crossings(self, width: float, offset: float = 0.0, span: Span | None = None) -> search.Crossings:
        during = (-np.inf, np.inf) if span is None else tuple(tt_days_at(span))
        return search.find_crossings(self.track, width, self.turns, self.exact, offset, during)

    def passages(self, angle: float, span: Span) -> list[Passage]:
        found = self.crossings(360.0, angle, span)
        speeds = np.abs(self.track.motion(found.days).speed) * np.where(found.decreasing, -1, 1)
        return [
            each for each in map(Passage, instants_at(found.days), speeds.tolist()) if span.holds(each.at)
        ]

    def at(self, instant: datetime) -> tuple[float, float]:
        """The angle and its speed, from the track alone, which is quick."""
        motion = self.track.motion(tt_days_at([instant]))
        return float(motion.angle[0] % 360.0), float(motion.speed[0])

    def speeds(self) -> tuple[float, float]:
        """About the least and the greatest size of the speed."""
        sizes = np.abs(np.diff(self.track.angle)) / self.track.step
        return 0.0 if len(self.turns.days) else float(sizes.min()), float(sizes.max())

    def _extremes(self, span: Span) -> Floats:
        """The unwrapped angle at each end of `span` and at each turn between. From one to the next it is monotonic."""
        ends = tt_days_at(span)
        first, last = self.track.motion(ends).angle
        return np.concatenate(
            [[first], self.turns.angle[slice(*np.searchsorted(self.turns.days, ends))], [last]]
        )

    def count_passages(self, angle: float, span: Span) -> int:
        """How many passages `span` holds, without timing them."""
        return int(np.abs(np.diff((self._extremes(span) - angle) // 360.0)).sum())

    def clearance(self, angle: float, spans: Iterable[Span]) -> float:
        """The nearest that the course comes to `angle`, in spans that hold no passage."""
        gaps = (np.abs(search.wrapped(self._extremes(span) - angle)).min() for span in spans)
        return float(min(gaps, default=np.inf))
