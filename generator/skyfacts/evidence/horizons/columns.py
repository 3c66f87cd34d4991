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
_WRITTEN_DATE = re.compile(r"(b?) ?(\d{4})-(\w{3})-(\d\d) (\d\d):(\d\d)(?::([0-6]\d(?:\.\d+)?))?")
_MONTH_NUMBERS = {name[:3]: number for number, name in enumerate(MONTHS, start=1)}
_WORD = re.compile(r"\S+")
# Stands for any date of the Julian calendar, all of which are long before the years compared.
_LONG_AGO = datetime(1000, 1, 1, tzinfo=UTC).timestamp()
_FIRST_GREGORIAN_YEAR = 1583


class Observation(NamedTuple):
    """A POSIX timestamp on the table's own clock, seconds more (apart, as they may reach 60), and degrees."""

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
        if not (found := name.search(heading)):
            return None
        return cls(heading.count(",", 0, found.start()) if "," in heading else None, *found.span())

    def words(self, row: str, cells: int = 1) -> list[str]:
        if self.cell is not None:
            return " ".join(row.split(",")[self.cell : self.cell + cells]).split()
        # A figure may stick out from under its name.
        return [w[0] for w in _WORD.finditer(row) if w.start() < self.end and w.end() > self.start]


class Columns(NamedTuple):
    time: _Column
    position: _Column
    julian: bool
    whole_minutes: bool

    @classmethod
    def under(cls, heading: str) -> Self:
        if not (position := _Column.named(_ASTROMETRIC, heading)):
            raise SkyfactsError("it has no astrometric ICRF right ascension and declination (quantity 1)")
        # A Julian date is never cut short at the minute, so it is taken where there are both.
        julian = _Column.named(_JULIAN_DATE, heading)
        if not (time := julian or _Column.named(_CALENDAR_DATE, heading)):
            raise SkyfactsError("it has no column of dates in UT or TT")
        return cls(time, position, bool(julian), not julian and "HR:MN:" not in heading)

    def read(self, row: str) -> Observation:
        """Raises ValueError if the row is not as its heading says."""
        time = " ".join(self.time.words(row))
        return Observation(
            *(_julian(time) if self.julian else _calendar(time)), *_angles(self.position.words(row, cells=2))
        )


def _julian(text: str) -> tuple[float, float]:
    if not 0 <= (day := float(text)) < 1e7:
        raise ValueError(text)
    return (day - UNIX_EPOCH_JD) * SECONDS_PER_DAY, 0.0


def _calendar(text: str) -> tuple[float, float]:
    if not (found := _WRITTEN_DATE.fullmatch(text)) or found[3] not in _MONTH_NUMBERS:
        raise ValueError(text)
    before_christ, year, month, day, hour, minute, seconds = found.groups()
    if before_christ or int(year) < _FIRST_GREGORIAN_YEAR:
        return _LONG_AGO, 0.0
    moment = datetime(int(year), _MONTH_NUMBERS[month], int(day), int(hour), int(minute), tzinfo=UTC)
    return moment.timestamp(), float(seconds or 0)


def _sexagesimal(whole: str, minutes: str, seconds: str) -> float:
    size = abs(int(whole)) + int(minutes) / 60 + float(seconds) / 3600
    # The sign is read from the text, since "-00" has one.
    return -size if whole.startswith("-") else size


def _angles(words: list[str]) -> tuple[float, float]:
    if len(words) == 6:
        right_ascension, declination = 15 * _sexagesimal(*words[:3]), _sexagesimal(*words[3:])
    else:
        right_ascension, declination = map(float, words)
    if not (0 <= right_ascension <= 360 and abs(declination) <= 90):
        raise ValueError(words)
    return right_ascension, declination
