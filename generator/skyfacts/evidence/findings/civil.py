"""Faults in turning a clock time into an instant. A fault must give the very offset that the engine used."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple

import numpy as np

from skyfacts.evidence.findings.fault import Fault, typical
from skyfacts.formats.evidence import ConformanceRow, Finding
from skyfacts.sky.civil import resolve, zone_named

NO_SUMMER_TIME = Fault(
    "no-summer-time",
    "ignores summer time",
    "Ask the tz database for the zone's offset at that date and time, not for its standard offset.",
)
WHOLE_HOURS = Fault(
    "whole-hours",
    "drops the minutes of a zone's offset",
    "Keep offsets in minutes or seconds: India's is +5:30, and Nepal's +5:45.",
)
FAULTS = (NO_SUMMER_TIME, WHOLE_HOURS)

# An explanation must fit this share of the rows. The rest may be zones that changed their standard offset.
_LEAST_SHARE = 0.75
_FEWEST_MENDED = 2


class _Offsets(NamedTuple):
    """In minutes: the offset that the engine used, the right one, and how much of that is summer time."""

    used: float
    right: float
    summer: float

    def left(self, faults: set[Fault]) -> float:
        """Return the error that remains if the engine has these faults."""
        expected = self.right - self.summer if NO_SUMMER_TIME in faults else self.right
        if WHOLE_HOURS in faults:
            # The minutes may be cut off or rounded, so the hour on either side will do.
            hours = (np.floor(expected / 60), np.ceil(expected / 60))
            return float(min(abs(self.used - 60 * hour) for hour in hours))
        return abs(self.used - expected)


def _offsets(row: ConformanceRow) -> _Offsets | None:
    """Return nothing for a time that was repeated or skipped, which has no one offset."""
    local = datetime.fromisoformat(str(row.local))
    resolved = resolve(local, zone_named(str(row.zone)))
    if resolved.warning:
        return None
    as_if_utc = local.replace(tzinfo=UTC)
    summer = resolved.local.dst()
    return _Offsets(
        used=(as_if_utc - datetime.fromisoformat(str(row.value))).total_seconds() / 60,
        right=(as_if_utc - resolved.instant).total_seconds() / 60,
        summer=summer.total_seconds() / 60 if summer else 0.0,
    )


def _finding(fault: Fault, faults: set[Fault], cases: Sequence[_Offsets]) -> Finding | None:
    """Name a fault if it gives the engine's offset wherever it makes a difference."""
    rest = faults - {fault}
    changed = [case for case in cases if case.left(faults) != case.left(rest)]
    if len(changed) < _FEWEST_MENDED or any(case.left(faults) for case in changed):
        return None
    error = typical(np.array([case.left(rest) for case in changed]))
    return fault.finding("the clock times", error, 0.0, "min", among_others=bool(rest))


def findings(rows: Sequence[ConformanceRow]) -> list[Finding]:
    cases = list(filter(None, map(_offsets, rows)))
    for faults in (set(FAULTS), {NO_SUMMER_TIME}, {WHOLE_HOURS}):
        fitting = sum(case.left(faults) == 0 for case in cases)
        named = [_finding(fault, faults, cases) for fault in FAULTS if fault in faults]
        if fitting >= _LEAST_SHARE * len(cases) and all(named):
            return list(filter(None, named))
    return []
