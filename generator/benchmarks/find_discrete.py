"""One decade of the same events, by Skyfield's own search."""

import json
from collections.abc import Callable
from functools import partial

import numpy as np
from skyfield.searchlib import find_discrete
from skyfield.timelib import Time

from benchmarks.plain_skyfield import elongations, longitudes
from skyfacts.base.zodiac import PLANETS, Body
from skyfacts.sky.clock import timescale
from skyfacts.sky.search import wrapped


def changes(state: Callable[[Time], object], step_days: float) -> int:
    vars(state)["step_days"] = step_days  # Skyfield reads the step from an attribute of the function
    times, _ = find_discrete(timescale().utc(2000), timescale().utc(2010), state, epsilon=1 / 86_400)
    return len(times)


def sign(body: Body, time: Time) -> object:
    return (longitudes(body, time) // 30).astype(int)


def retrograde(body: Body, time: Time) -> object:
    return np.signbit(wrapped(longitudes(body, time + 0.005) - longitudes(body, time - 0.005)))


events = changes(lambda time: (elongations(time) // 90).astype(int), 6.0)
events += sum(changes(partial(sign, body), 1.9 if body is Body.MOON else 5.0) for body in Body)
events += sum(changes(partial(retrograde, body), 12.0) for body in PLANETS)
# The other searches cover 150 years, which is 15 of this decade.
print(json.dumps({"method": "Skyfield's `find_discrete`", "events": events, "scaledBy": 15}))
