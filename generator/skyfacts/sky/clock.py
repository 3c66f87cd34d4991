"""Clock time to and from Terrestrial Time.

The clock is UT1 before 1972 and UTC from then on, with the last leap second held for the future.
"""

from collections.abc import Iterable
from datetime import UTC, date, datetime
from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray
from skyfield.timelib import Timescale

from skyfacts.base.times import SECONDS_PER_DAY, UNIX_EPOCH, Grid, is_leap_second, utc_midnight
from skyfacts.sky.time_data import DELTA_T, LEAP_DATES, TT_MINUS_UTC_IN_1972, UTC_BEGINS

Floats = NDArray[np.float64]

_J2000_TIMESTAMP = datetime(2000, 1, 1, 12, tzinfo=UTC).timestamp()
_UTC_BEGINS = UTC_BEGINS.timestamp()

_LEAPS = np.array([utc_midnight(day).timestamp() for day in LEAP_DATES])
_DELTA_T = np.array(DELTA_T["seconds"])
_DELTA_T_BEGINS = utc_midnight(date.fromisoformat(DELTA_T["firstDate"])).timestamp()
_DELTA_T_AT = _DELTA_T_BEGINS + np.arange(len(_DELTA_T)) * DELTA_T["stepDays"] * SECONDS_PER_DAY


def tt_minus_clock(timestamps: Floats) -> Floats:
    utc = TT_MINUS_UTC_IN_1972 + np.searchsorted(_LEAPS, timestamps, side="right")
    return np.where(timestamps < _UTC_BEGINS, np.interp(timestamps, _DELTA_T_AT, _DELTA_T), utc)


def tt_days(timestamps: ArrayLike) -> Floats:
    """Days of TT since J2000, the engine's measure of time, for POSIX timestamps on the clock."""
    seconds = np.asarray(timestamps, dtype=np.float64)
    return (seconds - _J2000_TIMESTAMP + tt_minus_clock(seconds)) / SECONDS_PER_DAY


def tt_days_at(instants: Iterable[datetime]) -> Floats:
    listed = list(instants)
    # A timestamp cannot tell a leap second from the second before it, so that second is added afterwards.
    leaps = np.array(
        [instant.tzinfo is UTC and is_leap_second(instant) for instant in listed], dtype=np.float64
    )
    return tt_days([instant.timestamp() for instant in listed]) + leaps / SECONDS_PER_DAY


def tt_days_on(grid: Grid) -> Floats:
    return tt_days(grid.start.timestamp() + grid.step.total_seconds() * np.arange(grid.size))


def timestamps_at(days: Floats) -> Floats:
    """What the clock reads at these TT days, as POSIX timestamps."""
    tt = days * SECONDS_PER_DAY + _J2000_TIMESTAMP
    # The offset is tabled by clock time, so a first estimate of that is needed to look it up.
    estimate = tt - tt_minus_clock(tt)
    return tt - tt_minus_clock(estimate)


def instants_at(days: Floats) -> list[datetime]:
    """What the clock reads at these TT days, to the nearest second."""
    return [UNIX_EPOCH + since for since in np.rint(timestamps_at(days)).astype("timedelta64[s]").tolist()]


@cache
def timescale() -> Timescale:
    from skyfield.api import load  # slow to import, and only the houses need it

    return load.timescale(builtin=True)
