"""All the conformance rows, as the document that is printed, published and held to a baseline."""

from collections.abc import Iterator
from importlib.metadata import version
from typing import NamedTuple

import numpy as np

from skyfacts.conformance import pathfinder, references
from skyfacts.conformance.rows import HORIZONS, Comparison, Row
from skyfacts.files import Json, csv_text
from skyfacts.sky import civil, engine
from skyfacts.sky.clock import J2000_JD
from skyfacts.sky.positions import longitudes

LONG_RANGE_FLOOR_ARCSEC = 0.5
_DAYS_PER_YEAR = 365.25


class Summary(NamedTuple):
    """Rows of one kind, and the largest errors among them."""

    title: str
    rows: list[Json]

    @property
    def passed(self) -> int:
        return sum(row["passed"] for row in self.rows)

    @property
    def unit(self) -> str:
        return str(self.rows[0]["unit"])

    @property
    def floor(self) -> float:
        return float(min(row["floor"] for row in self.rows))

    def worst(self, field: str = "error") -> float | None:
        return max((row[field] for row in self.rows if row.get(field) is not None), default=None)

    def worse_than_pathfinder(self) -> list[Json]:
        return [row for row in self.rows if row["error"] is None or row["error"] > row["pathfinder_error"]]


def _long_range_rows() -> Iterator[Row]:
    for case in references.LONG_RANGE.read():
        days = case["jd_tt"] - J2000_JD
        value = float(longitudes(case["body"], np.array([days]))[0])
        comparison = Comparison.of_angles(value, case["longitude_deg"], LONG_RANGE_FLOOR_ARCSEC)
        details = {
            "body": case["body"].value,
            "jd_tt": case["jd_tt"],
            "year": round(2000 + days / _DAYS_PER_YEAR, 2),
        }
        yield Row(HORIZONS, "longitude", case["case"], comparison, details)


def conformance_report() -> Json:
    packages = {name: version(name) for name in ("skyfacts", "skyfield", "numpy", "scipy", "tzdata")}
    versions = packages | {"tzdb": civil.TZDB_VERSION, "ephemeris": engine.IDENTITY["ephemeris"]}
    return {
        "versions": versions,
        "rows": [row.as_json() for row in (*pathfinder.rows(), *_long_range_rows())],
    }


def summaries(report: Json) -> dict[str, Summary]:
    titles = {
        "longitude": "PathFinder longitudes",
        "cusp": "PathFinder house cusps",
        "crossing": "PathFinder crossings",
        "station": "PathFinder stations",
        "civil": "PathFinder civil times",
        HORIZONS: "More Horizons longitudes",
    }
    grouped = {name: Summary(title, []) for name, title in titles.items()}
    for row in report["rows"]:
        grouped[HORIZONS if row["suite"] == HORIZONS else row.get("kind", row["section"])].rows.append(row)
    return grouped


def row_name(row: Json) -> str:
    return f"{row['case']}, cusp {row['cusp']}" if "cusp" in row else str(row["case"])


def as_csv(report: Json) -> str:
    columns = list(dict.fromkeys(name for row in report["rows"] for name in row))
    return csv_text(columns, ([row.get(column) for column in columns] for row in report["rows"]))
