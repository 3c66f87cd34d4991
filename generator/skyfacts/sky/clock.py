"""Clock time to and from Terrestrial Time.

The clock is UT1 before 1972 and UTC from then on, with the last leap second held for the future.
ΔT and the leap seconds come from `time-data.json`, not from the installed Skyfield, whose next
release would otherwise move every frozen key.
"""

import json
from collections.abc import Iterable
from datetime import UTC, date, datetime
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray
from skyfield.api import load
from skyfield.nutationlib import iau2000b_radians
from skyfield.timelib import Time, Timescale

from skyfacts.files import sha256
from skyfacts.times import SECONDS_PER_DAY, from_timestamp, utc_midnight

Floats = NDArray[np.float64]

FIRST_YEAR, LAST_YEAR = 1800, 2199
J2000_JD = 2_451_545.0
_J2000_TIMESTAMP = datetime(2000, 1, 1, 12, tzinfo=UTC).timestamp()
_UTC_BEGINS = datetime(1972, 1, 1, tzinfo=UTC).timestamp()
_TT_MINUS_UTC_IN_1972 = 42.184

_TIME_DATA = json.loads(Path(__file__).with_name("time-data.json").read_bytes())
LEAP_DATES = [date.fromisoformat(day) for day in _TIME_DATA["leapSeconds"]["beforeDates"]]
# How far the source of these tables reached, and the ΔT that it forecast. No calculation uses this.
OUTLOOK = _TIME_DATA["outlook"]
HELD_TT_MINUS_UTC = _TT_MINUS_UTC_IN_1972 + len(LEAP_DATES)
TIME_DATA_SHA256 = sha256(json.dumps([_TIME_DATA["leapSeconds"], _TIME_DATA["deltaT"]]).encode())

_LEAPS = np.array([utc_midnight(day).timestamp() for day in LEAP_DATES])
_DELTA_T = np.array(_TIME_DATA["deltaT"]["seconds"])
_DELTA_T_AT = utc_midnight(date.fromisoformat(_TIME_DATA["deltaT"]["firstDate"])).timestamp() + (
    np.arange(len(_DELTA_T)) * _TIME_DATA["deltaT"]["stepDays"] * SECONDS_PER_DAY
)


def _tt_minus_clock(timestamps: Floats) -> Floats:
    utc = _TT_MINUS_UTC_IN_1972 + np.searchsorted(_LEAPS, timestamps, side="right")
    return np.where(timestamps < _UTC_BEGINS, np.interp(timestamps, _DELTA_T_AT, _DELTA_T), utc)


def tt_days(timestamps: ArrayLike) -> Floats:
    """Days of TT since J2000, the engine's measure of time, for POSIX timestamps on the clock."""
    seconds = np.asarray(timestamps, dtype=np.float64)
    return (seconds - _J2000_TIMESTAMP + _tt_minus_clock(seconds)) / SECONDS_PER_DAY


def tt_days_at(instants: Iterable[datetime]) -> Floats:
    return tt_days([instant.timestamp() for instant in instants])


def timestamps_at(days: Floats) -> Floats:
    """What the clock reads at these TT days, as POSIX timestamps."""
    tt = days * SECONDS_PER_DAY + _J2000_TIMESTAMP
    return tt - _tt_minus_clock(tt - _tt_minus_clock(tt))


def instants_at(days: Floats) -> list[datetime]:
    """What the clock reads at these TT days, to the nearest second."""
    return [from_timestamp(seconds) for seconds in np.rint(timestamps_at(days)).tolist()]


def uncertainty_seconds(year: int) -> float:
    """How far the real clock may be from ours by the end of `year`.

    If leap seconds go on, UTC follows ΔT. The bound is Morrison and Stephenson's 2004 long-term
    parabola, which lies well above Skyfield's own forecast in every year up to 2199.
    """
    parabola = -20.0 + 32.0 * ((year + 1 - 1820) / 100) ** 2
    return max(parabola - HELD_TT_MINUS_UTC, 1.0)


@cache
def timescale() -> Timescale:
    return load.timescale(builtin=True)


def skyfield_time(days: Floats) -> Time:
    # A whole and a fractional part keep the microseconds that one Julian date would lose.
    whole = np.floor(days)
    return with_short_nutation(timescale().tt_jd(J2000_JD + whole, days - whole))


def with_short_nutation(time: Time) -> Time:
    """Use IAU 2000B, as Skyfield's manual shows: the full series would be most of a position's cost."""
    time._nutation_angles_radians = iau2000b_radians(time)
    return time
