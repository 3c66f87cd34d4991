import json
import subprocess
import sys
import zipfile
from datetime import date
from pathlib import Path

import pytest

from skyfacts.base.errors import SkyfactsError
from skyfacts.pages import build, output
from skyfacts.pages.links import broken_links
from skyfacts.pages.templates import Templates
from skyfacts.publication.citation import SiteAddresses
from tests.helpers import REPOSITORY, SITE_URL, assert_refused, jsonl, run, snapshot, spawn
from tests.tools import require


def test_the_zip_verifies_and_scores_with_nothing_else(site, v0, tmp_path):
    zipfile.ZipFile(site / "downloads/skyfacts-v0.zip").extractall(tmp_path)
    folder = tmp_path / "skyfacts-v0"
    subprocess.run([require("sha256sum"), "-c", "SHA256SUMS"], cwd=folder, check=True, capture_output=True)
    replies = tmp_path / "replies.jsonl"
    replies.write_text(jsonl({"id": name, "reply": e["answer"]} for name, e in list(v0.key.items())[:200]))
    commands = ([sys.executable, "-I", "-S", "scorer.py"], [require("node"), "scorer.mjs"])
    python, node = (subprocess.check_output([*command, replies], cwd=folder) for command in commands)
    assert python == node
    assert json.loads(python)["strict"] == {"correct": 200, "score": 0.6667}


def test_out_never_replaces_a_folder_that_it_did_not_make(tmp_path):
    (tmp_path / "thesis.tex").write_text("mine")
    assert_refused(run("site", "--out", tmp_path), "is not a site that skyfacts built")
    assert_refused(run("site", "--out", tmp_path / "thesis.tex"), "is not a site that skyfacts built")
    assert snapshot(tmp_path) == {Path("thesis.tex"): b"mine"}


def publish(out, text):
    built = out.with_name("built")
    built.mkdir()
    (built / "index.html").write_text(text)
    output.replace_site(built, out)


@pytest.fixture
def earlier(tmp_path):
    publish(tmp_path / "site", "earlier")
    return tmp_path / "site"


def test_an_earlier_site_is_replaced_unless_someone_added_to_it(earlier):
    publish(earlier, "later")
    (earlier / "CNAME").write_text("example.org")
    with pytest.raises(SkyfactsError, match="holds CNAME"):
        publish(earlier, "latest")
    assert (earlier / "index.html").read_text() == "later"


def test_an_interruption_while_swapping_leaves_the_earlier_site(earlier, monkeypatch):
    rename = Path.rename

    def interrupted(path, target):
        if path.name == "built":
            raise KeyboardInterrupt
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", interrupted)
    with pytest.raises(KeyboardInterrupt):
        publish(earlier, "later")
    assert (earlier / "index.html").read_text() == "earlier"


def test_a_broken_markdown_link_stops_the_build_and_leaves_the_earlier_site(earlier):
    before = snapshot(earlier.parent)
    with pytest.raises(SkyfactsError, match=r"nowhere\.md"):
        build.build_site(
            earlier, {"index.md": b"[here](nowhere.md)"}, {}, SiteAddresses(), date(2026, 12, 25)
        )
    assert snapshot(earlier.parent) == before


def test_broken_html_links_and_anchors_are_found(tmp_path):
    links = ("gone.zip", "#gone", "#here", "https://example.org/", "./", "../outside")
    (tmp_path / "index.html").write_text('<p id="here">' + "".join(f'<a href="{link}">' for link in links))
    assert [line.split()[3] for line in broken_links(tmp_path)] == ["#gone,", "../outside,", "gone.zip,"]


def test_a_missing_template_variable_is_named_with_its_line(tmp_path):
    (tmp_path / "page.md.j2").write_text("# Title {#anchor}\n{{ absent }}\n")
    with pytest.raises(SkyfactsError, match=r"page\.md\.j2, line 2: 'absent' is undefined"):
        Templates(tmp_path, {}).render("page.md.j2", "page.md")


def test_two_builds_are_the_same_bytes(site, tmp_path):
    elsewhere = {"TZ": "Pacific/Apia", "LC_ALL": "C", "PYTHONHASHSEED": "1"}
    assert spawn("site", "--out", tmp_path / "again", "--site-url", SITE_URL, env=elsewhere).returncode == 0
    first, second = snapshot(site), snapshot(tmp_path / "again")
    assert [name for name in first | second if first.get(name) != second.get(name)] == []
    assert f"<loc>{SITE_URL}method/</loc>".encode() in first[Path("sitemap.xml")]
    assert not any(str(REPOSITORY).encode() in data for data in first.values())


def test_the_workflows_pass_actionlint():
    workflows = sorted((REPOSITORY / ".github/workflows").glob("*.yml"))
    assert len(workflows) == 3
    subprocess.run([require("actionlint"), *workflows], cwd=REPOSITORY, check=True)
