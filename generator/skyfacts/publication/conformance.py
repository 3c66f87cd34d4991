"""The engine's conformance, as it is published."""

from itertools import groupby
from statistics import median
from typing import NamedTuple

from skyfacts.base.files import read_bytes
from skyfacts.base.zodiac import ARCSEC_PER_DEGREE, angle_between
from skyfacts.evidence import dense_scan, nasa_eclipses, points, sweep, swiss_events, usno
from skyfacts.evidence.references import conformance_folder
from skyfacts.evidence.report import as_csv, conformance_report, record_path, summaries
from skyfacts.formats.comparisons import (
    EclipseComparison,
    EventCounts,
    PointComparison,
    Sweep,
    TimeComparison,
)
from skyfacts.formats.evidence import ConformanceRow, DenseScan
from skyfacts.sky.eclipses import DOUBTS


class FrameOffset(NamedTuple):
    """At one instant: the difference that all bodies share, and the most that any departs from it."""

    year: int
    shared: float
    scatter: float


def _year(row: ConformanceRow) -> float:
    return row.year or 0.0


def _frame_offsets(rows: list[ConformanceRow]) -> list[FrameOffset]:
    offsets = []
    for year, alike in groupby(sorted(rows, key=_year), _year):
        signed = [
            angle_between(float(row.value or 0), float(row.reference or 0)) * ARCSEC_PER_DEGREE
            for row in alike
        ]
        shared = median(signed)
        offsets.append(FrameOffset(int(year), shared, max(abs(each - shared) for each in signed)))
    return offsets


class Conformance:
    def __init__(self) -> None:
        self.report = conformance_report()
        self.rows = self.report.rows
        self.groups = summaries(self.report)
        self.failed = [row for row in self.rows if not row.passed]
        self.frame_offsets = _frame_offsets(self.groups["horizons"].rows)
        self.zodiacs = [row for row in self.rows if row.suite == "zodiacs"]
        self.dense_scan = DenseScan.read(dense_scan.record_path())
        self.swiss_events = EventCounts.read(swiss_events.record_path())
        self.points = PointComparison.read(points.record_path())
        self.sweep = Sweep.read(sweep.record_path())
        self.usno = TimeComparison.read(usno.record_path())
        self.eclipses = EclipseComparison.read(nasa_eclipses.record_path())
        self.eclipse_doubts = DOUBTS
        folder = conformance_folder()
        stored = sorted(path for path in folder.rglob("[!.]*") if path.is_file() and path != record_path())
        self.downloads = {
            "conformance/rows.json": self.report.as_bytes(),
            "conformance/rows.csv": as_csv(self.report).encode(),
            **{path.relative_to(folder.parent).as_posix(): read_bytes(path) for path in stored},
        }
