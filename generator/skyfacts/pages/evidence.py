"""What the pages say about the engine's conformance."""

from itertools import groupby
from operator import itemgetter
from statistics import median
from typing import NamedTuple

from skyfacts.conformance import dense_scan
from skyfacts.conformance.references import conformance_folder
from skyfacts.conformance.report import as_csv, conformance_report, summaries
from skyfacts.conformance.rows import HORIZONS
from skyfacts.files import json_bytes, read_bytes, read_json
from skyfacts.zodiac import ARCSEC_PER_DEGREE, angle_between


class FrameOffset(NamedTuple):
    """At one instant: the difference that all bodies share, and the most that any departs from it."""

    year: int
    shared: float
    scatter: float


class Conformance:
    def __init__(self) -> None:
        self.report = conformance_report()
        self.rows = self.report["rows"]
        self.groups = summaries(self.report)
        self.dense_scan = read_json(dense_scan.record_path())
        self.swiss_totals = dense_scan.SWISS_TOTALS
        self.failed = [row for row in self.rows if not row["passed"]]

    def frame_offsets(self) -> list[FrameOffset]:
        offsets = []
        for year, rows in groupby(
            sorted(self.groups[HORIZONS].rows, key=itemgetter("year")), itemgetter("year")
        ):
            signed = [angle_between(row["value"], row["reference"]) * ARCSEC_PER_DEGREE for row in rows]
            shared = median(signed)
            offsets.append(FrameOffset(int(year), shared, max(abs(each - shared) for each in signed)))
        return offsets

    def downloads(self) -> dict[str, bytes]:
        folder = conformance_folder()
        stored = sorted(
            path for path in folder.rglob("[!.]*") if path.is_file() and path.name != "baseline.json"
        )
        return {
            "conformance/rows.json": json_bytes(self.report),
            "conformance/rows.csv": as_csv(self.report).encode(),
            **{path.relative_to(folder.parent).as_posix(): read_bytes(path) for path in stored},
        }
