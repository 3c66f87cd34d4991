"""Swiss Ephemeris as an outside opinion, with a brute-force search that shares nothing with ours."""

from datetime import timedelta
from itertools import pairwise

from tests.tools import require_module

# On its built-in theory it is this near to DE440, and nearer with its data files.
ARCSEC = 3.0
NAMES = ("Sun", "Moon", "Mercury", "Venus", "Mars", "Jupiter", "Saturn", "Uranus", "Neptune", "Pluto")


def wrapped(degrees):
    return (degrees + 180) % 360 - 180


def julian_dates(at):
    """TT and UT1. Its other calls would take UTC for UT1."""
    return require_module("swisseph").utc_to_jd(*at.timetuple()[:5], at.second + at.microsecond / 1e6)


def motion(body, at, other=None):
    """The longitude and its speed, less those of any `other`."""
    swe, tt = require_module("swisseph"), julian_dates(at)[0]
    own, others = (
        swe.calc(tt, NAMES.index(each), swe.FLG_SWIEPH | swe.FLG_SPEED)[0] if each else (0,) * 4
        for each in (body, other)
    )
    return (own[0] - others[0]) % 360, own[3] - others[3]


def samples(body, other, start, end, hours):
    step = timedelta(hours=hours)
    times = [*(start + step * index for index in range((end - start) // step)), end]
    return [(at, motion(body, at, other)[0]) for at in times]


def brackets(sampled, angle):
    """The pairs of neighbouring times between which `angle` is passed."""
    gaps = [(at, wrapped(value - angle)) for at, value in sampled]
    return [(a, b) for (a, gap), (b, next_gap) in pairwise(gaps) if gap * next_gap < 0 and abs(gap) < 90]
