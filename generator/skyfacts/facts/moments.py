"""The time that a claim is about."""

from datetime import date, datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.files import Json
from skyfacts.base.times import Span, date_in_prose, iso
from skyfacts.facts.days import any_zone_day, local_days
from skyfacts.formats.checker import ClockReading
from skyfacts.formats.requests import Claim, PositionsRequest
from skyfacts.sky.civil import ClockWarning, resolve, zone_named

_WARNINGS: dict[object, str] = {
    ClockWarning.GAP: " (the clocks skipped the time given, so it was moved forward)",
    ClockWarning.AMBIGUOUS: " (the time given came twice, and this is the first)",
}


def _require_one_of(**given: object) -> None:
    names = [name for name, value in given.items() if value is not None]
    if len(names) != 1:
        surplus = f", not both {names[0]} and {names[1]}" if names else ""
        raise SkyfactsError(f"give {' or '.join(given)}{surplus}")


class Instant(NamedTuple):
    """`reading` says how a local clock time was turned into the instant, if one was given."""

    at: datetime
    asked: Json
    reading: ClockReading

    @classmethod
    def of(cls, request: Claim | PositionsRequest) -> "Instant":
        # A zone changes nothing beside an instant, but a wrong one is still a mistake.
        zone = None if request.zone is None else zone_named(request.zone)
        _require_one_of(instant=request.instant, local=request.local)
        if request.instant:
            return cls(request.instant, {"instant": iso(request.instant)}, {})
        if not (request.local and zone):
            raise SkyfactsError("local needs a zone, such as Europe/London")
        found = resolve(request.local, zone)
        warning = found.warning and found.warning.value
        reading: ClockReading = {"zone": zone.key, "offset": found.offset, "warning": warning}
        return cls(found.instant, {"local": request.local.isoformat(), "zone": zone.key}, reading)

    @property
    def in_prose(self) -> str:
        return f"at {clock_in_prose(self.at)}{_WARNINGS.get(self.reading.get('warning'), '')}"


class Day(NamedTuple):
    day: date
    zone: ZoneInfo | None
    window: Span

    @classmethod
    def of(cls, claim: Claim) -> "Day":
        day, zone = claim.required("date", claim.date), None if claim.zone is None else zone_named(claim.zone)
        return cls(day, zone, local_days(day, day, zone) if zone else any_zone_day(day))

    @property
    def asked(self) -> Json:
        return {"date": str(self.day), **({"zone": self.zone.key} if self.zone else {})}

    @property
    def in_prose(self) -> str:
        return f"{date_in_prose(self.day)} in {self.zone.key if self.zone else 'any time zone'}"

    def includes(self, instant: datetime) -> bool:
        """Where clocks go back across midnight, a window holds some minutes of the neighbouring date."""
        return self.zone is None or instant.astimezone(self.zone).date() == self.day


def moment_of(claim: Claim) -> Instant | Day:
    _require_one_of(instant=claim.instant, date=claim.date, local=claim.local)
    return Day.of(claim) if claim.date else Instant.of(claim)


def place_of(request: Claim | PositionsRequest) -> tuple[float, float]:
    return request.required("latitude", request.latitude), request.required("longitude", request.longitude)


def clock_in_prose(instant: datetime, zone: ZoneInfo | None = None) -> str:
    shown = instant.astimezone(zone) if zone else instant
    return f"{shown:%H:%M:%S} {'local time' if zone else 'UTC'} on {date_in_prose(shown)}"
