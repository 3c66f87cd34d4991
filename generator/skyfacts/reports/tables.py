"""A report's tables as cells, the same at a terminal and on a page."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from skyfacts.base.quantities import error_in_words, rung_name
from skyfacts.base.statistics import Interval
from skyfacts.formats.precision import precision_figure
from skyfacts.formats.reports import Report, ReportTally, Sampling
from skyfacts.formats.scores import Reading


class Table(NamedTuple):
    heading: list[str]
    rows: list[list[str]]


def ends_of(interval: Interval) -> str:
    """Spell an interval in percentage points. A hyphen between its ends would be lost beside a minus sign."""
    low, high = (100 * end for end in interval)
    return f"{low:4.1f}{' to ' if low < 0 else '-'}{high:4.1f}"


def with_interval(share: float, interval: Interval) -> str:
    return f"{share:.1%} ({ends_of(interval)})"


def score_of(tally: ReportTally) -> str:
    return with_interval(tally.mean_points, tally.points.interval)


def share_right(reading: Reading, tally: ReportTally) -> str:
    return with_interval(tally.by(reading).correct / tally.count, tally.intervals[reading])


def agreement(samples: Sampling | None) -> str:
    return "-" if not samples or samples.agreement is None else f"{samples.agreement:.1%}"


def _summary_cell(heading: str, tally: ReportTally) -> str:
    return tally.summary_cells.get(heading, "-")


def _score_alone(tally: ReportTally) -> str:
    return f"{tally.mean_points:.1%}"


def _columns(report: Report, *, with_intervals: bool) -> dict[str, Callable[[ReportTally], str]]:
    columns: dict[str, Callable[[ReportTally], str]] = {"count": lambda tally: str(tally.count)}
    for reading in report.scored_readings:
        columns[f"{reading} (95% CI)"] = partial(share_right, reading)
    if not report.scored_readings:
        columns |= {"score (95% CI)": score_of} if with_intervals else {"score": _score_alone}
    columns |= {heading: partial(_summary_cell, heading) for heading in report.grading.headings}
    if report.samples:
        columns["agree"] = lambda tally: agreement(tally.samples)
    return columns


def _table(
    report: Report, first: str, tallies: Mapping[str, ReportTally], *, with_intervals: bool = True
) -> Table:
    columns = _columns(report, with_intervals=with_intervals)
    return Table(
        [first, *columns],
        [[name, *(cell(each) for cell in columns.values())] for name, each in tallies.items()],
    )


def by_rung(report: Report) -> Table:
    return _table(report, "rung", {rung_name(each.rung): each for each in report.rungs})


def errors_and_precisions(report: Report) -> Table:
    rows = [
        [name, error_in_words(each.median_error, each.error_unit), precision_figure(each)]
        for name, each in report.families.items()
    ]
    return Table(["family", "median error", "precision"], rows)


def by_family(report: Report) -> Table:
    """Return a row for each family and one for the whole, with the baselines as the last columns."""
    has_family_rows = len(report.families) > 1 or report.grading.grouped_by == "family"
    families = report.families if has_family_rows else {}
    heading, rows = _table(report, "family", {**families, "all": report})
    baselines = report.baselines.values()
    return Table(
        [*heading, *report.baselines],
        [[*row, *(f"{each.families.get(row[0], each.score):.1%}" for each in baselines)] for row in rows],
    )


def by_body_or_time(report: Report) -> Table:
    if report.grading.grouped_by == "body":
        # A body has so few questions that the interval of its points spans most of the scale.
        return _table(report, "body", report.bodies, with_intervals=False)
    return _table(report, "body or time", report.bodies | report.tenses)


def every_table(report: Report) -> list[Table]:
    ladder = [by_rung(report), errors_and_precisions(report)] if report.rungs else []
    return [table for table in (*ladder, by_family(report), by_body_or_time(report)) if table.rows]
