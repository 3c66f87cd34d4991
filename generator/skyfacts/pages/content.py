"""Everything on the site that comes from data: the rendered pages and the downloads."""

from pathlib import Path
from typing import NamedTuple

from skyfacts.conformance.thumb_rule_reach import thumb_rule_reach
from skyfacts.files import downloads_folder, read_json, sha256
from skyfacts.pages.charts import errors
from skyfacts.pages.evidence import Conformance
from skyfacts.pages.templates import Templates
from skyfacts.pages.versions import Version
from skyfacts.questions import margins
from skyfacts.questions.rules import V0
from skyfacts.sets import DEFAULT_SET, published_versions
from skyfacts.sky import clock
from skyfacts.times import years


class Content(NamedTuple):
    """`pages` go through MkDocs. `downloads` do not, or it would make pages of any Markdown among them."""

    pages: dict[str, bytes]
    downloads: dict[str, bytes]


def gather(template_folder: Path) -> Content:
    versions = {name: Version(name) for name in published_versions()}
    downloads = {path: data for version in versions.values() for path, data in version.downloads.items()}
    conformance = Conformance()
    downloads |= conformance.downloads()
    context = {
        "conformance": conformance,
        "error_by_year": errors.error_by_year,
        "versions": versions,
        "default": versions[DEFAULT_SET],
        "downloads": downloads,
        "sha256": sha256,
        "performance": read_json(downloads_folder() / "performance.json"),
        "reach": thumb_rule_reach(years(V0.first_year, V0.last_year)),
        "clock": clock,
        "margins": margins,
    }
    templates = Templates(template_folder, context)
    names = sorted(path.name for path in template_folder.glob("[!_]*.md.j2"))
    pages = {name.removesuffix(".j2"): templates.render(name, name.removesuffix(".j2")) for name in names}
    return Content(pages, downloads)
