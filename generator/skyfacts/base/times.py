"""Instants and spans on the clock, and their spellings. An instant is an aware `datetime`."""

from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

# The years that the engine answers for.
FIRST_YEAR, LAST_YEAR = 1800, 2199
SECONDS_PER_DAY = 86_400
DAY = timedelta(days=1)
UNIX_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
UNIX_EPOCH_JD = 2_440_587.5
J2000_JD = 2_451_545.0

# Spelt out because `strftime` follows the locale, and prompts must not.
MONTHS = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip


class Span(NamedTuple):
    """From `start`, inclusive, to `end`, exclusive."""

    start: datetime
    end: datetime

    @property
    def middle(self) -> datetime:
        return self.start + (self.end - self.start) / 2

    def holds(self, instant: datetime) -> bool:
        return self.start <= instant < self.end

    def padded(self, margin: timedelta) -> "Span":
        return Span(self.start - margin, self.end + margin)

    def distance_to_edge(self, instant: datetime) -> timedelta:
        return min(abs(instant - self.start), abs(instant - self.end))

    def as_json(self) -> dict[str, str]:
        return {"from": iso(self.start), "to": iso(self.end)}


class Grid(NamedTuple):
    """Evenly spaced clock times."""

    start: datetime
    step: timedelta
    size: int

    @classmethod
    def covering(cls, span: Span, step: timedelta) -> "Grid":
        """Return a grid over the span, with samples to spare so that an event near an end can still be timed."""
        spare = 2  # at each end
        steps, remainder = divmod(span.end - span.start, step)
        if remainder:
            steps += 1
        return cls(span.start - spare * step, step, size=steps + 1 + 2 * spare)

    @classmethod
    def at(cls, instant: datetime) -> "Grid":
        return cls(instant, timedelta(minutes=1), 1)

    def time(self, index: float) -> datetime:
        return self.start + self.step * index


def utc_midnight(day: date) -> datetime:
    return datetime(day.year, day.month, day.day, tzinfo=UTC)


def years(first: int, last: int) -> Span:
    return Span(datetime(first, 1, 1, tzinfo=UTC), datetime(last + 1, 1, 1, tzinfo=UTC))


def from_timestamp(seconds: float) -> datetime:
    """Like `datetime.fromtimestamp`, which on Windows refuses years before 1970."""
    return UNIX_EPOCH + timedelta(seconds=seconds)


def is_leap_second(instant: datetime) -> bool:
    """Say whether this is second 60. `datetime` has none, so in UTC it is kept as the repeat of second 59."""
    return bool(instant.fold)


def spelt(moment: datetime) -> str:
    """A time in UTC, or a clock time with no zone."""
    text = moment.isoformat()
    if not is_leap_second(moment):
        return text
    before_the_seconds = text[: len("YYYY-MM-DDThh:mm:")]
    after_the_seconds = text[len("YYYY-MM-DDThh:mm:ss") :]
    return f"{before_the_seconds}60{after_the_seconds}"


def iso(instant: datetime) -> str:
    return spelt(instant.astimezone(UTC)).removesuffix("+00:00") + "Z"


def month_in_prose(day: date) -> str:
    return f"{MONTHS[day.month - 1]} {day.year}"


def date_in_prose(day: date) -> str:
    return f"{day.day} {month_in_prose(day)}"


def julian_date(instant: datetime) -> float:
    return UNIX_EPOCH_JD + instant.timestamp() / SECONDS_PER_DAY
