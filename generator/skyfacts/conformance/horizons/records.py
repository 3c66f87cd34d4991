"""Horizons' samples on disk, one file for each request, as a source for the audit."""

import json
from datetime import UTC, datetime, timedelta
from pathlib import Path

import numpy as np

from skyfacts.conformance.audit.sampling import Grid, Source, UnavailableError
from skyfacts.conformance.horizons.query import OFFICIAL_SERVER, Query
from skyfacts.conformance.references import conformance_folder
from skyfacts.errors import SkyfactsError
from skyfacts.files import read_json, well_formed, write_atomically
from skyfacts.sets import QuestionSet
from skyfacts.sky.clock import Floats
from skyfacts.sky.positions import NAIF_CODES
from skyfacts.zodiac import Body

FORMAT = 1


def default_folder(questions: QuestionSet) -> Path:
    """Never inside the set's own folder, where an extra file is drift."""
    if questions.is_published:
        return conformance_folder() / f"horizons-{questions.version}"
    folder = questions.folder.resolve()
    return folder.with_name(f"{folder.name}-horizons")


class Records(Source):
    """Each file names the server that it came from, and one from any other than `server` is refused."""

    def __init__(self, folder: Path, server: str | None = None) -> None:
        self.folder = folder
        self.server = server or OFFICIAL_SERVER
        self.dates: set[str] = set()
        self._read: set[Path] = set()

    def unread(self) -> list[Path]:
        """After an audit: the files that no question needed, and that would otherwise be ignored in silence."""
        return sorted(set(self.folder.glob("[!.]*")) - self._read)

    def _path(self, body: Body, grid: Grid) -> Path:
        minutes = grid.step // timedelta(minutes=1)
        return self.folder / f"{body.lower()}-{grid.start:%Y%m%dT%H%M}-{grid.size}x{minutes}m.json"

    def store(self, body: Body, grid: Grid, longitudes: list[float]) -> None:
        record = {
            "format": FORMAT,
            "server": self.server,
            "recorded": str(datetime.now(UTC).date()),
            "request": Query.over(NAIF_CODES[body], grid).as_json(),
            "longitudes": longitudes,
        }
        write_atomically(self._path(body, grid), (json.dumps(record) + "\n").encode())

    def longitudes(self, body: Body, grid: Grid) -> Floats:
        path = self._path(body, grid)
        if not path.exists():
            raise UnavailableError
        record = read_json(path)
        with well_formed(path):
            if record["format"] != FORMAT:
                raise SkyfactsError(f"{path} is in a format that needs a newer skyfacts")
            if record["server"] != self.server:
                raise SkyfactsError(
                    f"{path} came from {record['server']}, not from {self.server}. Remove it."
                )
            values = np.array(record["longitudes"], dtype=np.float64)
            asked = Query.over(NAIF_CODES[body], grid).as_json()
            if record["request"] != asked or values.shape != (grid.size,) or not np.isfinite(values).all():
                raise ValueError(
                    "it does not hold the samples that its name says. Remove it and record again."
                )
            self.dates.add(record["recorded"])
        self._read.add(path)
        return values
