"""Faults in the longitudes of the bodies.

A longitude is made in steps: read the clock, sight the body, refer it to an equinox, and give it in a unit.
We try every combination of faults in those steps, and take the closest in which each fault earns its place.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from skyfield.constants import C_AUDAY

from skyfacts.base.times import SECONDS_PER_DAY
from skyfacts.base.zodiac import PLANETS, Body
from skyfacts.evidence.findings.fault import (
    FITTED_CUT,
    OVERWHELMING_CUT,
    Fault,
    column,
    duration_text,
    from_radians,
    instant_of,
    may_be_radians,
    near_worst,
    signed,
    sizes,
    typical,
)
from skyfacts.formats.evidence import ConformanceRow, Finding
from skyfacts.sky.clock import Floats, tt_days, tt_minus_clock
from skyfacts.sky.frame import nutation_degrees
from skyfacts.sky.orbits import NAIF_CODES, Epochs, orbit_of
from skyfacts.sky.positions import Viewpoint
from skyfacts.sky.sidereal import ayanamsa, equinox_drift

NO_NUTATION = Fault(
    "no-nutation",
    "leaves out nutation",
    "Add the nutation in longitude, to refer positions to the true equinox of date.",
)
NO_ABERRATION = Fault(
    "no-aberration",
    "leaves out aberration",
    "Ask the ephemeris for apparent positions, not astrometric ones.",
)
GEOMETRIC = Fault(
    "geometric",
    "leaves out both light time and aberration",
    "Ask the ephemeris for apparent positions, not geometric or true ones.",
)
UTC_AS_TT = Fault("utc-as-tt", "takes UTC for Terrestrial Time", "Add ΔT before you call the ephemeris.")
CLOCK_OFFSET = Fault(
    "clock-offset",
    "computes for a fixed time before or after the instant",
    "Look for a time zone that is applied to UTC, or a Julian day that does not begin at noon.",
)
TIME_IGNORED = Fault(
    "time-ignored",
    "uses only the date, and not the time of day",
    "Add the hours, minutes and seconds to the Julian day.",
)
J2000 = Fault(
    "j2000",
    "measures from the equinox of J2000",
    "Ask for the ecliptic and equinox of date, or apply precession and nutation.",
)
SIDEREAL = Fault(
    "sidereal",
    "gives sidereal longitudes where tropical ones are asked for",
    "Subtract an ayanamsa only for a sidereal request.",
)
HELIOCENTRIC = Fault(
    "heliocentric",
    "gives the planets as seen from the Sun",
    "Ask for geocentric positions, or subtract the Earth's position from the planet's.",
)
RADIANS = Fault("radians", "gives angles in radians", "Multiply each angle by 180/π.")
FAULTS = (
    NO_NUTATION,
    NO_ABERRATION,
    GEOMETRIC,
    UTC_AS_TT,
    CLOCK_OFFSET,
    TIME_IGNORED,
    J2000,
    SIDEREAL,
    HELIOCENTRIC,
    RADIANS,
)

# An engine that ignores the time of day takes midnight or noon. These are in seconds.
ASSUMED_TIMES_OF_DAY = (0.0, SECONDS_PER_DAY / 2)
# The ayanamsas in use are all within this many degrees of Lahiri's.
AYANAMSA_REACH = 5.0

# With fewer rows than this, a body's median error can be cut by chance.
_FEWEST_ROWS = 8
# In arcseconds: an error too small to matter, one below which no fit is better than another, and the
# most that a fault may leave unless its cut is overwhelming.
_NEGLIGIBLE = 5.0
_EXACT = 0.3
_MOST_LEFT = 60.0
# An explanation may leave this share of the bodies far off, as a library's Pluto or Moon can be for its own reasons.
_SHARE_UNEXPLAINED = 0.25
# A fault must cut some body's errors this many times.
_LEAST_CUT = 2.5
# The Julian calendar is 13 days behind. Beyond that the Moon, which gives the offset, is over half a turn away.
_LONGEST_OFFSET = 14 * SECONDS_PER_DAY
# Over this many seconds a body is taken to move evenly.
_STEP = 600.0
_FITTING_ROUNDS = 3


def offset_in_detail(seconds: float) -> Fault:
    side = "after" if seconds > 0 else "before"
    return CLOCK_OFFSET.in_detail(
        f"computes for {duration_text(seconds)} {side} the instant that it is given"
    )


def _seen_from(view: Viewpoint, origin: Floats, body: Body, *, light_time: bool) -> Floats:
    """Return a body's longitudes from some origin, without aberration."""
    orbit = orbit_of(NAIF_CODES[body])
    position, velocity = orbit(Epochs(view.whole, view.fraction))
    sight = position - origin
    if light_time:
        sight -= velocity * np.linalg.norm(sight, axis=0) / C_AUDAY
    return view.longitudes_of(sight)


def _from_earth(*, light_time: bool) -> Callable[[Viewpoint, Body], Floats]:
    return lambda view, body: _seen_from(view, view.position, body, light_time=light_time)


def _from_sun(*, light_time: bool) -> Callable[[Viewpoint, Body], Floats]:
    def longitudes(view: Viewpoint, body: Body) -> Floats:
        if body not in PLANETS:
            return view.longitudes(body)
        return _seen_from(view, view.position - view.from_sun, body, light_time=light_time)

    return longitudes


# The ways to sight a body.
_SIGHTS: Sequence[tuple[Fault | None, Callable[[Viewpoint, Body], Floats]]] = (
    (None, Viewpoint.longitudes),
    (NO_ABERRATION, _from_earth(light_time=True)),
    (GEOMETRIC, _from_earth(light_time=False)),
    (HELIOCENTRIC, _from_sun(light_time=True)),
    (HELIOCENTRIC, _from_sun(light_time=False)),
)
# The degrees that each wrong equinox takes from a longitude, at TT days since J2000.
_EQUINOXES: dict[Fault | None, Callable[[Floats], Floats]] = {
    None: np.zeros_like,
    NO_NUTATION: nutation_degrees,
    J2000: equinox_drift,
    SIDEREAL: ayanamsa,
}


class _Sighting(NamedTuple):
    """What one way of sighting gives for every row: longitudes, and their speeds in degrees a second."""

    fault: Fault | None
    longitudes: Floats
    speeds: Floats


class _Reading(NamedTuple):
    """One way to read the clock, and the sightings at those times. `offset` is a first estimate, in seconds."""

    fault: Fault | None
    sightings: list[_Sighting]
    offset: float = 0.0


class _Explanation(NamedTuple):
    """Some faults, and for each body the differences in degrees that they leave."""

    faults: frozenset[Fault]
    left: dict[Body, Floats]
    offset: float

    def misfit(self) -> float:
        """Return the mean logarithm of the bodies' median errors, so that no one body decides."""
        return float(np.mean([np.log(max(typical(sizes(each)), _EXACT)) for each in self.left.values()]))


class _Sample:
    """An engine's longitudes, a body at a time, and what we can compute for the same instants."""

    def __init__(self, rows: Sequence[ConformanceRow]) -> None:
        rows = [row for body in Body for row in rows if row.body == body]
        names = [row.body for row in rows]
        self.spans = {
            body: slice(names.index(body), names.index(body) + names.count(body))
            for body in Body
            if body in names
        }
        self.values = column(rows, "value")
        self.timestamps = np.array([instant_of(row).timestamp() for row in rows])
        self.delta_t = tt_minus_clock(self.timestamps)
        days = tt_days(self.timestamps)
        self.equinoxes = {fault: model(days) for fault, model in _EQUINOXES.items()}
        self._offset_by = cache(lambda seconds: self._sightings(self.timestamps + seconds))

    def _sightings(self, timestamps: Floats) -> list[_Sighting]:
        days = tt_days(timestamps)
        # Each instant is followed by one a step later, which gives the speed.
        view = Viewpoint.at(np.column_stack([days, days + _STEP / SECONDS_PER_DAY]).ravel())
        views = {body: view.subset(slice(2 * span.start, 2 * span.stop)) for body, span in self.spans.items()}
        found = []
        for fault, model in _SIGHTS:
            pairs = np.concatenate([model(each, body) for body, each in views.items()])
            now, later = pairs.reshape(-1, 2).T
            found.append(_Sighting(fault, now, signed(later - now) / _STEP))
        return found

    def _readings_without_offset(self) -> list[_Reading]:
        midnights = self.timestamps - self.timestamps % SECONDS_PER_DAY
        ignored = [_Reading(TIME_IGNORED, self._sightings(midnights + time)) for time in ASSUMED_TIMES_OF_DAY]
        return [_Reading(None, self._offset_by(0.0)), *ignored]

    def _reading_with_offset(self, values: Floats) -> _Reading:
        """Find the clock offset to the nearest step, since the bodies move evenly over what remains of it."""
        offset = 0.0
        for _ in range(_FITTING_ROUNDS):
            apparent = self._offset_by(offset)[0]
            ahead = _seconds_ahead(signed(values - apparent.longitudes), apparent.speeds)
            offset += round(ahead / _STEP) * _STEP
            offset = float(np.clip(offset, -_LONGEST_OFFSET, _LONGEST_OFFSET))
        return _Reading(CLOCK_OFFSET, self._offset_by(offset), offset)

    def explanations(self) -> Iterator[_Explanation]:
        units: dict[Fault | None, Floats] = {None: self.values}
        if may_be_radians(self.values):
            units[RADIANS] = from_radians(self.values)
        plain_readings = self._readings_without_offset()
        for unit, equinox in product(units, self.equinoxes):
            values = units[unit] + self.equinoxes[equinox]
            for reading in (*plain_readings, self._reading_with_offset(values)):
                for sighting, timescale in product(reading.sightings, (None, UTC_AS_TT)):
                    left = signed(values - sighting.longitudes)
                    if timescale:
                        left += sighting.speeds * self.delta_t
                    steps = (unit, equinox, reading.fault, sighting.fault, timescale)
                    faults = frozenset(fault for fault in steps if fault)
                    left, more_offset = _fitted(left, sighting.speeds, faults)
                    by_body = {body: left[span] for body, span in self.spans.items()}
                    yield _Explanation(faults, by_body, reading.offset + more_offset)


def _seconds_ahead(differences: Floats, speeds: Floats) -> float:
    """Return how far ahead in time the fastest rows are, which are the Moon's if there are any."""
    count = max(_FEWEST_ROWS, len(speeds) // 10)
    fastest = np.argsort(np.abs(speeds))[-count:]
    return typical(differences[fastest] / speeds[fastest])


def _fitted(differences: Floats, speeds: Floats, faults: frozenset[Fault]) -> tuple[Floats, float]:
    """Fit the sizes of the two faults that have one. Return what is left, and the clock offset."""
    offset = 0.0
    beyond_lahiri = 0.0
    # Each of the two biases the estimate of the other, so together they take turns.
    for _ in range(_FITTING_ROUNDS if {SIDEREAL, CLOCK_OFFSET} <= faults else 1):
        if SIDEREAL in faults:
            gap = typical(differences - offset * speeds)
            beyond_lahiri = float(np.clip(gap, -AYANAMSA_REACH, AYANAMSA_REACH))
        if CLOCK_OFFSET in faults:
            offset = _seconds_ahead(differences - beyond_lahiri, speeds)
    return differences - beyond_lahiri - offset * speeds, offset


def _leaves_little(without: Floats, left: Floats) -> bool:
    return near_worst(sizes(left)) <= max(_MOST_LEFT, near_worst(sizes(without)) / OVERWHELMING_CUT)


def _is_complete(whole: _Explanation, as_it_is: _Explanation) -> bool:
    """Whether an explanation accounts for most bodies.

    If it does not, the engine has a fault that we do not know, and a known one may fit some slow body by chance.
    """
    unexplained = [body for body, left in whole.left.items() if not _leaves_little(as_it_is.left[body], left)]
    # Every body has the same clock, and the Moon shows it best.
    if Body.MOON in unexplained and whole.faults & {CLOCK_OFFSET, TIME_IGNORED}:
        return False
    if HELIOCENTRIC in whole.faults:
        unexplained = [body for body in unexplained if body in PLANETS]
    return len(unexplained) <= _SHARE_UNEXPLAINED * len(whole.left)


def _explains(fault: Fault, without: Floats, left: Floats) -> bool:
    """Whether a fault explains one body's differences, which are `without` it and are `left` with it."""
    before = sizes(without)
    after = sizes(left)
    if typical(before) < max(_NEGLIGIBLE, _LEAST_CUT * typical(after)):
        return False
    # In noise, chance can cut the median, but not the worst errors as well.
    if near_worst(before) < (FITTED_CUT if fault is CLOCK_OFFSET else _LEAST_CUT) * near_worst(after):
        return False
    # On a body that moves evenly, any constant error looks like a clock's.
    if fault is CLOCK_OFFSET and typical(sizes(without - typical(without))) < _LEAST_CUT * typical(after):
        return False
    return _leaves_little(without, left)


def _finding(fault: Fault, whole: _Explanation, rest: _Explanation) -> Finding | None:
    """Name a fault if the whole explanation is better than the rest of it, by the body that shows it best."""
    shown_by = [body for body, left in whole.left.items() if _explains(fault, rest.left[body], left)]
    if not shown_by or whole.misfit() >= rest.misfit():
        return None
    errors = {body: (typical(sizes(rest.left[body])), typical(sizes(whole.left[body]))) for body in shown_by}
    body = max(errors, key=lambda each: errors[each][0] / max(errors[each][1], _EXACT))
    offset = None
    if fault is CLOCK_OFFSET:
        offset = round(whole.offset)
        fault = offset_in_detail(offset)
    return fault.finding(body.in_prose, *errors[body], among_others=bool(rest.faults), offset_seconds=offset)


def _matters(rows: Sequence[ConformanceRow]) -> bool:
    by_body = ([row for row in rows if row.body == body] for body in Body)
    return any(typical(column(each, "error")) >= _NEGLIGIBLE for each in by_body if each)


def findings(rows: Sequence[ConformanceRow]) -> list[Finding]:
    counts = Counter(row.body for row in rows)
    rows = [row for row in rows if counts[row.body] >= _FEWEST_ROWS]
    if not _matters(rows):
        return []
    # Misfits within a twentieth of each other are a tie, which goes to the fewer faults.
    ranked = sorted(
        _Sample(rows).explanations(), key=lambda each: (round(20 * each.misfit()), len(each.faults))
    )
    best: dict[frozenset[Fault], _Explanation] = {}
    for explanation in ranked:
        best.setdefault(explanation.faults, explanation)
    for faults, whole in best.items():
        if not _is_complete(whole, best[frozenset()]):
            continue
        # `geometric` claims all that `no-aberration` does and more, so the rest of its claim must show too.
        if GEOMETRIC in faults and not _finding(GEOMETRIC, whole, best[faults ^ {GEOMETRIC, NO_ABERRATION}]):
            continue
        named = [_finding(fault, whole, best[faults - {fault}]) for fault in FAULTS if fault in faults]
        if all(named):
            return sorted(filter(None, named), key=lambda finding: -finding.error)
    return []
