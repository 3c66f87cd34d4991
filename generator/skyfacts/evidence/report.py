"""All the conformance rows, as the document that is printed, published and held to a baseline."""

from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from skyfacts.base.files import csv_text
from skyfacts.evidence import long_range, other_houses, pathfinder
from skyfacts.evidence.references import conformance_folder
from skyfacts.formats.evidence import ConformanceReport, ConformanceRow
from skyfacts.sky import civil, engine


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

    def by_floor(self) -> list["Summary"]:
        """Apart, so that no error is shown beside a floor that is not its own. Only Chiron's differs."""
        floors = sorted({row.floor for row in self.rows})
        parts = [[row for row in self.rows if row.floor == floor] for floor in floors]
        return [Summary(self.title, parts[0]), *(Summary(f"{self.title}: {p[0].body}", p) for p in parts[1:])]

    def worst(self, field: str = "error") -> float | None:
        return max((error for row in self.rows if (error := getattr(row, field)) is not None), default=None)

    def worse_than_pathfinder(self) -> list[ConformanceRow]:
        return [row for row in self.rows if row.error is None or row.error > (row.pathfinder_error or 0)]


def record_path() -> Path:
    return conformance_folder() / "baseline.json"


def conformance_report() -> ConformanceReport:
    packages = {
        name: version(name) for name in ("skyfacts", "skyfield", "numpy", "scipy", "tzdata", "pyerfa")
    }
    return ConformanceReport(
        versions=packages | {"tzdb": civil.TZDB_VERSION, "ephemeris": engine.description().ephemeris},
        rows=[*pathfinder.rows(), *long_range.rows(), *other_houses.rows()],
    )


def summaries(report: ConformanceReport) -> dict[str, Summary]:
    titles = {
        "longitude": "PathFinder longitudes",
        "cusp": "PathFinder house cusps",
        "crossing": "PathFinder crossings",
        "station": "PathFinder stations",
        "civil": "PathFinder civil times",
        "horizons": "More Horizons longitudes",
        "houses": "More house cusps",
    }
    grouped = {name: Summary(title, []) for name, title in titles.items()}
    for row in report.rows:
        grouped[row.suite if row.suite in grouped else row.kind or row.section].rows.append(row)
    return grouped


def as_csv(report: ConformanceReport) -> str:
    rows = [row.as_json() for row in report.rows]
    columns = list(dict.fromkeys(name for row in rows for name in row))
    return csv_text(columns, ([row.get(column) for column in columns] for row in rows))
