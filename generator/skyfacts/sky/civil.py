"""Clock times in named zones, from the pinned `tzdata` package.

`zoneinfo.ZoneInfo(name)` would prefer the system's files, which differ from machine to machine.

The package merges zones that have agreed since 1970, so that Stockholm has Berlin's past. Keys are drawn with it
as it is. The fact checker takes each merged zone's own history from `zone-histories.zip`.
"""

import difflib
import zipfile
from datetime import UTC, datetime, tzinfo
from enum import StrEnum
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple
from zoneinfo import ZoneInfo

import tzdata

from skyfacts.base.errors import SkyfactsError, quoted

TZDB_VERSION: str = tzdata.IANA_VERSION
HISTORIES = Path(__file__).with_name("zone-histories.zip")
RELIABLE_FROM_YEAR = 1970


class ClockWarning(StrEnum):
    GAP = "dst_gap_adjusted"
    AMBIGUOUS = "dst_ambiguous_earlier"


class Resolved(NamedTuple):
    """A clock time as an instant. `local` is what the zone's clocks read at `instant`, with their offset."""

    instant: datetime
    local: datetime
    warning: ClockWarning | None

    @property
    def offset(self) -> str:
        return self.local.isoformat(timespec="seconds")[len("YYYY-MM-DDTHH:MM:SS") :]


@cache
def zone_names() -> dict[str, str]:
    """Return each zone's name, by its spelling in lower case."""
    names = files("tzdata").joinpath("zones").read_text(encoding="utf-8").split()
    return {name.lower(): name for name in names}


@cache
def _load(name: str) -> ZoneInfo:
    with files("tzdata.zoneinfo").joinpath(*name.split("/")).open("rb") as file:
        return ZoneInfo.from_file(file, key=name)


def zone_named(name: str) -> ZoneInfo:
    names = zone_names()
    wanted = name.strip().lower().replace(" ", "_")
    if wanted in names:
        return _load(names[wanted])
    raise SkyfactsError(
        f"zone must be an IANA name such as Europe/London, not {quoted(name)}.{_nearest_zone(wanted)}"
    )


@cache
def _with_own_history(merged: ZoneInfo) -> ZoneInfo:
    with zipfile.ZipFile(HISTORIES) as archive:
        if merged.key not in archive.namelist():
            return merged
        with archive.open(merged.key) as file:
            return ZoneInfo.from_file(file, key=merged.key)


def own_zone_named(name: str) -> ZoneInfo:
    return _with_own_history(zone_named(name))


@cache
def histories_version() -> str:
    with zipfile.ZipFile(HISTORIES) as archive:
        return archive.comment.decode()


def _nearest_zone(wanted: str) -> str:
    """Return a sentence that suggests the zone which was meant, or nothing.

    It suggests only a place, and only for a near miss: the name nearest to GMT+2 is Etc/GMT+2, which is UTC−2.
    """
    places = {
        lower: full for lower, full in zone_names().items() if "/" in lower and not lower.startswith("etc/")
    }
    places |= {lower.rpartition("/")[2]: full for lower, full in places.items()}
    nearest = difflib.get_close_matches(wanted[:100], places, n=1, cutoff=0.8)
    return f" Did you mean {places[nearest[0]]}?" if nearest else ""


def resolve(local: datetime, zone: tzinfo) -> Resolved:
    """Find the instant at which a zone's clocks show a time.

    A time in a gap moves forward by the gap's length, and a repeated one is its first occurrence.
    """
    # Both follow from fold=0, which reads the time with the offset from before the change.
    instant = local.replace(tzinfo=zone, fold=0).astimezone(UTC)
    by_later_offset = local.replace(tzinfo=zone, fold=1).astimezone(UTC)
    warning = None
    if instant != by_later_offset:
        warning = ClockWarning.GAP if instant > by_later_offset else ClockWarning.AMBIGUOUS
    return Resolved(instant, instant.astimezone(zone), warning)
