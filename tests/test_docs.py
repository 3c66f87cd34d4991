"""The manual's commands and examples, run as written. Those that need JPL or a pip install are left out."""

import doctest
import math
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from skyfacts.cli import build_parser
from skyfacts.evidence.findings import FAULTS
from skyfacts.evidence.references import conformance_folder
from skyfacts.evidence.second_opinions import recorded
from skyfacts.publication.methods import scored_methods
from skyfacts.sets import published_set, published_versions
from tests.helpers import REPOSITORY, RawSet, jsonl, read_json, run
from tests.runs.scripted import chat_server, completion

PAGES = [REPOSITORY / "README.md", *sorted((REPOSITORY / "docs").glob("*.md"))]
DOCUMENTED_SERVER = "http://127.0.0.1:8000/v1"


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE
    )


def commands(page):
    """Each command, and the output shown for it."""
    shown = [
        step.partition("\n")[::2]
        for block in blocks(page, "console")
        for step in f"\n{block}".split("\n$ ")[1:]
    ]
    return [(command, output.strip()) for command, output in shown if "skyfacts horizons" not in command]


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=lambda page: page.name)
def test_commands_work_and_print_what_is_shown(page, tmp_path, v0, v3):
    for name in ("replies", "other-replies"):
        (tmp_path / f"{name}.jsonl").write_text(jsonl({"id": each, "reply": "Leo"} for each in v0.by_id))
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "OPENAI_API_KEY": ""}
    with chat_server(SimpleNamespace(items=v0.items + v3.items), lambda *_: completion("Leo")) as server:
        for command, output in commands(page):
            line = command.replace(DOCUMENTED_SERVER, server.url)
            assert "--base-url" not in line or server.url in line
            if re.fullmatch(r"skyfacts [^|<>$;&*#]*", line):  # it needs no shell
                done = run(*shlex.split(line)[1:], cwd=tmp_path, env=environment)
            else:
                done = subprocess.run(
                    line, shell=True, cwd=tmp_path, env=environment, capture_output=True, encoding="utf-8"
                )
            assert done.returncode == 0, f"{command}\n{done.stderr}"
            assert output in ("", done.stdout.strip())
            if command == "skyfacts draw --out fresh":
                replies = ({"id": each, "reply": "Leo"} for each in RawSet(tmp_path / "fresh").by_id)
                (tmp_path / "fresh-replies.jsonl").write_text(jsonl(replies))


def test_python_examples():
    examples = "\n".join(block for page in PAGES for block in blocks(page, "pycon"))
    outcome = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(examples, {}, "docs", None, 0))
    assert outcome.failed == 0 < outcome.attempted


def test_links_work_in_the_repository_too():
    links = [
        page.parent / target
        for page in PAGES
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    ]
    assert links and [link for link in links if not link.exists()] == []


def test_every_command_is_documented():
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    names = re.findall(r"^    (\S+)", build_parser().format_help(), re.MULTILINE)
    assert len(names) > 10
    assert [name for name in names if f"skyfacts {name}" not in manual] == []


def test_the_readmes_figures_are_those_of_the_data():
    readme = " ".join(PAGES[0].read_text(encoding="utf-8").split())
    sets = [published_set(version) for version in published_versions()]
    rows = read_json(conformance_folder() / "baseline.json")["rows"]
    errors = [row["error"] for row in rows if "longitude" in (row["section"], row.get("kind"))]
    zodiacs = [row for row in rows if row["suite"] == "zodiacs" and row["passed"]]
    swiss = [
        opinion
        for each in sets
        for opinion in recorded(each).by_engine["Swiss Ephemeris"]
        if not each.needs_finest_key
    ]
    erfa = recorded(published_set("v3")).by_engine["ERFA"]
    scores = [{m.label: m.report.mean_points for m in scored_methods(each)} for each in sets]
    figures = [
        *(f" {len(each.items)} " for each in sets),
        *(
            f"| {name} | {' | '.join(f'{each[name]:.1%}' for each in scores)} |"
            for name in ("Mean motions", "Kepler orbits", "Kepler with main terms", "Swiss Ephemeris")
        ),
        f"give all {sum(opinion.agrees for opinion in swiss):,} answers",
        f"within {math.ceil(10 * max(errors)) / 10}″ of {len(errors)} recorded",
        f"within {max(abs(each.difference or 0) for each in erfa):.3f}″ of all {len(erfa)} of version 3",
        f"from {len(FAULTS)} known faults",
        f"Horizons' answer to all {len(zodiacs)} questions",
    ]
    assert [figure for figure in figures if figure not in readme] == []
