"""An angle's course through time, and when it passes a given value."""

from datetime import datetime
from typing import NamedTuple

import numpy as np

from skyfacts.base.times import Span
from skyfacts.sky import search
from skyfacts.sky.clock import instants_at, tt_days_at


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
