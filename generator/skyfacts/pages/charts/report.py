"""The charts of a report or a leaderboard, for its page or as files."""

from collections.abc import Sequence

from skyfacts.formats.leaderboards import Leaderboard
from skyfacts.formats.measures import part_in_words
from skyfacts.formats.reports import Report
from skyfacts.pages.charts.bars import chart_of_summary
from skyfacts.pages.charts.canvas import Chart, short_names
from skyfacts.pages.charts.intervals import Line, scores_with_intervals
from skyfacts.pages.charts.ladder import share_by_rung
from skyfacts.publication.scored import Scored

_LONGEST_NAME = 45
_SUMMARY = "errors"


def _by_entry(board: Leaderboard) -> Chart:
    baselines = {name: each.score for name, each in board.baselines.items()}
    lines = [Line(row.name, row.score, row.interval, baselines) for row in board.rows]
    return scores_with_intervals(lines, "Scores")


def _by_family(report: Report) -> Chart:
    lines = [
        Line(
            family,
            tally.mean_points,
            tally.points.interval,
            {name: each.families[family] for name, each in report.baselines.items()},
        )
        for family, tally in report.families.items()
    ]
    return scores_with_intervals(lines, "Scores by family")


def charts_of(board: Leaderboard, entries: Sequence[Scored]) -> dict[str, Chart]:
    """Return the charts by their names. `entries` are in the order of the leaderboard's rows."""
    charts = {}
    if len(entries) > 1:
        charts["scores"] = _by_entry(board)
    elif board.grading.grouped_by == "family":
        charts["families"] = _by_family(entries[0].report)
    for place, entry in enumerate(entries, start=1):
        if summary := chart_of_summary(entry.label, entry.report):
            charts[f"{_SUMMARY}-{place}" if len(entries) > 1 else _SUMMARY] = summary
    if board.rungs:
        charts["ladder"] = share_by_rung([(entry.label, entry.report) for entry in entries])
    return charts


def _scope(board: Leaderboard, title: str) -> list[str]:
    """Say what was scored, which a chart must do for itself once it is apart from its report."""
    sentences = [title]
    if board.part:
        sentences.append(part_in_words(board.part))
    if unfinished := [row.name for row in board.rows if row.unfinished]:
        sentences.append(f"Unfinished: {', '.join(short_names(unfinished, _LONGEST_NAME))}")
    return sentences


def chart_files(board: Leaderboard, entries: Sequence[Scored], title: str) -> dict[str, bytes]:
    """Return each chart as an SVG that stands alone, by the name of its file. `title` is the leaderboard's."""
    files = {}
    for name, chart in charts_of(board, entries).items():
        # Every other chart names its entries itself.
        needs_a_name = len(entries) == 1 and name != _SUMMARY
        owner = short_names([entries[0].label], _LONGEST_NAME) if needs_a_name else []
        files[f"{name}.svg"] = chart.as_file([*owner, *_scope(board, title)])
    return files
