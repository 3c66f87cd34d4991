"""One page of results that needs no other file, to send to somebody."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from skyfacts.base.files import project_root
from skyfacts.evidence.report import summaries
from skyfacts.evidence.verdict import Verdict
from skyfacts.formats.leaderboards import Leaderboard
from skyfacts.pages.charts.report import charts_of
from skyfacts.pages.templates import Templates
from skyfacts.publication.scored import Scored


class Wording(NamedTuple):
    """The leaderboard, just as the command prints it."""

    title: str
    heading: list[str]
    rows: list[list[str]]
    remarks: Iterable[str]


def render_report_page(board: Leaderboard, entries: Sequence[Scored], wording: Wording) -> bytes:
    """`entries` are in the order of the leaderboard's rows."""
    charts = charts_of(board, entries)
    context = {"board": board, "entries": entries, "wording": wording, "charts": charts}
    return Templates(project_root() / "site_src/pages", context).render("_report_page.html.j2", "index")


def render_conformance_page(verdict: Verdict) -> bytes:
    context = {"report": verdict.report, "groups": summaries(verdict.report), "baseline": verdict.baseline}
    return Templates(project_root() / "site_src/pages", context).render("_conformance_page.html.j2", "index")
