"""The clocks that a place really kept, and the time that it is now. `str` of a zone is its IANA name."""

from datetime import UTC, date, datetime, timedelta, timezone, tzinfo

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.times import DAY, is_leap_second, iso
from skyfacts.formats.arguments import Present
from skyfacts.sky.civil import RELIABLE_FROM_YEAR
from skyfacts.sky.time_data import LEAP_DATES

CAVEAT = (
    f"Records of clock time before {RELIABLE_FROM_YEAR} can be wrong, and towns often differed from their zone. "
    "If you know the offset, give an instant with it, which settles the matter."
)
_SECONDS_PER_DEGREE = 240
# What tzdb calls a zone's time before it had a standard, and before its city was settled.
_MEAN_TIME = "LMT"
_UNRECORDED = "-00"
# A place further than this from a zone's city is not where the clock was.
_WIDEST_ZONE = timedelta(hours=4)
# A longitude is far from a zone's city beyond the first of these, and can fit the zone up to the second.
_FAR_DEGREES = 20
_FITTING_DEGREES = 30


def now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


def kept_at(zone: tzinfo, local: datetime, longitude: float | None) -> tzinfo:
    """Return the clocks that a place in a zone kept at a time.

    Before standard time each town kept the mean time of its own longitude, not that of its zone's city.
    """
    kept = zone.tzname(local)
    if longitude is None or kept not in (_MEAN_TIME, _UNRECORDED):
        return zone
    own = timedelta(seconds=round(longitude * _SECONDS_PER_DEGREE))
    if kept == _MEAN_TIME:
        citys = zone.utcoffset(local) or timedelta()
        # The date line has moved, so the zone says which day it was.
        own += round((citys - own) / DAY) * DAY
        if abs(own - citys) > _WIDEST_ZONE:
            return zone
    return timezone(own, str(zone))


def _degrees_apart(one: float, other: float) -> float:
    return abs((one - other + 180) % 360 - 180)


def is_mirrored(longitude: float, zone: tzinfo) -> bool:
    """Return whether a longitude is far from a zone, but would fit it with its sign changed."""
    # A zone's history begins with its city's mean time, which gives that city's longitude. An offset has no city.
    if zone.tzname(datetime.min) != _MEAN_TIME:
        return False
    city = (zone.utcoffset(datetime.min) or timedelta()).total_seconds() / _SECONDS_PER_DEGREE
    as_given = _degrees_apart(longitude, city)
    mirrored = _degrees_apart(-longitude, city)
    return as_given > _FAR_DEGREES and mirrored < min(as_given / 2, _FITTING_DEGREES)


def is_doubtful(zone: tzinfo | None, day: date) -> bool:
    """Return whether the record of a zone's clocks may be wrong on a day."""
    if zone is None or day.year >= RELIABLE_FROM_YEAR:
        return False
    if isinstance(zone, timezone):  # a town's own mean time, from `kept_at`
        return True
    # Names such as UTC and Etc/GMT-2 are offsets, and only those have one without being told the time.
    return zone.utcoffset(None) is None


def day_of(given: date | Present, zone: tzinfo | None) -> date:
    return now().astimezone(zone or UTC).date() if isinstance(given, Present) else given


def instant_of(given: datetime | Present) -> datetime:
    if isinstance(given, Present):
        return now()
    if is_leap_second(given):
        really_came = f"{given:%H:%M}" == "23:59" and given.date() + DAY in LEAP_DATES
        if not really_came:
            raise SkyfactsError(f"there was no leap second at {iso(given)}")
    return given
