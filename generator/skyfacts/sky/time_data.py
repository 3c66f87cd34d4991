"""ΔT and the leap seconds, from `time-data.json`: the next Skyfield's own would move every frozen key."""

import json
from datetime import UTC, date, datetime
from pathlib import Path

from skyfacts.base.files import sha256

_TIME_DATA = json.loads(Path(__file__).with_name("time-data.json").read_bytes())
DELTA_T = _TIME_DATA["deltaT"]
LEAP_DATES = [date.fromisoformat(day) for day in _TIME_DATA["leapSeconds"]["beforeDates"]]
# How far the source of these tables reached, and the ΔT that it forecast. No calculation uses this.
OUTLOOK = _TIME_DATA["outlook"]
UTC_BEGINS = datetime(1972, 1, 1, tzinfo=UTC)
TT_MINUS_UTC_IN_1972 = 42.184
HELD_TT_MINUS_UTC = TT_MINUS_UTC_IN_1972 + len(LEAP_DATES)
TIME_DATA_SHA256 = sha256(json.dumps([_TIME_DATA["leapSeconds"], DELTA_T]).encode())


def uncertainty_seconds(year: int) -> float:
    """How far the real clock may be from ours by the end of `year`.

    If leap seconds go on, UTC follows ΔT. The bound is Morrison and Stephenson's 2004 long-term
    parabola, which lies well above Skyfield's own forecast in every year up to 2199.
    """
    parabola = -20.0 + 32.0 * ((year + 1 - 1820) / 100) ** 2
    return max(parabola - HELD_TT_MINUS_UTC, 1.0)
