"""A report's tables as cells, the same at a terminal and on a page."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from skyfacts.formats.leaderboards import Standing
from skyfacts.formats.measures import error_in_words, rung_name
from skyfacts.formats.reports import Interval, Report, ReportTally, Sampling
from skyfacts.formats.scores import Reading


class Table(NamedTuple):
    heading: list[str]
    rows: list[list[str]]


def ends_of(interval: Interval) -> str:
    """A hyphen between the ends would be lost beside a minus sign."""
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


# These are also a leaderboard's columns.
BAR_COLUMNS: dict[str, Callable[[ReportTally | Standing], str]] = {
    "median error": lambda each: error_in_words(each.bars.median_error, "degrees") if each.bars else "-",
    "median bar": lambda each: error_in_words(each.bars.median_bar, "degrees") if each.bars else "-",
    "bars held": lambda each: f"{each.bars.coverage:.0%}" if each.bars else "-",
}


def _columns(report: Report) -> dict[str, Callable[[ReportTally], str]]:
    columns: dict[str, Callable[[ReportTally], str]] = {"count": lambda tally: str(tally.count)}
    if report.is_graded:
        columns |= {"score (95% CI)": score_of, **BAR_COLUMNS}
    else:
        columns |= {f"{reading} (95% CI)": partial(share_right, reading) for reading in Reading}
    return columns | ({"agree": lambda tally: agreement(tally.samples)} if report.samples else {})


def _table(report: Report, first: str, tallies: Mapping[str, ReportTally]) -> Table:
    columns = _columns(report)
    return Table(
        [first, *columns],
        [[name, *(cell(each) for cell in columns.values())] for name, each in tallies.items()],
    )


def by_rung(report: Report) -> Table:
    return _table(report, "rung", {rung_name(each.rung): each for each in report.rungs})


def median_errors(report: Report) -> Table:
    rows = [
        [name, error_in_words(each.median_error, each.error_unit)] for name, each in report.families.items()
    ]
    return Table(["family", "median error"], rows)


def by_family(report: Report) -> Table:
    """The last row is the whole, and the last columns are the baselines."""
    families = report.families if len(report.families) > 1 or not report.is_graded else {}
    heading, rows = _table(report, "family", {**families, "all": report})
    baselines = report.baselines.values()
    return Table(
        [*heading, *report.baselines],
        [[*row, *(f"{each.families.get(row[0], each.score):.1%}" for each in baselines)] for row in rows],
    )


def by_body_or_time(report: Report) -> Table:
    """A graded set asks only about the past."""
    if report.is_graded:
        return _table(report, "body", report.bodies)
    return _table(report, "body or time", report.bodies | report.tenses)
