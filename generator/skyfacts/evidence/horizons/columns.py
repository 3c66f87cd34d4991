"""Finding the time and the astrometric position in the rows of an observer table, CSV or fixed-width."""

import re
from datetime import UTC, datetime
from typing import NamedTuple, Self

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.times import MONTHS, SECONDS_PER_DAY, UNIX_EPOCH_JD

# Quantity 1 under its names of various years. Quantity 45, "(ICRF-a-app)", is another thing.
_ASTROMETRIC = re.compile(r"R\.A\._*\((?:ICRF(?:/J2K|/J2000(?:\.0)?)?|J2000(?:\.0)?)\)(?:_*DEC\.?)?")
_JULIAN_DATE = re.compile(r"Date_*JD(?:UT|TT)")
_CALENDAR_DATE = re.compile(r"Date_*\((?:UT|TT|ZONE)\)_*HR:MN(?::S[SC](?:\.f+)?)?")
# As in "2024-Jan-05 12:00" and "b0044-Mar-15 12:00:00.000". A leap second is the 60th.
_WRITTEN_DATE = re.compile(
    r"(?P<before_christ>b?) ?(?P<year>\d{4})-(?P<month>\w{3})-(?P<day>\d\d)"
    r" (?P<hour>\d\d):(?P<minute>\d\d)(?::(?P<seconds>[0-6]\d(?:\.\d+)?))?"
)
_MONTH_NUMBERS = {name[:3]: number for number, name in enumerate(MONTHS, start=1)}
_WORD = re.compile(r"\S+")
# Stands for any date of the Julian calendar, all of which are long before the years compared.
_LONG_AGO = datetime(1000, 1, 1, tzinfo=UTC).timestamp()
_FIRST_GREGORIAN_YEAR = 1583
_LARGEST_JULIAN_DATE = 1e7


class Observation(NamedTuple):
    """One row: a POSIX timestamp on the table's own clock, and a position in degrees.

    `seconds` are to be added to the timestamp. They are kept apart, since they may reach 60.
    """

    timestamp: float
    seconds: float
    right_ascension: float
    declination: float


class _Column(NamedTuple):
    """A cell's number in a CSV table, and otherwise the characters that lie under its name."""

    cell: int | None
    start: int
    end: int

    @classmethod
    def named(cls, name: re.Pattern[str], heading: str) -> Self | None:
        found = name.search(heading)
        if not found:
            return None
        cell = heading.count(",", 0, found.start()) if "," in heading else None
        return cls(cell, found.start(), found.end())

    def words(self, row: str, cells: int = 1) -> list[str]:
        if self.cell is not None:
            return " ".join(row.split(",")[self.cell : self.cell + cells]).split()
        # A figure may stick out from under its name.
        return [w[0] for w in _WORD.finditer(row) if w.start() < self.end and w.end() > self.start]


class TableLayout(NamedTuple):
    """Where a table has its time and its position, and how it writes the time."""

    time: _Column
    position: _Column
    julian: bool
    whole_minutes: bool

    @classmethod
    def under(cls, heading: str) -> Self:
        position = _Column.named(_ASTROMETRIC, heading)
        if not position:
            raise SkyfactsError("it has no astrometric ICRF right ascension and declination (quantity 1)")
        # A Julian date is never cut short at the minute, so it is taken where there are both.
        julian = _Column.named(_JULIAN_DATE, heading)
        time = julian or _Column.named(_CALENDAR_DATE, heading)
        if not time:
            raise SkyfactsError("it has no column of dates in UT or TT")
        return cls(time, position, julian=bool(julian), whole_minutes=not julian and "HR:MN:" not in heading)

    def read(self, row: str) -> Observation:
        """Read one row, and raise ValueError if it is not as its heading says."""
        time = " ".join(self.time.words(row))
        timestamp, seconds = _julian(time) if self.julian else _calendar(time)
        right_ascension, declination = _angles(self.position.words(row, cells=2))
        return Observation(timestamp, seconds, right_ascension, declination)


def _julian(text: str) -> tuple[float, float]:
    day = float(text)
    if not 0 <= day < _LARGEST_JULIAN_DATE:
        raise ValueError(text)
    return (day - UNIX_EPOCH_JD) * SECONDS_PER_DAY, 0.0


def _calendar(text: str) -> tuple[float, float]:
    found = _WRITTEN_DATE.fullmatch(text)
    if not found or found["month"] not in _MONTH_NUMBERS:
        raise ValueError(text)
    year = int(found["year"])
    if found["before_christ"] or year < _FIRST_GREGORIAN_YEAR:
        return _LONG_AGO, 0.0
    month = _MONTH_NUMBERS[found["month"]]
    moment = datetime(year, month, int(found["day"]), int(found["hour"]), int(found["minute"]), tzinfo=UTC)
    return moment.timestamp(), float(found["seconds"] or 0)


def _sexagesimal(whole: str, minutes: str, seconds: str) -> float:
    size = abs(int(whole)) + int(minutes) / 60 + float(seconds) / 3600
    # The sign is read from the text, since "-00" has one.
    return -size if whole.startswith("-") else size


def _angles(words: list[str]) -> tuple[float, float]:
    """Read a right ascension and a declination as degrees, from three words each or from one each."""
    if len(words) == 6:
        right_ascension = 15 * _sexagesimal(*words[:3])  # it is written in hours
        declination = _sexagesimal(*words[3:])
    else:
        right_ascension, declination = map(float, words)
    if not (0 <= right_ascension <= 360 and abs(declination) <= 90):
        raise ValueError(words)
    return right_ascension, declination
