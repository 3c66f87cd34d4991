"""The same events from Swiss Ephemeris: a scan as coarse as each body allows, then regula falsi."""

import json
from collections.abc import Callable
from functools import partial
from itertools import pairwise

import swisseph as swe

START, END = swe.julday(1900, 1, 1, 0.0), swe.julday(2050, 1, 1, 0.0)
STEP_DAYS = (25, 1.9, 12, 20, 30, 60, 60, 60, 60, 60)  # Sun, Moon, Mercury and on to Pluto
SECOND = 1 / 86_400
Curve = Callable[[float], float]


def longitude(body: int, day: float) -> float:
    return float(swe.calc_ut(day, body, swe.FLG_SWIEPH)[0][0])


def speed(body: int, day: float) -> float:
    return float(swe.calc_ut(day, body, swe.FLG_SWIEPH | swe.FLG_SPEED)[0][3])


def root(curve: Curve, target: float, a: float, b: float, at_a: float, at_b: float) -> float:
    """With Anderson and Björck's scaling, without which one end of the bracket can stick."""
    gap_a, gap_b = ((value - target + 180) % 360 - 180 for value in (at_a, at_b))
    while abs((day := b - gap_b * (b - a) / (gap_b - gap_a)) - b) > SECOND:
        gap = (curve(day) - target + 180) % 360 - 180
        if gap * gap_b < 0:
            a, gap_a = b, gap_b
        else:
            gap_a *= scale if (scale := 1 - gap / gap_b) > 0 else 0.5
        b, gap_b = day, gap
    return day


def grid(step: float) -> list[float]:
    return [*(START + step * index for index in range(int((END - START) / step) + 1)), END]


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


swe.set_ephe_path("/usr/share/libswe/ephe")
events = len(crossings(lambda day: (longitude(swe.MOON, day) - longitude(swe.SUN, day)) % 360, 90, grid(6)))
for number, step in enumerate(STEP_DAYS):
    turns = stations(number, grid(step)) if number > swe.MOON else []
    events += len(turns) + len(crossings(partial(longitude, number), 30, sorted(grid(step) + turns)))
data = "its data files" if swe.calc_ut(START, swe.MOON)[1] & swe.FLG_SWIEPH else "its built-in theory"
print(json.dumps({"method": f"Swiss Ephemeris (C, on {data}) in a Python loop", "events": events}))
