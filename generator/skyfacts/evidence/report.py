"""All the conformance rows, as the document that is printed, published and held to a baseline."""

from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

import numpy as np

from skyfacts.base.files import Json, csv_text
from skyfacts.evidence import pathfinder
from skyfacts.evidence.references import LongRangeLongitude, conformance_folder
from skyfacts.evidence.rows import angle_row
from skyfacts.formats.evidence import ConformanceReport, ConformanceRow
from skyfacts.sky import civil, engine
from skyfacts.sky.clock import J2000_JD
from skyfacts.sky.positions import longitudes

LONG_RANGE_FLOOR_ARCSEC = 0.5
_DAYS_PER_YEAR = 365.25


class Summary(NamedTuple):
    """Rows of one kind, and the largest errors among them."""

    title: str
    rows: list[ConformanceRow]

    @property
    def passed(self) -> int:
        return sum(row.passed for row in self.rows)

    @property
    def unit(self) -> str:
        return self.rows[0].unit

    @property
    def floor(self) -> float:
        return min(row.floor for row in self.rows)

    def worst(self, field: str = "error") -> float | None:
        return max((error for row in self.rows if (error := getattr(row, field)) is not None), default=None)

    def worse_than_pathfinder(self) -> list[ConformanceRow]:
        return [row for row in self.rows if row.error is None or row.error > (row.pathfinder_error or 0)]


def record_path() -> Path:
    return conformance_folder() / "baseline.json"


def _long_range_row(case: LongRangeLongitude) -> ConformanceRow:
    days = case.jd_tt - J2000_JD
    value = float(longitudes(case.body, np.array([days]))[0])
    about: Json = {
        "case": case.case,
        "body": case.body,
        "jd_tt": case.jd_tt,
        "year": round(2000 + days / _DAYS_PER_YEAR, 2),
    }
    return angle_row(
        value, case.longitude_deg, LONG_RANGE_FLOOR_ARCSEC, suite="horizons", section="longitude", **about
    )


def conformance_report() -> ConformanceReport:
    packages = {name: version(name) for name in ("skyfacts", "skyfield", "numpy", "scipy", "tzdata")}
    return ConformanceReport(
        versions=packages | {"tzdb": civil.TZDB_VERSION, "ephemeris": engine.description().ephemeris},
        rows=[*pathfinder.rows(), *map(_long_range_row, LongRangeLongitude.table())],
    )


def summaries(report: ConformanceReport) -> dict[str, Summary]:
    titles = {
        "longitude": "PathFinder longitudes",
        "cusp": "PathFinder house cusps",
        "crossing": "PathFinder crossings",
        "station": "PathFinder stations",
        "civil": "PathFinder civil times",
        "horizons": "More Horizons longitudes",
    }
    grouped = {name: Summary(title, []) for name, title in titles.items()}
    for row in report.rows:
        grouped[row.suite if row.suite in grouped else row.kind or row.section].rows.append(row)
    return grouped


def as_csv(report: ConformanceReport) -> str:
    rows = [row.as_json() for row in report.rows]
    columns = list(dict.fromkeys(name for row in rows for name in row))
    return csv_text(columns, ([row.get(column) for column in columns] for row in rows))
