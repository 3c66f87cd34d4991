"""The reference tables. Their shape is fixed here, so that damage is an error and never a smaller suite."""

import csv
import math
from collections.abc import Callable, Mapping
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from skyfacts.errors import SkyfactsError, quoted
from skyfacts.files import downloads_folder, read_bytes
from skyfacts.sky.houses import HouseSystem
from skyfacts.zodiac import Body, Direction

CHIRON = "Chiron"
Reference = dict[str, Any]


def conformance_folder() -> Path:
    return downloads_folder() / "conformance"


def _number(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(text)
    return number


def _instant(text: str) -> datetime:
    if not text.endswith("Z"):
        raise ValueError(text)
    return datetime.fromisoformat(text)


def _name(text: str) -> str:
    if not text:
        raise ValueError(text)
    return text


def _cusp(text: str) -> int:
    return range(1, 13).index(int(text)) + 1


class Table(NamedTuple):
    file: str
    size: int
    columns: Mapping[str, Callable[[str], object]]
    unique: tuple[str, ...] = ("case",)

    def read(self) -> list[Reference]:
        path = conformance_folder() / "references" / self.file
        heading, *lines = list(csv.reader(read_bytes(path).decode("utf-8-sig", "replace").splitlines())) or [
            []
        ]
        if heading != ["case", *self.columns]:
            raise SkyfactsError(f"{path} should have the columns case, {', '.join(self.columns)}")
        rows = [self._row(cells, f"{path}, line {number}") for number, cells in enumerate(lines, start=2)]
        distinct = len({tuple(row[column] for column in self.unique) for row in rows})
        if not len(rows) == distinct == self.size:
            raise SkyfactsError(
                f"{path} should have {self.size} different rows, and has {distinct} in {len(rows)} lines"
            )
        return rows

    def _row(self, cells: list[str], where: str) -> Reference:
        columns = {"case": _name, **self.columns}
        if len(cells) != len(columns):
            raise SkyfactsError(f"{where}: expected {len(columns)} cells, and found {len(cells)}")
        row = {}
        for (column, parse), cell in zip(columns.items(), cells, strict=True):
            try:
                row[column] = parse(cell)
            except ValueError as error:
                raise SkyfactsError(f"{where}: {quoted(cell)} is not a valid {column}") from error
        return row


def _numbers(*names: str) -> dict[str, Callable[[str], object]]:
    return dict.fromkeys(names, _number)


_WINDOW = {
    "window_start": _instant,
    "window_days": _number,
    "instant": _instant,
    "pathfinder_error_min": _number,
}

LONGITUDES = Table(
    "longitudes.csv",
    44,
    {"body": lambda name: name if name == CHIRON else Body(name), "horizons_target": int, "instant": _instant}
    | _numbers("longitude_deg", "pathfinder_error_arcsec"),
)
CUSPS = Table(
    "cusps.csv",
    48,
    {
        "instant_ut1": _instant,
        **_numbers("latitude_deg", "longitude_east_deg"),
        "system": HouseSystem,
        "cusp": _cusp,
    }
    | _numbers("longitude_deg", "pathfinder_error_arcsec"),
    unique=("case", "cusp"),
)
CROSSINGS = Table(
    "crossings.csv", 3, {"body": Body, "motion": Direction, "longitude_deg": _number, **_WINDOW}
)
STATIONS = Table("stations.csv", 3, {"body": Body, "motion": Direction, **_WINDOW})
TIMING_SAMPLES = Table(
    "timing-samples.csv",
    78,
    {"horizons_target": int, "instant": _instant, "longitude_deg": _number},
    unique=("case", "instant"),
)
CIVIL_TIMES = Table(
    "civil-times.csv",
    3,
    {
        "local": datetime.fromisoformat,
        "zone": _name,
        "instant": _instant,
        "offset": _name,
        "resolved_local": datetime.fromisoformat,
        "warning": lambda code: code or None,
        "tzdb": _name,
    },
)
CHIRON_STATE = Table(
    "chiron.csv",
    1,
    _numbers("jd_tdb", "x_au", "y_au", "z_au", "vx_au_per_day", "vy_au_per_day", "vz_au_per_day"),
)
LONG_RANGE = Table(
    "long-range-longitudes.csv",
    240,
    {"body": Body, "horizons_target": int} | _numbers("jd_tt", "longitude_deg"),
)
