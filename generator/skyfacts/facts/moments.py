"""The time that a claim is about."""

from datetime import date, datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from skyfacts.facts.arguments import Arguments
from skyfacts.facts.days import any_zone_day, local_days
from skyfacts.times import Span, date_in_prose


class Instant(NamedTuple):
    at: datetime

    @classmethod
    def read(cls, arguments: Arguments) -> "Instant":
        arguments.zone()  # changes nothing here, but a wrong one is still a mistake
        return cls(arguments.instant())

    @property
    def asked(self) -> dict[str, object]:
        return {"instant": self.at}

    @property
    def in_prose(self) -> str:
        return f"at {clock_in_prose(self.at)}"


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
        Day.read(arguments) if arguments.only_one_of("instant", "date") == "date" else Instant.read(arguments)
    )


def clock_in_prose(instant: datetime, zone: ZoneInfo | None = None) -> str:
    shown = instant.astimezone(zone) if zone else instant
    return f"{shown:%H:%M:%S} {'local time' if zone else 'UTC'} on {date_in_prose(shown)}"
