"""The site's commands, as its copy buttons give them. `tests/test_docs.py` runs the manual's sessions."""

import ast
import html
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from skyfacts.sets import published_versions
from tests.helpers import REPOSITORY, jsonl, read_json, snapshot
from tests.test_docs import commands
from tests.tools import require

# What is not run here, by how it starts, and why.
NOT_RUN = {
    "python3 -m venv|\\. skyfacts-env/|pip install": "slow: tests/integration/test_install.py runs the Install page",
    "inspect eval|lm-eval run": "large: tests/integration/test_harnesses.py runs them",
    "make |skyfacts (audit|site)": "slow, or they rewrite the checkout: .ci/run runs them",
    "skyfacts horizons": "it asks JPL: tests/evidence/test_horizons.py runs it against a stand-in",
    "dpkg-deb|\\.tools/bin/uv pip|\\.venv/bin/": "they fetch data to refresh, and rewrite the checkout",
    "skyfacts (conformance|run) --engine": "it needs an adapter: tests/evidence/test_outside_engines.py runs it",
    "skyfacts run .*https://": "it asks a hosted model: tests/runs/test_streams.py gives its options to a stand-in",
    "curl .*/adapters/|npm install": "it installs a library: tests/pages/test_engines_page.py runs the adapter",
    "skyfacts import my-run": "it needs a finished run: tests/releases/test_importing.py imports one",
    "transformers serve": "another project's server, which downloads a model",
}
# A new kind of command fails the test until someone decides that it is safe to run, or lists it above.
RUN = r"(node|python3?) scorer\.|skyfacts "
SHELL_BLOCK = re.compile(r'<div class="language-(?:sh|bash|shell|console) highlight">(.*?)</div>', re.DOTALL)


def lines_of(script):
    """A line that ends in a backslash goes on."""
    return [line for line in re.split(r"(?<!\\)\n", script) if line.strip()]


def shown_commands(page):
    for block in SHELL_BLOCK.findall(page.read_text(encoding="utf-8")):
        lines = lines_of(html.unescape(re.sub("<[^>]*>", "", block)))
        yield from (
            (line[2:] for line in lines if line.startswith("$ ")) if lines[0].startswith("$ ") else lines
        )


def shell(script, folder):
    assert set(re.findall(r"https?://([^/:\s]+)", script)) <= {"127.0.0.1"}
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        [require("bash"), "-euo", "pipefail", "-c", script],
        cwd=folder,
        env=os.environ | {"PATH": path, "OPENAI_API_KEY": ""},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, f"{script}\n{done.stderr}"
    return done.stdout.splitlines()


def copied(page, block):
    block.scroll_into_view_if_needed()
    block.get_by_title("Copy to clipboard").dispatch_event("click")
    return page.evaluate("navigator.clipboard.readText()")


@pytest.fixture
def open_page(visit):
    return lambda path: visit(path, permissions=["clipboard-read", "clipboard-write"])


def test_the_downloads_page_leads_to_a_score_on_every_version(open_page, tmp_path):
    for program in ("curl", "unzip", "sha256sum", "node", "jq"):
        require(program)
    page = open_page("downloads/")
    *starts, with_node, with_newest, single_files = (
        copied(page, block) for block in page.locator(".language-sh").all()
    )
    for name in ("replies.jsonl", "report.json", "example.jsonl", "skyfacts-v0.zip", "items.json"):
        (tmp_path / name).write_text("mine")
    mine = snapshot(tmp_path)
    for version, start in zip(published_versions(), starts, strict=True):
        own_file = re.search("echo '.*'", start)[0] + " > replies.jsonl"
        *_, by_python, by_node, both = shell("\n".join([start, own_file, with_node, with_newest]), tmp_path)
        assert ast.literal_eval(by_python) == json.loads(by_node)
        assert json.loads(by_node)["score"] > 0, version
        assert f"The last line that they print is {by_python}." in page.locator("article").inner_text()
        assert json.loads(both)["final"]["correct"] == 1
    assert sorted(shell(single_files, tmp_path)) == ["items.json: OK", "key.json: OK", "scorer.py: OK"]
    assert mine.items() <= snapshot(tmp_path).items()


def test_the_downloads_page_embeds_each_versions_metadata(site):
    page = (site / "downloads/index.html").read_text(encoding="utf-8")
    embedded = map(json.loads, re.findall('<script type="application/ld.json">(.*?)</script>', page))
    assert list(embedded) == [
        read_json(site / f"downloads/skyfacts-{v}.croissant.json") for v in published_versions()
    ]
    row = json.loads((site / "downloads/skyfacts-v2.jsonl").read_text().splitlines()[0])
    assert (row["id"], row["rung"], row["tolerance"]) == ("lo-001", 0.001, 0.001)


def test_copy_buttons_leave_out_prompts_and_output(open_page):
    page = open_page("install/")
    assert copied(page, page.locator(".language-console")) == "skyfacts --help\nskyfacts check --set v0"
    wheel = copied(page, page.locator(".language-sh")).split()[-1]
    assert wheel.startswith(page.url.removesuffix("install/"))
    assert page.request.get(wheel).body().startswith(b"PK")
    page.goto(page.url.replace("install/", "python/"))
    assert copied(page, page.locator(".language-pycon").first).startswith("import skyfacts\n")
    for block in page.locator(".language-pycon").all():
        compile(copied(page, block), "copied", "exec")


def test_every_other_command_runs_or_has_a_reason_not_to(site, v0, tmp_path):
    in_manual = {
        command.partition("\\")[0]
        for page in (REPOSITORY / "docs").glob("*.md")
        for command, _ in commands(page)
    }
    pages = [page for page in sorted(site.rglob("index.html")) if page.parent.name != "downloads"]
    left = [
        command
        for page in pages
        for command in shown_commands(page)
        if command.partition("\\")[0] not in in_manual
    ]
    assert [start for start in NOT_RUN if not any(re.match(start, command) for command in left)] == []
    for path in v0.folder.glob("*.*"):
        (tmp_path / path.name).write_bytes(path.read_bytes())
    (tmp_path / "replies.jsonl").write_text(jsonl({"id": each, "reply": "Leo"} for each in v0.by_id))
    for command in dict.fromkeys(left):
        if not re.match("|".join(NOT_RUN), command):
            assert re.match(RUN, command), f"add to RUN or NOT_RUN: {command}"
            shell(command, tmp_path)
