"""The same events from Swiss Ephemeris: a scan as coarse as each body allows, then regula falsi."""

import json
from functools import partial
from itertools import pairwise

import swisseph as swe

from benchmarks.swiss import START, Curve, grid, longitude, root

STEP_DAYS = (25, 1.9, 12, 20, 30, 60, 60, 60, 60, 60)  # Sun, Moon, Mercury and on to Pluto


def speed(body: int, day: float) -> float:
    return float(swe.calc_ut(day, body, swe.FLG_SWIEPH | swe.FLG_SPEED)[0][3])


def stations(body: int, days: list[float]) -> list[float]:
    curve = partial(speed, body)
    samples = pairwise((day, curve(day)) for day in days)
    return [root(curve, 0, a, b, at_a, at_b) for (a, at_a), (b, at_b) in samples if at_a * at_b < 0]


def crossings(curve: Curve, width: float, days: list[float]) -> list[float]:
    found = []
    for (a, at_a), (b, at_b) in pairwise((day, curve(day)) for day in days):
        if at_a // width != at_b // width:
            ahead = at_b if (at_b - at_a) % 360 < 180 else at_a
            found.append(root(curve, ahead // width * width, a, b, at_a, at_b))
    return found


events = len(crossings(lambda day: (longitude(swe.MOON, day) - longitude(swe.SUN, day)) % 360, 90, grid(6)))
for number, step in enumerate(STEP_DAYS):
    turns = stations(number, grid(step)) if number > swe.MOON else []
    events += len(turns) + len(crossings(partial(longitude, number), 30, sorted(grid(step) + turns)))
data = "its data files" if swe.calc_ut(START, swe.MOON)[1] & swe.FLG_SWIEPH else "its built-in theory"
print(json.dumps({"method": f"Swiss Ephemeris (C, on {data}) in a Python loop", "events": events}))
