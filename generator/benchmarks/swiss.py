"""What the Swiss Ephemeris peers share: the years, the data files and a root finder."""

from collections.abc import Callable

import swisseph as swe

START, END = swe.julday(1900, 1, 1, 0.0), swe.julday(2050, 1, 1, 0.0)
SECOND = 1 / 86_400
Curve = Callable[[float], float]

swe.set_ephe_path("/usr/share/libswe/ephe")


def longitude(body: int, day: float) -> float:
    return float(swe.calc_ut(day, body, swe.FLG_SWIEPH)[0][0])


def root(curve: Curve, target: float, a: float, b: float, at_a: float, at_b: float) -> float:
    """Find when a curve reaches `target` between the days `a` and `b`, by regula falsi.

    It uses Anderson and Björck's scaling, without which one end of the bracket can stick.
    """
    gap_a, gap_b = ((value - target + 180) % 360 - 180 for value in (at_a, at_b))
    while True:
        day = b - gap_b * (b - a) / (gap_b - gap_a)
        if abs(day - b) <= SECOND:
            return day
        gap = (curve(day) - target + 180) % 360 - 180
        if gap * gap_b < 0:
            a, gap_a = b, gap_b
        else:
            scale = 1 - gap / gap_b
            gap_a *= scale if scale > 0 else 0.5
        b, gap_b = day, gap


def grid(step: float) -> list[float]:
    return [*(START + step * index for index in range(int((END - START) / step) + 1)), END]
