"""The time that a claim is about."""

from collections.abc import Mapping
from datetime import date, datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from skyfacts.facts.arguments import Arguments
from skyfacts.facts.days import any_zone_day, local_days
from skyfacts.sky.civil import ClockWarning
from skyfacts.times import Span, date_in_prose

_WARNINGS: dict[object, str] = {
    ClockWarning.GAP: " (the clocks skipped the time given, so it was moved forward)",
    ClockWarning.AMBIGUOUS: " (the time given came twice, and this is the first)",
}


class Instant(NamedTuple):
    """`reading` says how a local clock time was turned into the instant, if one was given."""

    at: datetime
    asked: Mapping[str, object]
    reading: Mapping[str, object]

    @classmethod
    def read(cls, arguments: Arguments) -> "Instant":
        # A zone changes nothing beside an instant, but a wrong one is still a mistake.
        zone = arguments.zone()
        if arguments.only_one_of("instant", "local") == "instant":
            instant = arguments.instant()
            return cls(instant, {"instant": instant}, {})
        given, found = arguments.local()
        asked = {"local": given.isoformat(), "zone": zone and zone.key}
        return cls(
            found.instant, asked, {"zone": asked["zone"], "offset": found.offset, "warning": found.warning}
        )

    @property
    def in_prose(self) -> str:
        return f"at {clock_in_prose(self.at)}{_WARNINGS.get(self.reading.get('warning'), '')}"


class Day(NamedTuple):
    day: date
    zone: ZoneInfo | None
    window: Span

    @classmethod
    def read(cls, arguments: Arguments) -> "Day":
        day, zone = arguments.day("date"), arguments.zone()
        return cls(day, zone, local_days(day, day, zone) if zone else any_zone_day(day))

    @property
    def asked(self) -> dict[str, object]:
        return {"date": self.day, **({"zone": self.zone.key} if self.zone else {})}

    @property
    def in_prose(self) -> str:
        return f"{date_in_prose(self.day)} in {self.zone.key if self.zone else 'any time zone'}"

    def includes(self, instant: datetime) -> bool:
        """Where clocks go back across midnight, a window holds some minutes of the neighbouring date."""
        return self.zone is None or instant.astimezone(self.zone).date() == self.day


def read_moment(arguments: Arguments) -> Instant | Day:
    return (
        Day.read(arguments)
        if arguments.only_one_of("instant", "date", "local") == "date"
        else Instant.read(arguments)
    )


def clock_in_prose(instant: datetime, zone: ZoneInfo | None = None) -> str:
    shown = instant.astimezone(zone) if zone else instant
    return f"{shown:%H:%M:%S} {'local time' if zone else 'UTC'} on {date_in_prose(shown)}"
