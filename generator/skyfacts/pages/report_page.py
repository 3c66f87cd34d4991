"""One page of results that needs no other file, to send to somebody."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from markupsafe import Markup

from skyfacts.base.files import project_root
from skyfacts.evidence.report import summaries
from skyfacts.evidence.verdict import Verdict
from skyfacts.formats.leaderboards import Leaderboard
from skyfacts.formats.reports import Report
from skyfacts.pages.charts.bars import chart_of_summary
from skyfacts.pages.charts.intervals import Line, scores_with_intervals
from skyfacts.pages.charts.ladder import share_by_rung
from skyfacts.pages.templates import Templates
from skyfacts.publication.scored import Scored


class Wording(NamedTuple):
    """The leaderboard, just as the command prints it."""

    title: str
    heading: list[str]
    rows: list[list[str]]
    remarks: Iterable[str]


def _by_entry(board: Leaderboard) -> Markup:
    baselines = {name: each.score for name, each in board.baselines.items()}
    lines = [Line(row.name, row.score, row.interval, baselines) for row in board.rows]
    return scores_with_intervals(lines, "Scores")


def _by_family(report: Report) -> Markup:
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


def _charts(board: Leaderboard, entries: Sequence[Scored]) -> Iterator[Markup]:
    if len(entries) > 1:
        yield _by_entry(board)
    elif board.grading.grouped_by == "family":
        yield _by_family(entries[0].report)
    yield from (chart_of_summary(each.label, each.report) for each in entries)
    if board.rungs:
        yield share_by_rung([(entry.label, entry.report) for entry in entries])


def render_report_page(board: Leaderboard, entries: Sequence[Scored], wording: Wording) -> bytes:
    """`entries` are in the order of the leaderboard's rows."""
    with warnings.catch_warnings():
        # Matplotlib only measures a name. The browser draws it, with fonts of its own.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        charts = list(_charts(board, entries))
    context = {"board": board, "entries": entries, "wording": wording, "charts": charts}
    return Templates(project_root() / "site_src/pages", context).render("_report_page.html.j2", "index")


def render_conformance_page(verdict: Verdict) -> bytes:
    context = {"report": verdict.report, "groups": summaries(verdict.report), "baseline": verdict.baseline}
    return Templates(project_root() / "site_src/pages", context).render("_conformance_page.html.j2", "index")
