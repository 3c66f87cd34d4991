"""Horizons' samples on disk, one file for each request, as an engine for the audit."""

from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import numpy as np

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.files import jsonl_bytes
from skyfacts.base.times import Grid
from skyfacts.base.writing import write_atomically
from skyfacts.base.zodiac import Body
from skyfacts.engines import Engine, UnsupportedError
from skyfacts.evidence.horizons.query import OFFICIAL_SERVER, Query
from skyfacts.evidence.references import conformance_folder
from skyfacts.formats.evidence import HORIZONS_FORMAT, HorizonsRecord
from skyfacts.formats.shape import read_json, require_format
from skyfacts.sets import SetFolder
from skyfacts.sky.clock import Floats
from skyfacts.sky.orbits import NAIF_CODES


def default_folder(questions: SetFolder) -> Path:
    """Return where a set's records are kept. That is never inside its own folder, where an extra file is drift."""
    if questions.is_published:
        return conformance_folder() / f"horizons-{questions.version}"
    folder = questions.folder.resolve()
    return folder.with_name(f"{folder.name}-horizons")


class Records(Engine):
    """A folder of Horizons' samples, as an engine.

    Each file names the server that it came from, and one from any other than `server` is refused.
    """

    name = "Horizons"
    # Its frame alone is 0.05″ from ours, so it cannot confirm an estimate's last digit.
    agrees_within_arcsec = 0.3

    def __init__(self, folder: Path, server: str | None = None) -> None:
        self.folder = folder
        self.server = server or OFFICIAL_SERVER
        self.dates: set[date] = set()
        self._read: set[Path] = set()

    def unread(self) -> list[Path]:
        """Return the files that an audit did not need, and that would otherwise be ignored in silence."""
        return sorted(set(self.folder.glob("[!.]*")) - self._read)

    def _path(self, body: Body, grid: Grid) -> Path:
        minutes = grid.step // timedelta(minutes=1)
        return self.folder / f"{body.lower()}-{grid.start:%Y%m%dT%H%M}-{grid.size}x{minutes}m.json"

    def holds(self, body: Body, grid: Grid) -> bool:
        return self._path(body, grid).exists()

    def store(self, body: Body, grid: Grid, longitudes: list[float]) -> None:
        request = Query.over(NAIF_CODES[body], grid).as_json()
        today = datetime.now(UTC).date()
        record = HorizonsRecord(
            format=1, server=self.server, recorded=today, request=request, longitudes=longitudes
        )
        write_atomically(self._path(body, grid), jsonl_bytes([record.as_json()]))

    def longitude(self, body: Body, instant: datetime) -> float:
        return float(self.longitudes(body, Grid.at(instant))[0])

    def longitudes(self, body: Body, grid: Grid) -> Floats:
        path = self._path(body, grid)
        if not path.exists():
            raise UnsupportedError
        stored = read_json(path)
        require_format(stored, HORIZONS_FORMAT, path)
        record = HorizonsRecord.parse(stored, path)
        if record.server != self.server:
            raise SkyfactsError(f"{path} came from {record.server}, not from {self.server}. Remove it.")
        request = Query.over(NAIF_CODES[body], grid).as_json()
        if record.request != request or len(record.longitudes) != grid.size:
            raise SkyfactsError(
                f"{path} does not hold the samples that its name says. Remove it and record again."
            )
        self.dates.add(record.recorded)
        self._read.add(path)
        return np.array(record.longitudes)
