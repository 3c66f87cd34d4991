"""How many ingresses, stations and lunations a plain scan finds in Swiss Ephemeris' positions."""

from collections import Counter
from collections.abc import Iterable
from importlib import import_module
from itertools import pairwise
from pathlib import Path

import numpy as np
from scipy.optimize import brentq

from skyfacts.base.times import julian_date, years
from skyfacts.base.zodiac import PHASE_DEGREES, PLANETS, SIGN_DEGREES, Body
from skyfacts.engines.libraries import SwissEphemeris
from skyfacts.evidence.references import conformance_folder
from skyfacts.formats.comparisons import EventCounts

# Less than the Moon needs to cross a sign, and less than half of each planet's shortest retrograde spell.
_STEP_DAYS = {Body.MOON: 1.9, Body.MERCURY: 9.0}
_SLOW_STEP_DAYS = 19.0
_PHASE_STEP_DAYS = 6.0
_STATION_DAYS = 0.01


def record_path() -> Path:
    return conformance_folder() / "swiss-events.json"


def _longitude_and_speed(body: Body, day: float) -> tuple[float, float]:
    swe = import_module(SwissEphemeris.module)
    position, _ = swe.calc_ut(day, getattr(swe, body.name), swe.FLG_MOSEPH | swe.FLG_SPEED)
    return position[0], position[3]


def _longitude(body: Body, day: float) -> float:
    return _longitude_and_speed(body, day)[0]


def _stations(body: Body, days: list[float]) -> list[float]:
    def speed(day: float) -> float:
        return _longitude_and_speed(body, day)[1]

    samples = pairwise((day, speed(day)) for day in days)
    return [brentq(speed, a, b, xtol=_STATION_DAYS) for (a, at_a), (b, at_b) in samples if at_a * at_b < 0]


def _changes(angles: Iterable[float], width: float) -> int:
    """Count how often the angles pass from one sector of `width` degrees to another."""
    sectors = (angle % 360.0 // width for angle in angles)
    return sum(before != after for before, after in pairwise(sectors))


def count(first_year: int, last_year: int) -> EventCounts:
    engine = SwissEphemeris()
    start, end = map(julian_date, years(first_year, last_year))

    def grid(step: float) -> list[float]:
        return [*np.arange(start, end, step).tolist(), end]

    kinds: Counter[str] = Counter()
    for body in Body:
        days = grid(_STEP_DAYS.get(body, _SLOW_STEP_DAYS))
        turns = _stations(body, days) if body in PLANETS else []
        # With the stations among the samples, no visit to a sign can hide between two of them.
        ingresses = _changes((_longitude(body, day) for day in sorted(days + turns)), SIGN_DEGREES)
        kinds.update(ingress=ingresses, station=len(turns))
    elongations = (_longitude(Body.MOON, day) - _longitude(Body.SUN, day) for day in grid(_PHASE_STEP_DAYS))
    kinds.update(lunation=_changes(elongations, PHASE_DEGREES))
    return EventCounts(
        package=engine.package, version=engine.version, years=(first_year, last_year), kinds=dict(kinds)
    )
