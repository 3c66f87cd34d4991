"""The time that a claim is about."""

from datetime import UTC, date, datetime, time, timezone, tzinfo
from typing import NamedTuple

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.files import Json
from skyfacts.base.times import Span, date_in_prose, iso, spelt
from skyfacts.facts.clocks import CAVEAT, day_of, instant_of, is_doubtful, is_mirrored, kept_at, now
from skyfacts.facts.days import any_zone_day, local_days
from skyfacts.facts.places import whereabouts
from skyfacts.formats.arguments import Present
from skyfacts.formats.checker import ClockReading
from skyfacts.formats.requests import Claim, PositionsRequest
from skyfacts.sky.civil import ClockWarning, Resolved, resolve

_WARNINGS: dict[object, str] = {
    ClockWarning.GAP: " (the clocks skipped the time given, so it was moved forward)",
    ClockWarning.AMBIGUOUS: " (the time given came twice, and this is the first)",
}


def _require_one_of(**given: object) -> None:
    names = [name for name, value in given.items() if value is not None]
    if len(names) != 1:
        surplus = f", not both {names[0]} and {names[1]}" if names else ""
        raise SkyfactsError(f"give {' or '.join(given)}{surplus}")


def _refuse_if_mirrored(longitude: float | None, zone: tzinfo) -> None:
    if longitude is not None and is_mirrored(longitude, zone):
        raise SkyfactsError(
            f"longitude {longitude} is far from {zone}, but {-longitude} fits it: east is positive and west is "
            "negative. Change its sign, or if both are right, give the time as an instant with its offset."
        )


def _doubts(clocks: tzinfo | None, day: date) -> ClockReading:
    reading: ClockReading = {}
    if isinstance(clocks, timezone):
        reading["localMeanTime"] = True
    if is_doubtful(clocks, day):
        reading["caveat"] = CAVEAT
    return reading


class StatedInstant(NamedTuple):
    """The instant that a request is about. `reading` says how a local clock time, if given, was turned into it."""

    at: datetime
    asked: Json
    reading: ClockReading

    @classmethod
    def of(cls, request: Claim | PositionsRequest) -> "StatedInstant":
        # A zone or place does not move an instant, but a wrong one is still a mistake.
        where = whereabouts(request)
        zone: tzinfo | None = where.zone
        instant, local = request.instant, request.local
        if isinstance(request, PositionsRequest) and not (instant or local):
            instant = Present.NOW
        _require_one_of(instant=instant, local=local)
        if instant:
            at = instant_of(instant)
            return cls(at, {"instant": iso(at)}, {})
        if not (local and zone):
            raise SkyfactsError("local needs a zone, such as Europe/London, or a place")
        _refuse_if_mirrored(where.longitude, zone)
        if isinstance(local, Present):
            present = now()
            found = Resolved(present, present.astimezone(zone), None)
            local = found.local.replace(tzinfo=None, fold=0)
        else:
            zone = kept_at(zone, local, where.longitude)
            found = resolve(local, zone)
        warning = found.warning.value if found.warning else None
        reading: ClockReading = {"zone": str(zone), "offset": found.offset, "warning": warning}
        if found.warning is ClockWarning.AMBIGUOUS:
            reading["laterInstant"] = iso(local.replace(tzinfo=zone, fold=1).astimezone(UTC).replace(fold=0))
        # A leap second is marked by its fold, which the change of zone has dropped.
        at = instant_of(found.instant.replace(fold=local.fold))
        return cls(at, {"local": spelt(local), "zone": str(zone)}, reading | _doubts(zone, local))

    @property
    def in_prose(self) -> str:
        warning = _WARNINGS.get(self.reading.get("warning"), "")
        return f"at {clock_in_prose(self.at)}{warning}"


class Day(NamedTuple):
    """The date that a claim is about, in one zone or, with none, in every zone."""

    day: date
    zone: tzinfo | None
    window: Span

    @classmethod
    def of(cls, claim: Claim | PositionsRequest) -> "Day":
        where = whereabouts(claim)
        zone = where.zone
        day = day_of(claim.required("date", claim.date), zone)
        if zone is None:
            return cls(day, None, any_zone_day(day))
        clocks = kept_at(zone, datetime.combine(day, time(12)), where.longitude)
        return cls(day, clocks, local_days(day, day, clocks))

    @property
    def asked(self) -> Json:
        asked = {"date": str(self.day)}
        if self.zone:
            asked["zone"] = str(self.zone)
        return asked

    @property
    def reading(self) -> ClockReading:
        return _doubts(self.zone, self.day)

    @property
    def in_prose(self) -> str:
        return f"{date_in_prose(self.day)} in {self.zone or 'any time zone'}"

    def includes(self, instant: datetime) -> bool:
        """Return whether an instant of the window is on this date.

        Where clocks go back across midnight, a window holds some minutes of the neighbouring date.
        """
        return self.zone is None or instant.astimezone(self.zone).date() == self.day


def moment_of(claim: Claim | PositionsRequest) -> StatedInstant | Day:
    _require_one_of(instant=claim.instant, date=claim.date, local=claim.local)
    return Day.of(claim) if claim.date else StatedInstant.of(claim)


def place_of(request: Claim | PositionsRequest) -> tuple[float, float]:
    where = whereabouts(request)
    if where.latitude is None and where.longitude is None:
        raise SkyfactsError(
            "place is missing: give a town, or a latitude and a longitude that are not both 0"
        )
    return request.required("latitude", where.latitude), request.required("longitude", where.longitude)


def names_a_point(request: Claim | PositionsRequest) -> bool:
    """Return whether a request says where on Earth it is. A longitude alone only says whose mean time a clock kept."""
    return whereabouts(request).latitude is not None


def local_reading(request: PositionsRequest, at: datetime) -> Json:
    """Return the town that a request names, and what its clocks or its zone's showed at an instant."""
    where = whereabouts(request)
    if where.zone is None:
        return {}
    clocks = kept_at(where.zone, at.astimezone(where.zone).replace(tzinfo=None), where.longitude)
    shown = Resolved(at, at.astimezone(clocks), None)
    reading = {"local": shown.local.isoformat(), "zone": str(clocks), "offset": shown.offset, "warning": None}
    # The instant is certain whatever the records of the clocks are worth, so there is no caveat.
    mean_time = {"localMeanTime": True} if isinstance(clocks, timezone) else {}
    return {**reading, **mean_time, **where.taken}


def clock_in_prose(instant: datetime, zone: tzinfo | None = None) -> str:
    if zone is None:
        clock = iso(instant).partition("T")[2][: len("HH:MM:SS")]  # `iso` can spell a leap second
        return f"{clock} UTC on {date_in_prose(instant)}"
    local = instant.astimezone(zone)
    return f"{local:%H:%M:%S} local time on {date_in_prose(local)}"
