"""Reading crossings and turning points off closely spaced samples."""

from datetime import datetime
from functools import singledispatch
from typing import NamedTuple

import numpy as np
from numpy.polynomial import Polynomial

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.times import Grid
from skyfacts.engines import Engine
from skyfacts.formats.facts import Facts
from skyfacts.sky.clock import Floats


class Derived(NamedTuple):
    """The answers that an engine leads to, and its deciding `quantity` minus the key's, if the key has one."""

    accepted: list[str]
    quantity: str | None = None
    difference: float | None = None
    unit: str | None = None


@singledispatch
def derive(facts: Facts, engine: Engine) -> Derived:
    """Work out a question's answer. Each family's audit registers itself here, by the type of its facts."""
    raise SkyfactsError(f"the family {facts.family} has no audit. Register one in evidence/audit/.")


class Crossing(NamedTuple):
    at: datetime
    sector: int
    forward: bool


class Reversal(NamedTuple):
    at: datetime
    to_backward: bool


def crossings(grid: Grid, degrees: Floats, width: float) -> list[Crossing]:
    """Find each change between neighbouring samples in the sector of `width` degrees that they lie in."""
    sectors = (degrees % 360.0 // width).astype(int)
    found = []
    for index in np.flatnonzero(np.diff(sectors)).tolist():
        forward = bool((degrees[index + 1] - degrees[index]) % 360.0 < 180.0)
        line = width * sectors[index + 1 if forward else index]
        found.append(Crossing(grid.time(_place_of(line, degrees, index)), int(sectors[index + 1]), forward))
    return found


def _place_of(line: float, degrees: Floats, index: int) -> float:
    """Return where between `index` and the next sample a cubic through the nearest four meets `line`."""
    first = min(max(index - 1, 0), len(degrees) - 4)
    gaps = (degrees[first : first + 4] - line + 180.0) % 360.0 - 180.0
    roots = Polynomial.fit(np.arange(4) + first - index, gaps, 3).roots().tolist()
    return index + float(min(roots, key=lambda root: abs(root - 0.5)).real)


def rises(degrees: Floats) -> Floats:
    """Return the change from each sample to the next, the short way round."""
    return (np.diff(degrees) + 180.0) % 360.0 - 180.0


def turns(grid: Grid, degrees: Floats) -> list[Reversal]:
    """Find each reversal in the samples' direction, and time it by the parabola through the samples around it."""
    steps = rises(degrees)
    # An engine that rounds its figures can repeat one at a station.
    moving = np.flatnonzero(steps)
    found = []
    for place in np.flatnonzero(np.diff(steps[moving] > 0)).tolist():
        before, after = int(moving[place]), int(moving[place + 1])
        share = float(steps[before] / (steps[before] - steps[after]))
        # A step's rise is the speed halfway between its two samples.
        at = grid.time(before + 0.5 + (after - before) * share)
        found.append(Reversal(at, to_backward=bool(steps[before] > 0)))
    return found
