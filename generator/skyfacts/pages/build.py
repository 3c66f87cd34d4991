"""Building the site beside its destination, so that a failure leaves the previous one whole."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from skyfacts.errors import SkyfactsError
from skyfacts.files import downloads_folder, project_root, scratch_folder, write_files
from skyfacts.pages.content import gather
from skyfacts.pages.links import broken_links
from skyfacts.pages.output import replace_site
from skyfacts.questions.rules import VERSIONS
from skyfacts.releases import drift
from skyfacts.sky.kernel import verify_kernel
from skyfacts.times import utc_midnight


def _verify_inputs() -> None:
    verify_kernel()
    if damage := [
        each
        for version in drift.all_versions()
        for each in drift.version_file_drift(version, downloads_folder() / version)
    ]:
        raise SkyfactsError(drift.describe(damage))


def _stage(stage: Path, pages: dict[str, bytes]) -> None:
    """MkDocs gets a plain folder of Markdown and no hooks, which its successors would ignore."""
    root = project_root()
    shutil.copyfile(root / "mkdocs.yml", stage / "mkdocs.yml")
    shutil.copytree(root / "docs", stage / "docs")
    shutil.copytree(root / "site_src/assets", stage / "docs/assets")
    shutil.copytree(root / "site_src/overrides", stage / "site_src/overrides")
    write_files(stage / "docs", pages)


def _run_mkdocs(stage: Path, site_url: str) -> None:
    # MkDocs stamps the sitemap with the time of the build unless it is given one.
    newest = max(rules.reference for rules in VERSIONS.values())
    environment = {"SOURCE_DATE_EPOCH": str(int(utc_midnight(newest).timestamp())), **os.environ}
    environment["SKYFACTS_SITE_URL"] = site_url or "null"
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


def build_site(out: Path, site_url: str = "") -> None:
    """`site_url` is empty, or ends in a slash."""
    out = out.resolve()
    _verify_inputs()
    content = gather(project_root() / "site_src/pages", site_url)
    with scratch_folder(out) as stage:
        _stage(stage, content.pages)
        _run_mkdocs(stage, site_url)
        write_files(stage / "site/downloads", content.downloads)
        if broken := list(broken_links(stage / "site")):
            raise SkyfactsError("\n".join(broken))
        replace_site(stage / "site", out)
