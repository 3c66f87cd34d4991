"""Clock times in named zones, from the pinned `tzdata` package.

`zoneinfo.ZoneInfo(name)` would prefer the system's files, which differ from machine to machine.

The package merges zones that have agreed since 1970, so that Stockholm has Berlin's past. Keys are drawn with it
as it is. The fact checker takes each merged zone's own history from `zone-histories.zip`.
"""

import zipfile
from datetime import UTC, datetime, tzinfo
from enum import StrEnum
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import NamedTuple
from zoneinfo import ZoneInfo

import tzdata

from skyfacts.base.errors import SkyfactsError, quoted

TZDB_VERSION: str = tzdata.IANA_VERSION
HISTORIES = Path(__file__).with_name("zone-histories.zip")
RELIABLE_FROM_YEAR = 1970
# One letter makes another word of anything shorter.
_SHORTEST_MISSPELLING = 5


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


def _as_key(name: str) -> str:
    return name.strip().lower().replace(" ", "_")


def is_zone(name: str) -> bool:
    return _as_key(name) in zone_names()


def _file_of(name: str) -> Traversable:
    return files("tzdata.zoneinfo").joinpath(*name.split("/"))


@cache
def _load(name: str) -> ZoneInfo:
    with _file_of(name).open("rb") as file:
        return ZoneInfo.from_file(file, key=name)


def zone_named(name: str) -> ZoneInfo:
    if is_zone(name):
        return _load(zone_names()[_as_key(name)])
    meant = misspelt_zone(name)
    hint = f" Did you mean {meant}?" if meant else ""
    raise SkyfactsError(f"zone must be an IANA name such as Europe/London, not {quoted(name)}.{hint}")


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


def are_one_zone(name: str, other: str) -> bool:
    """Return whether two zones' names stand for the same clocks since 1970, as Asia/Calcutta and Asia/Kolkata do."""
    return _file_of(name).read_bytes() == _file_of(other).read_bytes()


def _is_one_slip_from(written: str, right: str) -> bool:
    """Return whether at most one letter was added, dropped, changed, or swapped with the next."""
    while written and written[:1] == right[:1]:
        written, right = written[1:], right[1:]
    is_swapped = written[:2] == right[1::-1] and written[2:] == right[2:]
    return is_swapped or written[1:] in (right, right[1:]) or written == right[1:]


def misspelt_zone(name: str) -> str | None:
    """Return the one zone that a name is a slip of the pen for, with or without its continent.

    Only places count: the name nearest to GMT+2 is Etc/GMT+2, which is UTC−2.
    """
    wanted = _as_key(name)
    if len(wanted) < _SHORTEST_MISSPELLING:
        return None
    meant = [
        full
        for key, full in zone_names().items()
        if "/" in key
        and not key.startswith("etc/")
        and any(_is_one_slip_from(wanted, right) for right in (key, key.rpartition("/")[2]))
    ]
    return meant[0] if meant and all(are_one_zone(meant[0], each) for each in meant) else None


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
