"""The same events with no work shared between bodies: a quintic spline, then two exact Newton steps."""

import json
from functools import partial

import numpy as np
from scipy.interpolate import BSpline, make_interp_spline
from skyfield.nutationlib import iau2000b_radians
from skyfield.timelib import Time

from benchmarks import plain_skyfield
from skyfacts.base.times import J2000_JD, years
from skyfacts.base.zodiac import PLANETS, Body
from skyfacts.sky.clock import Floats, timescale, tt_days_at
from skyfacts.sky.search import Curve, motion_of, wrapped

START, END = tt_days_at(years(1900, 2049))


def skyfield_time(days: Floats) -> Time:
    """Return a time that uses IAU 2000B, as Skyfield's manual shows. The full series would be most of the cost."""
    time = timescale().tt_jd(J2000_JD, days)
    time._nutation_angles_radians = iau2000b_radians(time)
    return time


def longitudes(body: Body, days: Floats) -> Floats:
    return plain_skyfield.longitudes(body, skyfield_time(days))


def fit(curve: Curve, step: float) -> BSpline:
    days = np.arange(START - 3 * step, END + 3 * step, step)
    return make_interp_spline(days, np.unwrap(curve(days), period=360), k=5)


def crossings(curve: Curve, spline: BSpline, width: float) -> int:
    fine = np.arange(START, END, 0.1)
    days = fine[np.flatnonzero(np.diff(spline(fine) // width))] + 0.05
    lines = np.rint(spline(days) / width) * width
    for _ in range(2):
        days -= wrapped(curve(days) - lines) / spline(days, 1)
    return len(days)


def stations(curve: Curve, spline: BSpline) -> int:
    fine = np.arange(START, END, 0.5)
    days = fine[np.flatnonzero(np.diff(spline(fine, 1) > 0))] + 0.25
    for _ in range(2):
        motion = motion_of(curve, days)
        days -= motion.speed / motion.acceleration
    return len(days)


def elongations(days: Floats) -> Floats:
    return plain_skyfield.elongations(skyfield_time(days))


events = crossings(elongations, fit(elongations, 3), 90)
for each in Body:
    exact = partial(longitudes, each)
    fitted = fit(exact, {Body.MOON: 2, Body.MERCURY: 3}.get(each, 10))
    events += crossings(exact, fitted, 30)
    if each in PLANETS:
        events += stations(exact, fitted)
print(
    json.dumps({"method": "Skyfield body by body: a quintic spline and two Newton steps", "events": events})
)
