"""The time that a date stands for, in one zone or in all of them."""

from bisect import bisect_left
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.times import DAY, Span, utc_midnight

_SECOND = timedelta(seconds=1)


def any_zone_day(day: date) -> Span:
    """Return a date in every zone together: from midnight at UTC+14 to the next midnight at UTC−12."""
    return Span(utc_midnight(day) - timedelta(hours=14), utc_midnight(day) + timedelta(hours=36))


def _arrivals(day: date, zone: tzinfo) -> list[datetime]:
    """When the zone's calendar reaches or passes `day`: twice, if its clocks go back across midnight."""
    midnights = (datetime.combine(day, time(fold=fold), zone) for fold in (0, 1))
    early, late = sorted(each.astimezone(UTC).replace(fold=0) for each in midnights)

    def reached(instant: datetime) -> bool:
        return instant.astimezone(zone).date() >= day

    if reached(early):
        went_back_across_midnight = early != late and not reached(late - _SECOND)
        return [early, late] if went_back_across_midnight else [early]
    # Midnight was skipped, so the day begins when the clocks jump.
    candidates = range((late - early) // _SECOND)
    seconds = bisect_left(candidates, True, key=lambda second: reached(early + second * _SECOND))
    return [early + seconds * _SECOND]


def local_days(first: date, last: date, zone: tzinfo) -> Span:
    """Return the span from the first moment of `first` to the last of `last`."""
    span = Span(_arrivals(first, zone)[0], _arrivals(last + DAY, zone)[-1])
    if span.start == span.end:
        raise SkyfactsError(f"the date {first} never happened in {zone}, whose clocks skipped it")
    return span
