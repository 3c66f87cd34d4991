"""The pages that come from data."""

from collections.abc import Iterable

from skyfacts.base.files import project_root, sha256
from skyfacts.formats.reports import Report
from skyfacts.pages.charts import bars, errors, intervals, ladder, scores, sky
from skyfacts.pages.charts.canvas import Chart
from skyfacts.pages.templates import Templates
from skyfacts.publication.gather import Publication
from skyfacts.publication.methods import ScoredMethod
from skyfacts.publication.result import Result
from skyfacts.scorer.points import points_for


def labelled(contestants: Iterable[Result | ScoredMethod]) -> list[tuple[str, Report]]:
    return [(each.label, each.report) for each in contestants]


def scores_side_by_side(contestants: Iterable[Result | ScoredMethod]) -> Chart:
    best_first = sorted(contestants, key=lambda each: -each.report.points.total)
    lines = [intervals.Line(e.label, e.report.mean_points, e.report.points.interval, {}) for e in best_first]
    return intervals.scores_with_intervals(lines, "Scores")


_FUNCTIONS = (
    sha256,
    points_for,
    errors.error_by_year,
    errors.against_pathfinder,
    errors.sweep_by_year,
    labelled,
    scores_side_by_side,
    bars.errors_against_bars,
    bars.chart_of_summary,
    ladder.share_by_rung,
    scores.scores_by_family,
    sky.date_window,
    sky.retrograde_loop,
)
HELPERS = {function.__name__: function for function in _FUNCTIONS}


def render_pages(publication: Publication) -> dict[str, bytes]:
    templates = Templates(project_root() / "site_src/pages", publication._asdict() | HELPERS)
    pages = {name: templates.render(f"{name}.j2", name) for name in templates.page_names()}
    for version in publication.versions.values():
        page = f"questions/{version.name}.md"
        pages[page] = templates.render("_questions.md.j2", page, version=version)
        # nginx serves .mjs as a binary, which browsers refuse to import, so the page loads a .js copy.
        pages[f"assets/scorer-{version.name}.js"] = version.downloads[f"{version.name}/scorer.mjs"]
    pages["assets/scorer.js"] = publication.downloads[f"scorers/{publication.scorer}/scorer.mjs"]
    for engine in publication.engines:
        page = f"engines/{engine.library.slug}.md"
        pages[page] = templates.render("_engine.md.j2", page, engine=engine)
    for result in publication.results:
        page = f"results/{result.name}.md"
        pages[page] = templates.render("_result.md.j2", page, result=result)
    return pages
