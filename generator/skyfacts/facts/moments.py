"""The time that a claim is about."""

from datetime import date, datetime, time, timezone, tzinfo
from typing import NamedTuple

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.files import Json
from skyfacts.base.times import Span, date_in_prose, iso, spelt
from skyfacts.facts.clocks import CAVEAT, day_of, instant_of, is_doubtful, kept_at, now
from skyfacts.facts.days import any_zone_day, local_days
from skyfacts.formats.arguments import Present
from skyfacts.formats.checker import ClockReading
from skyfacts.formats.requests import Claim, PositionsRequest
from skyfacts.sky.civil import ClockWarning, Resolved, own_zone_named, resolve

_WARNINGS: dict[object, str] = {
    ClockWarning.GAP: " (the clocks skipped the time given, so it was moved forward)",
    ClockWarning.AMBIGUOUS: " (the time given came twice, and this is the first)",
}


def _require_one_of(**given: object) -> None:
    names = [name for name, value in given.items() if value is not None]
    if len(names) != 1:
        surplus = f", not both {names[0]} and {names[1]}" if names else ""
        raise SkyfactsError(f"give {' or '.join(given)}{surplus}")


def _longitude_for_the_clock(request: Claim | PositionsRequest) -> float | None:
    """Models fill coordinates that they do not need with zeros, and no town lies there."""
    return request.longitude if request.longitude or request.latitude else None


def _doubts(clocks: tzinfo | None, day: date) -> ClockReading:
    reading: ClockReading = {"localMeanTime": True} if isinstance(clocks, timezone) else {}
    return reading | {"caveat": CAVEAT} if is_doubtful(clocks, day) else reading


class Instant(NamedTuple):
    """`reading` says how a local clock time was turned into the instant, if one was given."""

    at: datetime
    asked: Json
    reading: ClockReading

    @classmethod
    def of(cls, request: Claim | PositionsRequest) -> "Instant":
        # A zone changes nothing beside an instant, but a wrong one is still a mistake.
        zone: tzinfo | None = own_zone_named(request.zone) if request.zone else None
        local = request.local
        _require_one_of(instant=request.instant, local=local)
        if request.instant:
            at = instant_of(request.instant)
            return cls(at, {"instant": iso(at)}, {})
        if not (local and zone):
            raise SkyfactsError("local needs a zone, such as Europe/London")
        if isinstance(local, Present):
            found = Resolved(at := now(), at.astimezone(zone), None)
            local = found.local.replace(tzinfo=None, fold=0)
        else:
            zone = kept_at(zone, local, _longitude_for_the_clock(request))
            found = resolve(local, zone)
        warning = found.warning and found.warning.value
        reading: ClockReading = {"zone": str(zone), "offset": found.offset, "warning": warning}
        at = instant_of(found.instant.replace(fold=local.fold))
        return cls(at, {"local": spelt(local), "zone": str(zone)}, reading | _doubts(zone, local))

    @property
    def in_prose(self) -> str:
        return f"at {clock_in_prose(self.at)}{_WARNINGS.get(self.reading.get('warning'), '')}"


class Day(NamedTuple):
    day: date
    zone: tzinfo | None
    window: Span

    @classmethod
    def of(cls, claim: Claim) -> "Day":
        zone = own_zone_named(claim.zone) if claim.zone else None
        day = day_of(claim.required("date", claim.date), zone)
        if zone is None:
            return cls(day, None, any_zone_day(day))
        clocks = kept_at(zone, datetime.combine(day, time(12)), _longitude_for_the_clock(claim))
        return cls(day, clocks, local_days(day, day, clocks))

    @property
    def asked(self) -> Json:
        return {"date": str(self.day), **({"zone": str(self.zone)} if self.zone else {})}

    @property
    def reading(self) -> ClockReading:
        return _doubts(self.zone, self.day)

    @property
    def in_prose(self) -> str:
        return f"{date_in_prose(self.day)} in {self.zone or 'any time zone'}"

    def includes(self, instant: datetime) -> bool:
        """Where clocks go back across midnight, a window holds some minutes of the neighbouring date."""
        return self.zone is None or instant.astimezone(self.zone).date() == self.day


def moment_of(claim: Claim) -> Instant | Day:
    _require_one_of(instant=claim.instant, date=claim.date, local=claim.local)
    return Day.of(claim) if claim.date else Instant.of(claim)


def place_of(request: Claim | PositionsRequest) -> tuple[float, float]:
    return request.required("latitude", request.latitude), request.required("longitude", request.longitude)


def clock_in_prose(instant: datetime, zone: tzinfo | None = None) -> str:
    if zone is None:
        return f"{iso(instant)[11:19]} UTC on {date_in_prose(instant)}"
    return f"{instant.astimezone(zone):%H:%M:%S} local time on {date_in_prose(instant.astimezone(zone))}"
