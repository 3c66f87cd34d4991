"""Faults in the ascendant and the cusps.

These faults are gross, so an explanation is judged by how many rows it brings within the floor.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import product
from math import radians
from operator import neg
from typing import Any, NamedTuple

import numpy as np

from skyfacts.base.times import SECONDS_PER_DAY
from skyfacts.base.zodiac import HouseSystem
from skyfacts.evidence.charts import HOUSE_FLOOR_ARCSEC
from skyfacts.evidence.findings.fault import (
    FITTED_CUT,
    OVERWHELMING_CUT,
    Fault,
    column,
    from_radians,
    instant_of,
    may_be_radians,
    near_worst,
    sizes,
    typical,
)
from skyfacts.evidence.findings.longitudes import (
    ASSUMED_TIMES_OF_DAY,
    CLOCK_OFFSET,
    RADIANS,
    SIDEREAL,
    TIME_IGNORED,
    offset_in_detail,
)
from skyfacts.formats.evidence import ConformanceRow, Finding
from skyfacts.sky.clock import Floats, tt_days
from skyfacts.sky.houses import SIDEREAL_DAY_SECONDS, Horizon, houses_on
from skyfacts.sky.sidereal import ayanamsa

EAST_WEST = Fault(
    "east-west",
    "gives the place's longitude the wrong sign",
    "Take east as positive and west as negative. Some books' formulas do the reverse.",
)
NORTH_SOUTH = Fault(
    "north-south",
    "gives the place's latitude the wrong sign",
    "Take north as positive and south as negative.",
)
DESCENDANT = Fault(
    "descendant",
    "gives the descendant for some or all ascendants",
    "Use atan2 and not atan, and check the signs of both its arguments.",
)
HOUSE_SYSTEM = Fault(
    "house-system",
    "gives the cusps of another system than the one asked for",
    "Pass the system on to the library, and answer unsupported for one that it lacks.",
)
FAULTS = (EAST_WEST, NORTH_SOUTH, DESCENDANT, HOUSE_SYSTEM)

# A coordinate's sign is kept, flipped or dropped.
_SIGNS: Sequence[Callable[[float], float]] = (float, neg, abs)
# An explanation must fit this share of the rows, from at least so many charts.
_LEAST_SHARE = 0.8
_FEWEST_CHARTS = 3
# Each fault must mend this many rows, so that one stray answer names nothing.
_FEWEST_MENDED = 2
_QUARTER_HOUR = 900.0


class _Chart(NamedTuple):
    """A row's place and time. `longitude` is in degrees, and `time_of_day` in seconds."""

    horizon: Horizon
    longitude: float
    time_of_day: float
    ayanamsa: float


class _Slips(NamedTuple):
    """The ways in which an engine may mistake a chart, whatever the system of its houses. The defaults are right."""

    longitude_sign: Callable[[float], float] = float
    latitude_sign: Callable[[float], float] = float
    time_of_day: float | None = None
    offset: float = 0.0
    in_radians: bool = False
    is_sidereal: bool = False
    may_be_opposite: bool = False

    def each_undone(self) -> dict[Fault, "_Slips"]:
        """Return each fault that is among these, with the slips that remain without it."""
        undone = {
            RADIANS: self._replace(in_radians=False),
            SIDEREAL: self._replace(is_sidereal=False),
            TIME_IGNORED: self._replace(time_of_day=None),
            CLOCK_OFFSET: self._replace(offset=0.0),
            EAST_WEST: self._replace(longitude_sign=float),
            NORTH_SOUTH: self._replace(latitude_sign=float),
            DESCENDANT: self._replace(may_be_opposite=False),
        }
        return {fault: rest for fault, rest in undone.items() if rest != self}

    def horizon(self, chart: _Chart) -> Horizon:
        moved_east = radians(self.longitude_sign(chart.longitude) - chart.longitude)
        meridian, latitude, obliquity = chart.horizon
        there = Horizon(meridian + moved_east, self.latitude_sign(latitude), obliquity)
        return there.later(self.offset if self.time_of_day is None else self.time_of_day - chart.time_of_day)


class _Explanation(NamedTuple):
    """Slips, the system that is given for each that it is not, and each row's error that remains in arcseconds."""

    slips: _Slips
    stand_ins: dict[HouseSystem, HouseSystem]
    left: Floats


class _Sample:
    """An engine's ascendants, or its cusps. An ascendant is taken as the first cusp of equal houses."""

    def __init__(self, rows: Sequence[ConformanceRow]) -> None:
        self.are_cusps = rows[0].section == "cusp"
        self.values = column(rows, "value")
        self.errors = column(rows, "error")
        self.asked = np.array([row.requested_system or HouseSystem.EQUAL for row in rows])
        self.house = np.array([(row.cusp or 1) - 1 for row in rows])
        places = [(row.instant, row.latitude, row.longitude) for row in rows]
        distinct = dict(zip(places, rows, strict=True))
        self.charts = [_chart_of(row) for row in distinct.values()]
        self.chart = np.array([list(distinct).index(place) for place in places])
        self.ayanamsas = np.array([chart.ayanamsa for chart in self.charts])[self.chart]
        self._cusps = cache(lambda horizon, system: houses_on(horizon, system).cusps)

    def _tropical_degrees(self, slips: _Slips) -> Floats:
        values = from_radians(self.values) if slips.in_radians else self.values
        return values + self.ayanamsas if slips.is_sidereal else values

    def _left(self, slips: _Slips, system: HouseSystem) -> Floats:
        """Return each row's error if the engine has these slips, and gives this system whatever it is asked for."""
        cusps = np.array([self._cusps(slips.horizon(chart), system) for chart in self.charts])
        differences = self._tropical_degrees(slips) - cusps[self.chart, self.house]
        if slips.may_be_opposite:
            return np.minimum(sizes(differences), sizes(differences + 180.0))
        return sizes(differences)

    def fits(self, left: Floats) -> Floats:
        return np.asarray(left <= np.maximum(HOUSE_FLOOR_ARCSEC, self.errors / OVERWHELMING_CUT))

    def explanation(self, slips: _Slips, *, with_stand_ins: bool = True) -> _Explanation:
        asked_for = list(map(HouseSystem, dict.fromkeys(self.asked)))
        others = list(HouseSystem) if self.are_cusps and with_stand_ins else []
        by_system = {system: self._left(slips, system) for system in {*asked_for, *others}}
        left = np.empty_like(self.values)
        stand_ins = {}
        for asked in asked_for:
            rows = self.asked == asked
            shares = {system: self.fits(by_system[system])[rows].mean() for system in (asked, *others)}
            given = max(shares, key=shares.__getitem__)
            if given is not asked and shares[asked] < _LEAST_SHARE <= shares[given]:
                stand_ins[asked] = given
            left[rows] = by_system[stand_ins.get(asked, asked)][rows]
        return _Explanation(slips, stand_ins, left)

    def _with_fitted_offset(self, slips: _Slips) -> Iterator[_Slips]:
        """Yield the slips with the clock offset at which the engine's ascendants would be rising, if there is one."""
        (risings,) = np.nonzero((self.house == 0) & (self.asked != HouseSystem.WHOLE_SIGN))
        if not len(risings):
            return
        horizons = [slips.horizon(self.charts[chart]) for chart in self.chart[risings]]
        waits = np.array(
            list(map(Horizon.seconds_until_rising, horizons, self._tropical_degrees(slips)[risings]))
        )
        # The waits lie on a circle, so their middle is the one that is nearest to the others.
        turns = waits * 360.0 / SIDEREAL_DAY_SECONDS
        middle = sizes(turns[:, np.newaxis] - turns).sum(axis=1).argmin()
        if sizes(turns - 180.0)[middle] > HOUSE_FLOOR_ARCSEC:
            yield slips._replace(offset=_roundest(float(waits[middle])))

    def candidates(self, offsets: Sequence[float]) -> Iterator[_Slips]:
        """Yield every combination of slips that can be told from the others.

        The descendant is the ascendant of the opposite latitude, half a turn of the Earth later. So any two
        of those three look like the third, and we try no two together, nor an offset of just half a turn.
        """
        units = (False, True) if may_be_radians(self.values) else (False,)
        # A cusp may be opposite for many reasons, such as a wrong midheaven.
        opposites = (False,) if self.are_cusps else (False, True)
        for east, north, *output in product(_SIGNS, _SIGNS, units, (False, True), opposites):
            slips = _Slips(east, north, None, 0.0, *output)
            mirrorings = [slips.may_be_opposite, north is neg]
            if all(mirrorings):
                continue
            yield slips
            yield from (slips._replace(time_of_day=time) for time in ASSUMED_TIMES_OF_DAY)
            yield from (slips._replace(offset=offset) for offset in offsets)
            if not any(mirrorings):
                yield from self._with_fitted_offset(slips)

    def finding(self, fault: Fault, whole: _Explanation, rest: _Explanation) -> Finding | None:
        """Name a fault if the whole explanation fits rows that the rest of it does not."""
        mended = self.fits(whole.left) > self.fits(rest.left)
        if mended.sum() < _FEWEST_MENDED:
            return None
        details: dict[str, Any] = {}
        if fault is CLOCK_OFFSET:
            least_cut = FITTED_CUT if near_worst(whole.left) <= HOUSE_FLOOR_ARCSEC else OVERWHELMING_CUT
            if near_worst(rest.left) < least_cut * near_worst(whole.left):
                return None
            details["offset_seconds"] = round(whole.slips.offset)
            fault = offset_in_detail(whole.slips.offset)
        elif fault is DESCENDANT:
            which = "the ascendant" if mended.all() else f"{mended.sum()} of {len(mended)} ascendants"
            fault = fault.in_detail(f"gives the descendant for {which}")
        elif fault is HOUSE_SYSTEM:
            details["system"] = next(iter(whole.stand_ins.values()))
            fault = _stand_ins_in_detail(whole.stand_ins)
        return fault.finding(
            "the cusps" if self.are_cusps else "the ascendant",
            typical(rest.left[mended]),
            typical(whole.left[mended]),
            among_others=bool(rest.stand_ins or rest.slips.each_undone()),
            **details,
        )

    def diagnose(self, known: _Slips, offsets: Sequence[float]) -> tuple[_Slips, list[Finding]]:
        """Find the explanation that fits the most rows with the fewest faults. Those that are `known` are free."""

        def rank(each: _Explanation) -> tuple[int, int, float]:
            new_faults = 0 if each.slips == known else len(each.slips.each_undone())
            return -int(self.fits(each.left).sum()), new_faults + bool(each.stand_ins), near_worst(each.left)

        for whole in sorted(map(self.explanation, (known, *self.candidates(offsets))), key=rank):
            if self.fits(whole.left).mean() < _LEAST_SHARE:
                break
            undone = {} if whole.slips == known else whole.slips.each_undone()
            rests = {fault: self.explanation(slips) for fault, slips in undone.items()}
            if whole.stand_ins:
                rests[HOUSE_SYSTEM] = self.explanation(whole.slips, with_stand_ins=False)
            named = [self.finding(fault, whole, rest) for fault, rest in rests.items()]
            if all(named):
                return whole.slips, list(filter(None, named))
        return known, []


def _chart_of(row: ConformanceRow) -> _Chart:
    instant = instant_of(row)
    latitude = row.latitude or 0.0
    longitude = row.longitude or 0.0
    (lahiri,) = ayanamsa(tt_days([instant.timestamp()]))
    return _Chart(
        Horizon.at(instant, latitude, longitude), longitude, instant.timestamp() % SECONDS_PER_DAY, lahiri
    )


def _roundest(offset: float) -> float:
    """The houses repeat each sidereal day. Of the offsets that look alike, prefer one of whole quarter hours."""
    for alike in (offset, offset - SIDEREAL_DAY_SECONDS, offset + SIDEREAL_DAY_SECONDS):
        quarters = round(alike / _QUARTER_HOUR)
        if abs(alike - quarters * _QUARTER_HOUR) < 2.0:
            return quarters * _QUARTER_HOUR
    return offset


def _listed(names: Iterable[str]) -> str:
    *others, last = names
    return f"{', '.join(others)} or {last}" if others else last


def _stand_ins_in_detail(stand_ins: dict[HouseSystem, HouseSystem]) -> Fault:
    clauses = [
        f"{given} cusps when asked for {_listed(asked for asked in stand_ins if stand_ins[asked] is given)}"
        for given in dict.fromkeys(stand_ins.values())
    ]
    return HOUSE_SYSTEM.in_detail(f"gives {', and '.join(clauses)}")


def findings(
    ascendants: Sequence[ConformanceRow], cusps: Sequence[ConformanceRow], offsets: Sequence[float]
) -> list[Finding]:
    """`offsets` holds the clock offset that the longitudes have, if any, which the houses may share."""
    slips = _Slips()
    found = []
    for rows in (ascendants, cusps):
        if len({row.instant for row in rows}) >= _FEWEST_CHARTS and not all(row.passed for row in rows):
            slips, named = _Sample(rows).diagnose(slips, offsets)
            found += named
    return found
