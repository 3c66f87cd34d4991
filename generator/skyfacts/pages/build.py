"""Building the site beside its destination, so that a failure leaves the previous one whole."""

import os
import shutil
import subprocess
import sys
from datetime import date
from pathlib import Path

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.files import project_root
from skyfacts.base.scratch import scratch_folder
from skyfacts.base.times import utc_midnight
from skyfacts.base.writing import write_files
from skyfacts.pages.links import broken_links
from skyfacts.pages.output import replace_site
from skyfacts.publication.citation import SiteAddresses


def _stage(stage: Path, pages: dict[str, bytes]) -> None:
    """Lay out what MkDocs builds from: a plain folder of Markdown, and no hooks, which its successors ignore."""
    root = project_root()
    shutil.copyfile(root / "mkdocs.yml", stage / "mkdocs.yml")
    shutil.copytree(root / "docs", stage / "docs")
    shutil.copytree(root / "site_src/assets", stage / "docs/assets")
    shutil.copytree(root / "site_src/overrides", stage / "site_src/overrides")
    write_files(stage / "docs", pages)


def _run_mkdocs(stage: Path, site_url: str, day: date, repository: str = "") -> None:
    # MkDocs stamps the sitemap with the time of the build unless it is given one.
    environment = {"SOURCE_DATE_EPOCH": str(int(utc_midnight(day).timestamp())), **os.environ}
    environment["SKYFACTS_SITE_URL"] = site_url or "null"
    environment["SKYFACTS_REPOSITORY"] = repository or "null"
    command = [sys.executable, "-m", "mkdocs", "--no-color", "build", "--strict"]
    run = subprocess.run(
        command,
        cwd=stage,
        env=environment,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    if run.returncode:
        lines = (run.stdout + run.stderr).strip().splitlines()
        causes = [line for line in lines if line.startswith(("WARNING", "ERROR", "Error"))] or lines[-1:]
        raise SkyfactsError("MkDocs could not build the site:\n" + "\n".join(causes))


def build_site(
    out: Path, pages: dict[str, bytes], downloads: dict[str, bytes], addresses: SiteAddresses, day: date
) -> None:
    """Build the site, check its links, and put it in `out`.

    `downloads` bypass MkDocs, which would make pages of Markdown.
    """
    out = out.resolve()
    with scratch_folder(out) as stage:
        _stage(stage, pages)
        _run_mkdocs(stage, addresses.site_url, day, addresses.repository)
        write_files(stage / "site/downloads", downloads)
        if broken := list(broken_links(stage / "site")):
            raise SkyfactsError("\n".join(broken))
        replace_site(stage / "site", out)
