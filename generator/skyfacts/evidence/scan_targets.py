"""The crossings and aspects that the dense scan tries in a year, and their passages, from its samples alone."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from random import Random
from typing import NamedTuple, TypeVar

import numpy as np

from skyfacts.base.times import Grid
from skyfacts.base.zodiac import PLANETS, Body
from skyfacts.evidence.audit.sampling import crossings, rises
from skyfacts.sky.clock import Floats

T = TypeVar("T")
Samples = Mapping[Body, Floats]
KINDS = ("crossing", "grazing crossing", "aspect", "grazing aspect")
EACH_YEAR = 2
# How many samples a grazing passage lies from its turn. Any nearer, and the scan itself could miss it.
_NEAREST, _FURTHEST = 2, 12


class Target(NamedTuple):
    """An angle that the longitude of `body`, less that of any `other`, is to pass."""

    kind: str
    body: Body
    other: Body | None
    angle: float

    def passages(self, grid: Grid, samples: Samples) -> Iterator[tuple[bool, datetime]]:
        """Whether the angle is rising, and when. Of the two lines between half circles, this keeps to the first."""
        for at, half, forward in crossings(grid, _course(self.body, self.other, samples) - self.angle, 180.0):
            if forward == (half == 0):
                yield forward, at


def _course(body: Body, other: Body | None, samples: Samples) -> Floats:
    return samples[body] - samples[other] if other else samples[body]


def _pick(options: Sequence[T], chance: Random) -> T:
    """Of `Random`'s methods, only `random` is promised to give the same numbers in every Python."""
    return options[int(chance.random() * len(options))]


def _places(course: Floats, chance: Random, *, grazing: bool) -> Sequence[int]:
    """The samples that a target may lie just after."""
    if not grazing:
        return range(len(course) - 1)
    turning = np.flatnonzero(np.diff(rises(course) > 0)) + 1
    beside = turning + _pick(range(_NEAREST, _FURTHEST), chance)
    return [place for place in beside.tolist() if place < len(course) - 1]


def _target(kind: str, samples: Samples, chance: Random) -> Target:
    grazing = kind.startswith("grazing")
    while True:
        body = _pick(PLANETS if grazing else list(Body), chance)
        other = _pick([each for each in Body if each is not body], chance) if "aspect" in kind else None
        course = _course(body, other, samples)
        if places := _places(course, chance, grazing=grazing):
            place = _pick(places, chance)
            angle = course[place] + chance.random() * rises(course[place : place + 2])[0]
            return Target(kind, body, other, float(angle % 360.0))


def targets(year: int, samples: Samples) -> list[Target]:
    chance = Random(year)
    return [_target(kind, samples, chance) for kind in KINDS for _ in range(EACH_YEAR)]
