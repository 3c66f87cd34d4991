"""`--charts`."""

import json
import re
from xml.etree import ElementTree

import pytest

from tests.helpers import assert_one_message, jsonl, run, snapshot

SVG = "{http://www.w3.org/2000/svg}"
NAME = "<b>&模型 $x^$ #000003 ]]>"


def replies_to(questions, folder, form="{}"):
    rows = [{"id": name, "reply": form.format(entry["answer"])} for name, entry in questions.key.items()]
    (folder / "mine.jsonl").write_text(jsonl(rows))
    return folder / "mine.jsonl"


def texts_in(path):
    """The texts that a chart shows, once it is known to need nothing from outside."""
    root = ElementTree.parse(path).getroot()
    assert root.tag == f"{SVG}svg"
    assert {"width", "height", "viewBox"} <= root.attrib.keys()
    values = " ".join(value for element in root.iter() for value in element.attrib.values())
    assert not re.search("var[(]|https?:|#00000[1-9]", values)
    assert set(re.findall(r"url\(#(\w+)", values)) <= {element.get("id") for element in root.iter()}
    return [element.text for element in root.iter(f"{SVG}text")]


def test_a_reports_charts_stand_alone_and_are_the_same_each_time(v2, tmp_path):
    command = ("score", replies_to(v2, tmp_path), "--family", "longitude", "--json")
    folder = tmp_path / "new/figures"
    done = run(*command, "--charts", folder, "--html", tmp_path / "page.html")
    assert json.loads(done.stdout)["points"]["score"] == 1
    assert re.findall(r"Wrote \S+/(\w+\.\w+)", done.stderr) == ["families.svg", "ladder.svg", "page.html"]
    assert {"Scores by family", "mine", "chance", "Score and 95% interval"} <= {
        *texts_in(folder / "families.svg")
    }
    assert "in the family longitude" in " ".join(texts_in(folder / "ladder.svg"))
    before = snapshot(folder)
    assert run(*command, "--charts", folder).returncode == 0
    assert snapshot(folder) == before


def test_a_name_stays_text(v3, tmp_path):
    replies = replies_to(v3, tmp_path, "{} ± 1")
    done = run("leaderboard", replies, replies, "--name", NAME, "--name", "b\x01\uffff", "--charts", tmp_path)
    assert done.returncode == 0
    assert sorted(path.name for path in tmp_path.glob("*.svg")) == [
        "errors-1.svg",
        "errors-2.svg",
        "scores.svg",
    ]
    assert {NAME, "b"} <= {text for path in tmp_path.glob("errors-*") for text in texts_in(path)}
    assert NAME in " ".join(texts_in(tmp_path / "scores.svg"))


def test_a_report_with_no_chart_says_so(v3, tmp_path):
    done = run("score", replies_to(v3, tmp_path, "No idea"), "--charts", tmp_path / "figures")
    assert (done.returncode, "has no chart" in done.stderr, (tmp_path / "figures").exists()) == (
        0,
        True,
        False,
    )


@pytest.mark.parametrize(
    ("target", "why"), [(".", "not a chart that skyfacts wrote"), ("mine.jsonl", "not a folder")]
)
def test_no_other_file_is_overwritten(v2, tmp_path, target, why):
    replies = replies_to(v2, tmp_path)
    (tmp_path / "ladder.svg").write_text("<svg>my own</svg>")
    before = snapshot(tmp_path)
    done = run("score", replies, "--rung", 1, "--charts", tmp_path / target, "--html", tmp_path / "page.html")
    assert_one_message(done, why, "--charts")
    assert snapshot(tmp_path) == before
