"""The published precisions that moved when scorer 4 stopped pooling the families, for the errata."""

from collections.abc import Iterable
from typing import NamedTuple

from skyfacts import scorer
from skyfacts.formats.reports import Report


class MovedPrecision(NamedTuple):
    label: str
    pooled: float | None
    report: Report


def _pooled(report: Report) -> float | None:
    """Return the precision that scorers 2 and 3 give, which is that of all the questions taken as one family."""
    marks = [
        {"family": "all", "rung": row.rung, "answered": True, "share": row.mean_points} for row in report.rows
    ]
    found = scorer.find_precision(marks, ["all"], [each.rung for each in report.rungs])
    precision: float | None = found["precision"]
    return precision


def moved_precisions(reports: Iterable[tuple[str, Report]]) -> list[MovedPrecision]:
    both_ways = [MovedPrecision(label, _pooled(report), report) for label, report in reports]
    return [each for each in both_ways if each.pooled != each.report.precision]
