"""Everything on the site that comes from data: the rendered pages and the downloads."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from skyfacts.conformance.almanac_trials import scores_without_close_calls, thumb_rule_reach
from skyfacts.conformance.margin_case import margins_of_v1
from skyfacts.conformance.mercury_loop import mercury_loop
from skyfacts.files import downloads_folder, project_root, read_bytes, read_json, sha256
from skyfacts.pages.charts import errors, scores, sky
from skyfacts.pages.evidence import Conformance
from skyfacts.pages.results import Result
from skyfacts.pages.templates import Templates
from skyfacts.pages.versions import Version
from skyfacts.questions.cities import cities
from skyfacts.questions.rules import V0, V1
from skyfacts.results import published_runs
from skyfacts.sets import DEFAULT_SET, published_versions
from skyfacts.sky import clock
from skyfacts.times import years


class Content(NamedTuple):
    """`pages` go through MkDocs. `downloads` do not, or it would make pages of any Markdown among them."""

    pages: dict[str, bytes]
    downloads: dict[str, bytes]


_CHARTS = (
    errors.error_by_year,
    errors.against_pathfinder,
    scores.scores_by_family,
    sky.date_window,
    sky.retrograde_loop,
)


def _downloads(
    versions: Iterable[Version], conformance: Conformance, results: list[Result]
) -> dict[str, bytes]:
    downloads = conformance.downloads() | {"CITATION.cff": read_bytes(project_root() / "CITATION.cff")}
    downloads |= {
        f"schemas/{path.name}": read_bytes(path) for path in sorted(downloads_folder().glob("schemas/*.json"))
    }
    for each in [*(version.downloads for version in versions), *(result.downloads for result in results)]:
        downloads |= each
    return downloads


def _measurements(conformance: Conformance) -> dict[str, object]:
    return {
        "performance": read_json(downloads_folder() / "performance.json"),
        "reach": thumb_rule_reach(years(V0.first_year, V0.last_year)),
        "almanac_unrestricted": scores_without_close_calls(V1),
        "v1_margins": margins_of_v1(conformance.rows),
        "mercury_loop": mercury_loop(),
        "cities": cities(),
        "clock": clock,
    }


def _pages(templates: Templates, versions: Iterable[Version], results: list[Result]) -> dict[str, bytes]:
    pages = {name: templates.render(f"{name}.j2", name) for name in templates.page_names()}
    for version in versions:
        page = f"questions/{version.name}.md"
        pages[page] = templates.render("_questions.md.j2", page, version=version)
        # nginx serves .mjs as a binary, which browsers refuse to import, so the page loads a .js copy.
        pages[f"assets/scorer-{version.name}.js"] = version.downloads[f"{version.name}/scorer.mjs"]
    for result in results:
        page = f"results/{result.name}.md"
        pages[page] = templates.render("_result.md.j2", page, result=result)
    return pages


def gather(template_folder: Path, site_url: str = "") -> Content:
    versions = {name: Version(name, site_url) for name in published_versions()}
    conformance, results = Conformance(), [Result(run) for run in published_runs()]
    downloads = _downloads(versions.values(), conformance, results)
    context = {
        "versions": versions,
        "default": versions[DEFAULT_SET],
        "conformance": conformance,
        "results": results,
        "downloads": downloads,
        "sha256": sha256,
        **_measurements(conformance),
        **{draw.__name__: draw for draw in _CHARTS},
    }
    return Content(_pages(Templates(template_folder, context), versions.values(), results), downloads)
