"""Crossings or aspects from Swiss Ephemeris: `crossing LON [BODY]`, or `aspect ANGLE OTHER` for either side.

The scan is as coarse as each body allows, and a turning point is solved only when the angle sought is in its reach.
"""

import json
import sys
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import swisseph as swe

from benchmarks.swiss import grid, longitude, root

# A step is under half a circle, and shorter than a retrograde spell. In the order of Swiss Ephemeris' numbers.
STEP_DAYS = {"sun": 120, "moon": 11, "mercury": 12, "venus": 20, "mars": 30}
STEP_DAYS |= dict.fromkeys(("jupiter", "saturn", "uranus", "neptune", "pluto"), 60)
NUMBERS = {name: number for number, name in enumerate(STEP_DAYS)}


def wrapped(degrees: float) -> float:
    return (degrees + 180) % 360 - 180


class Course(NamedTuple):
    body: int
    other: int | None

    def angle(self, day: float) -> float:
        return longitude(self.body, day) - (0.0 if self.other is None else longitude(self.other, day))

    def motion(self, day: float) -> tuple[float, float]:
        """Return the angle and its speed, which the library gives first and fourth of a body's coordinates."""
        flags = swe.FLG_SWIEPH | swe.FLG_SPEED
        own = swe.calc_ut(day, self.body, flags)[0]
        others = (0.0,) * 4 if self.other is None else swe.calc_ut(day, self.other, flags)[0]
        return own[0] - others[0], own[3] - others[3]

    def knots(self, step: float, targets: list[float]) -> Iterator[tuple[float, float]]:
        """Days and angles, between which no target is passed twice."""
        if self.body <= swe.MOON:
            yield from ((day, self.angle(day)) for day in grid(step))
            return
        samples = [(day, *self.motion(day)) for day in grid(step)]
        yield samples[0][:2]
        for (a, at_a, speed_a), (b, at_b, speed_b) in pairwise(samples):
            if speed_a * speed_b < 0 and any(
                abs(wrapped(at_a - t)) < step * abs(speed_a - speed_b) for t in targets
            ):
                turn = root(lambda day: self.motion(day)[1], 0, a, b, speed_a, speed_b)
                yield turn, self.angle(turn)
            yield b, at_b

    def passages(self, step: float, targets: list[float]) -> Iterator[float]:
        for (a, at_a), (b, at_b) in pairwise(self.knots(step, targets)):
            for target in targets:
                gap = wrapped(at_a - target)
                if gap * (gap + wrapped(at_b - at_a)) < 0:
                    yield root(self.angle, target, a, b, at_a, at_b)


def count(kind: str, angle: str, named: str = "") -> int:
    if kind == "crossing":
        courses = {name: Course(NUMBERS[name], None) for name in ([named] if named else NUMBERS)}
        targets = [float(angle)]
    else:
        courses = {name: Course(NUMBERS[name], NUMBERS[named]) for name in NUMBERS if name != named}
        targets = [float(angle), -float(angle)]
    return sum(len(list(course.passages(STEP_DAYS[name], targets))) for name, course in courses.items())


print(json.dumps({"events": count(*sys.argv[1:])}))
