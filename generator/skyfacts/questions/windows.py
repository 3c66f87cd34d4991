"""A date, month or year as a span of time: all offsets from −12:00 to +14:00 together."""

from datetime import date, datetime, timedelta
from typing import NamedTuple

from skyfacts.base.times import DAY, Span, month_in_prose, utc_midnight

EASTMOST_OFFSET = timedelta(hours=14)
WESTMOST_OFFSET = timedelta(hours=-12)


class Period(NamedTuple):
    """A named month or year: its first day and the day after its last."""

    name: str
    first: date
    following: date

    @classmethod
    def year_of(cls, day: date) -> "Period":
        return cls(str(day.year), date(day.year, 1, 1), date(day.year + 1, 1, 1))

    @classmethod
    def month_of(cls, day: date) -> "Period":
        first = date(day.year, day.month, 1)
        return cls(month_in_prose(day), first, (first + 31 * DAY).replace(day=1))

    @property
    def in_utc(self) -> Span:
        return Span(utc_midnight(self.first), utc_midnight(self.following))

    @property
    def widened(self) -> Span:
        return _in_any_zone(self.first, self.following)


def _in_any_zone(first: date, following: date) -> Span:
    return Span(utc_midnight(first) - EASTMOST_OFFSET, utc_midnight(following) - WESTMOST_OFFSET)


def date_window(day: date) -> Span:
    return _in_any_zone(day, day + DAY)


def dates_around(instant: datetime) -> list[date]:
    return [instant.date() + shift * DAY for shift in (-1, 0, 1)]


def dates_holding(instant: datetime) -> list[date]:
    """Return the dates that it is somewhere on Earth at an instant in UTC."""
    in_the_west = (instant + WESTMOST_OFFSET).date()
    in_the_east = (instant + EASTMOST_OFFSET).date()
    return list(map(date.fromordinal, range(in_the_west.toordinal(), in_the_east.toordinal() + 1)))
