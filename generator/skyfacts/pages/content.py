"""Everything on the site that comes from data: the rendered pages and the downloads."""

from pathlib import Path
from typing import NamedTuple

from skyfacts.conformance.almanac_trials import scores_without_close_calls, thumb_rule_reach
from skyfacts.conformance.margin_case import margins_of_v1
from skyfacts.files import downloads_folder, read_json, sha256
from skyfacts.pages.charts import errors, scores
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


def gather(template_folder: Path) -> Content:
    versions = {name: Version(name) for name in published_versions()}
    conformance, results = Conformance(), [Result(run) for run in published_runs()]
    downloads = conformance.downloads()
    for each in [*(v.downloads for v in versions.values()), *(result.downloads for result in results)]:
        downloads |= each
    context = {
        "versions": versions,
        "default": versions[DEFAULT_SET],
        "conformance": conformance,
        "results": results,
        "downloads": downloads,
        "performance": read_json(downloads_folder() / "performance.json"),
        "reach": thumb_rule_reach(years(V0.first_year, V0.last_year)),
        "almanac_unrestricted": scores_without_close_calls(V1),
        "v1_margins": margins_of_v1(conformance.rows),
        "cities": cities(),
        "clock": clock,
        "sha256": sha256,
        "error_by_year": errors.error_by_year,
        "scores_by_family": scores.scores_by_family,
    }
    templates = Templates(template_folder, context)
    names = sorted(path.name.removesuffix(".j2") for path in template_folder.glob("[!_]*.md.j2"))
    pages = {name: templates.render(f"{name}.j2", name) for name in names}
    for result in results:
        page = f"results/{result.name}.md"
        pages[page] = templates.render("_result.md.j2", page, result=result)
    return Content(pages, downloads)
