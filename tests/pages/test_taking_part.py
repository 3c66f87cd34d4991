"""The wheel, the repository's address, the citation, and results from elsewhere."""

import configparser
import shutil
import tomllib
import zipfile
from datetime import date

import pytest
import yaml
from playwright.sync_api import expect

from skyfacts.base.errors import SkyfactsError
from skyfacts.pages import build
from skyfacts.pages.templates import Templates
from skyfacts.publication import wheel
from skyfacts.publication.citation import SiteAddresses, citation_file
from skyfacts.releases.published_runs import published_runs
from skyfacts.sets import published_versions
from tests.helpers import REPOSITORY, SITE_URL, assert_refused, read_json, run

SOURCE = "https://example.org/owner/skyfacts"
VERSION = tomllib.loads((REPOSITORY / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
WHEEL = f"skyfacts-{VERSION}-py3-none-any.whl"


def test_the_published_wheel_holds_the_command_and_the_frozen_files(site):
    archive = zipfile.ZipFile(site / "downloads" / WHEEL)
    entry_points = configparser.ConfigParser()
    entry_points.read_string(archive.read(f"skyfacts-{VERSION}.dist-info/entry_points.txt").decode())
    assert entry_points["console_scripts"]["skyfacts"] == "skyfacts.cli:main"
    for path in (REPOSITORY / "downloads").glob("v*/*.*"):
        assert archive.read(f"skyfacts/_data/{path.relative_to(REPOSITORY).as_posix()}") == path.read_bytes()
    assert [name for name in archive.namelist() if name.endswith((".pyc", ".lock"))] == []


def test_an_installed_package_offers_only_a_wheel_of_its_own_version(site, tmp_path, monkeypatch):
    monkeypatch.setattr(wheel, "project_root", lambda: tmp_path)
    assert wheel.built_wheel() is None
    assert wheel.given_wheel(site / "downloads" / WHEEL).name == WHEEL
    older = shutil.copy(site / "downloads" / WHEEL, tmp_path / "skyfacts-0.1.0-py3-none-any.whl")
    (tmp_path / WHEEL).write_text("<html>Not found</html>")
    for path in (older, tmp_path / WHEEL):
        with pytest.raises(SkyfactsError, match="is not the wheel of this version"):
            wheel.given_wheel(path)


def one_page(folder, origin, offered):
    """The Install page's own part, through the real MkDocs and theme."""
    templates = Templates(REPOSITORY / "site_src/pages", {"addresses": origin, "wheel": offered})
    build._stage(folder, {})
    for other in (folder / "docs").glob("*.md"):
        other.unlink()
    (folder / "docs/index.md").write_bytes(templates.render("_install.md.j2", "index.md"))
    (folder / "docs/harnesses.md").write_text("# Harnesses")
    (folder / "mkdocs.yml").write_text((folder / "mkdocs.yml").read_text().partition("not_in_nav")[0])
    build._run_mkdocs(folder, origin.site_url, date(2026, 12, 25), origin.repository)
    return folder / "site"


def test_a_site_with_a_repository_links_to_it_and_one_with_no_address_finds_its_own(visit, tmp_path):
    page = visit("", one_page(tmp_path, SiteAddresses("", SOURCE), wheel.Wheel(WHEEL, b"")))
    expect(page.locator("pre")).to_contain_text(f"pip install {page.url}downloads/{WHEEL}")
    expect(page.get_by_role("link", name="Source")).to_have_attribute("href", SOURCE)
    expect(page.get_by_role("link", name="Report a fault")).to_have_attribute("href", f"{SOURCE}/issues")


@pytest.mark.parametrize(("repository", "package"), [(SOURCE, f"git+{SOURCE}"), ("", ".")])
def test_without_a_wheel_the_install_page_offers_what_there_is(repository, package):
    templates = Templates(
        REPOSITORY / "site_src/pages", {"addresses": SiteAddresses("", repository), "wheel": None}
    )
    assert f"\npip install {package}\n" in templates.render("_install.md.j2", "install.md").decode()


def test_without_a_repository_none_is_invented(site):
    for page in ("index.html", "install/index.html", "submit/index.html", "404.html"):
        text = (site / page).read_text(encoding="utf-8")
        assert [words for words in ('/issues"', "git+", ">Source<", "<!-- site") if words in text] == []
    assert citation_file(SiteAddresses()) == (REPOSITORY / "CITATION.cff").read_bytes()


def test_the_pages_workflow_gives_both_addresses():
    workflow = yaml.safe_load((REPOSITORY / ".github/workflows/pages.yml").read_bytes())
    (given,) = [step["env"] for job in workflow["jobs"].values() for step in job["steps"] if "env" in step]
    makefile = (REPOSITORY / "Makefile").read_text(encoding="utf-8")
    assert [name for name in given if f'"$({name})"' in makefile] == ["SITE_URL", "REPOSITORY_URL"]


@pytest.mark.parametrize(
    "address", ["git@example.org:o/r.git", "javascript:alert(1)", "https://a:b@example.org/r"]
)
def test_a_repository_must_be_a_public_web_address(address, tmp_path):
    assert_refused(run("site", "--out", tmp_path, "--repository", address), "must be a web address", status=2)


def test_the_citations_agree_with_the_files_and_each_other(site):
    cff = yaml.safe_load((site / "downloads/CITATION.cff").read_bytes())
    entries = (site / "downloads/skyfacts.bib").read_text(encoding="utf-8")
    for version in published_versions():
        croissant = read_json(site / f"downloads/skyfacts-{version}.croissant.json")
        assert croissant["citeAs"] in entries
        for field in (cff["title"], f"version = {{{version[1:]}.0.0}}", f"url = {{{SITE_URL}}}"):
            assert field in croissant["citeAs"]
    assert (cff["version"], cff["url"]) == (VERSION, SITE_URL)
    assert VERSION.split(".")[0] == croissant["version"].split(".")[0]
    assert str(cff["date-released"]) >= croissant["datePublished"]
    assert yaml.safe_load(citation_file(SiteAddresses("", SOURCE)))["repository-code"] == SOURCE


def test_results_can_come_from_another_folder(tmp_path):
    mine = shutil.copytree(next((REPOSITORY / "downloads/results").glob("v0-*")), tmp_path / "mine")
    assert [each.folder for each in published_runs(tmp_path)] == [mine]
    for folder, cause in ((mine, "is one run"), (tmp_path / "absent", "is not a folder")):
        with pytest.raises(SkyfactsError, match=cause):
            published_runs(folder)
