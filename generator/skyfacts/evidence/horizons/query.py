"""A request for quantity 31, and the rows of its reply."""

from datetime import timedelta
from typing import NamedTuple

from skyfacts.base.errors import SkyfactsError, shorten
from skyfacts.base.files import Json
from skyfacts.base.retries import TransientError
from skyfacts.base.times import Grid, julian_date

OFFICIAL_SERVER = "https://ssd.jpl.nasa.gov/api/horizons.api"
# The version of the API whose replies `Query` was written to read.
API_VERSION = "1.2"
CHIRON_ID = 2060
# Horizons is reported to cut longer lists of instants without a word.
MOST_LISTED = 75
_JD_TOLERANCE = 1e-6


class Query(NamedTuple):
    """A request for one target's longitudes.

    `epochs` is what astroquery takes: Julian dates, or a start, stop and step that yield them.
    """

    target: int
    julian_dates: list[float]
    epochs: list[float] | dict[str, str]
    time_scale: str = "UT"

    @classmethod
    def listed(cls, target: int, julian_dates: list[float], time_scale: str = "UT") -> "Query":
        assert len(julian_dates) <= MOST_LISTED
        return cls(target, julian_dates, julian_dates, time_scale)

    @classmethod
    def over(cls, target: int, grid: Grid) -> "Query":
        dates = [julian_date(grid.time(index)) for index in range(grid.size)]
        if grid.size == 1:
            return cls.listed(target, dates)
        start, stop = (f"{grid.time(index):%Y-%m-%d %H:%M}" for index in (0, grid.size - 1))
        minutes = grid.step // timedelta(minutes=1)
        return cls(target, dates, {"start": start, "stop": stop, "step": f"{minutes}m"})

    def as_json(self) -> Json:
        return {
            "id": self.target,
            "location": "500@399",
            "quantities": "31",
            "epochs": self.epochs,
            "timeScale": self.time_scale,
        }

    def longitudes_in(self, reply: str) -> list[float]:
        """Read the longitudes in a reply. astroquery's own parser fails on replies in TT."""
        head, found, rest = reply.partition("$$SOE")
        if not found:
            message = " ".join(line for line in reply.splitlines() if not line.startswith("API ")).split()
            raise SkyfactsError(f"Horizons sent no table, but: {shorten(' '.join(message), 300)}")
        table, ended, _ = rest.partition("$$EOE")
        lines = table.strip().splitlines()
        if not ended or len(lines) < len(self.julian_dates):
            raise TransientError(
                f"Horizons sent a short reply: {len(lines)} of {len(self.julian_dates)} rows"
            )
        rows = self._columns(head, lines)
        if not self._is_answered_by(rows):
            raise SkyfactsError("Horizons sent rows other than those asked for")
        return [longitude for _, longitude in rows]

    def _is_answered_by(self, rows: list[tuple[float, float]]) -> bool:
        if len(rows) != len(self.julian_dates):
            return False
        for (found_jd, longitude), asked_jd in zip(rows, self.julian_dates, strict=True):
            if abs(found_jd - asked_jd) > _JD_TOLERANCE or not 0 <= longitude <= 360:
                return False
        return True

    def _columns(self, head: str, lines: list[str]) -> list[tuple[float, float]]:
        """Return each row's Julian date and longitude."""
        try:
            # A line of asterisks comes between the heading and the rows.
            heading = [name.strip() for name in head.rstrip().splitlines()[-2].split(",")]
            date = heading.index(f"Date_________JD{self.time_scale}")
            longitude = heading.index("ObsEcLon")
            rows = (line.split(",") for line in lines)
            return [(float(cells[date]), float(cells[longitude])) for cells in rows]
        except (IndexError, ValueError) as error:
            raise SkyfactsError(f"Horizons sent a table that cannot be read: {error}") from error
