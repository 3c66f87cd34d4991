"""What a report gives somebody who wants to know why a model missed."""

import csv
import html
import json
import re

from skyfacts.pages.charts.canvas import short_names
from tests.helpers import jsonl, run
from tests.runs.scripted import chat_server, completion, failure, tool_call


def test_a_miss_has_enough_digits_to_differ_from_what_was_allowed(v2, tmp_path):
    name = next(item["id"] for item in v2.items if (item["family"], item["rung"]) == ("longitude", 0.1))
    (path := tmp_path / "r").write_text(
        jsonl([{"id": name, "reply": f"{float(v2.key[name]['answer']) + 0.10002:.7f}"}])
    )
    assert "error: +0.10002° (0.1° allowed, on the rung 0.1°)" in run("score", path, "--misses").stdout
    rows = {
        row["id"]: row for row in csv.DictReader(run("score", path, "--format", "csv").stdout.splitlines())
    }
    assert [rows[name][each] for each in ("error", "unit", "rung", "tolerance")] == [
        "0.10002",
        "degrees",
        "0.1",
        "0.1",
    ]


def ask(questions, script, out, *options):
    with chat_server(questions, script) as server:
        given = ("--set", "v2", "--family", "longitude", "--rung", 1, "--model", "m", "--out", out, *options)
        return run("run", "--base-url", server.url, *given, env={"OPENAI_API_KEY": ""})


def test_samples_agree_when_they_are_within_the_tolerance_of_each_other(v2, tmp_path):
    # Two questions are asked in turn. The first one's answers are 0.9° apart, and the second one's 1.2°.
    offsets = [-0.4, -0.6, 0.5, 0.6]

    def script(name, _):
        return completion(f"{(float(v2.key[name]['answer']) + offsets.pop(0)) % 360:.4f}")

    ask(v2, script, tmp_path / "run", "--limit", 2, "--samples", 2, "--concurrency", 1)
    report = json.loads(run("score", tmp_path / "run", "--json").stdout)["trial"]
    assert (report["points"]["score"], report["samples"]["agreement"]) == (1, 0.5)


def page_of(tmp_path, rows, *options):
    (tmp_path / "r").write_text(jsonl(rows))
    run("score", tmp_path / "r", "--html", tmp_path / "page.html", *options)
    return html.unescape((tmp_path / "page.html").read_text())


def test_a_page_folds_a_files_reasoning_and_defines_its_statuses(tmp_path):
    rows = [
        {"id": "si-001", "reply": "<think>Aquarius</think>Leo", "reasoning": "Surely\nAquarius"},
        {"id": "si-002", "reply": "[THINK]Hm[/THINK] It is Leo."},
    ]
    page = page_of(tmp_path, rows, "--family", "sign-at-instant")
    folds = re.findall('<details class="fold"><summary>(.*?)</summary>(.*?)</details>', page, re.DOTALL)
    assert [(title, re.findall('text">(.*?)</div>', texts, re.DOTALL)) for title, texts in folds] == [
        ("Reasoning, which is not scored", ["Surely\nAquarius", "<think>Aquarius</think>"]),
        ("Reasoning, which the strict reading takes as reply", ["[THINK]Hm[/THINK]"]),
    ]
    assert re.findall('"reply">(.*?)</div>', page)[:2] == ["Leo", "It is Leo."]
    assert re.findall("<dt>(.*?)</dt>", page) == ["right", "wrong", "off-form", "missing"]


def test_an_errored_miss_says_why_and_hides_secrets(v2, tmp_path):
    error = "<b>Bad key</b> sk-0123456789abcdefghij at https://me:hunter22@host/v1"
    page = page_of(tmp_path, [{"id": "si-001", "reply": None, "error": error}])
    listed = run("score", tmp_path / "r", "--misses").stdout
    for shown in (page, listed):
        assert "<b>Bad key</b> [secret] at https[secret]host/v1" in shown
    assert "<b>" not in (tmp_path / "page.html").read_text()
    ask(v2, lambda *_: failure(500, "out of memory"), tmp_path / "run", "--limit", 1, "--retries", 0)
    assert re.search(
        "why it failed: .*HTTP 500.*out of memory", run("score", tmp_path / "run", "--misses").stdout
    )


def test_a_page_groups_the_misses_and_folds_reasoning_and_tool_calls(v2, tmp_path):
    def script(_, request):
        is_first = len(request["messages"]) == 1
        return (
            tool_call("get_sky_positions", "{") if is_first else completion("No idea", reasoning="<i>Hmm</i>")
        )

    ask(v2, script, tmp_path / "run", "--limit", 3, "--tools", "--setting", "reasoning_effort=low")
    run("score", tmp_path / "run", "--html", tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text()
    folds = ["Reasoning, which is not scored", "Tool calls: 1"]
    assert re.findall("<summary>(.*?)</summary>", page)[1:] == ["Rung 1°: 3 no answer", *folds * 3]
    assert ("Hmm" in page, "<i>" in page, "not valid JSON" in page, "effort low" in page) == (
        True,
        False,
        True,
        True,
    )


def test_a_legend_keeps_what_tells_names_apart():
    whole = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
    assert short_names([whole, "a\x1b[2J\u202eb"], 48) == [whole, "a [2J b"]
    for names in (
        [f"{'org/' * 20}{size}" for size in "ab"],
        [f"{'x' * 30}{size}{'y' * 60}" for size in "ab"],
    ):
        fitted = short_names(names, 48)
        assert (len(set(fitted)), max(map(len, fitted))) == (2, 48)
