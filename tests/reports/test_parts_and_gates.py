"""Reports on a part of a set, and the exit statuses that CI can gate on."""

import json

import pytest

from tests.helpers import assert_one_message, assert_refused, run
from tests.runs.scripted import chat_server, completion

PART = ("--set", "v2", "--family", "longitude", "--family", "ascendant", "--rung", "10", "--rung", "1°")
WORDS = "This covers 100 of the set's 600 questions, all in the families longitude, ascendant and on the rungs 10°, 1°."


def in_part(v2):
    return [item["id"] for item in v2.items if item["id"][:2] in ("lo", "as") and item["rung"] >= 1]


def ask(questions, out, *options):
    with chat_server(questions, lambda name, _: completion(questions.key[name]["answer"])) as server:
        arguments = ("--model", "m", "--base-url", server.url, "--out", out, *options)
        return run("run", *arguments, env={"OPENAI_API_KEY": ""}), server.asked


def test_every_command_keeps_to_the_part_and_says_so(v2, right_on, tmp_path):
    done, asked = ask(v2, tmp_path / "run", *PART)
    assert sorted(asked) == sorted(in_part(v2))
    assert done.stdout.startswith(
        "skyfacts v2: 100.0% final, precision 1° or finer in 2 of 4 families (0.1° was not asked;"
    )
    exported = run("export", "--format", "jsonl", *PART).stdout.splitlines()
    assert [json.loads(line)["id"] for line in exported] == in_part(v2)
    longitudes = right_on("longitudes", v2, range(150))
    report = json.loads(run("score", longitudes, *PART, "--json").stdout)
    assert (report["count"], report["points"]["total"], report["unknown"]) == (100, 50, [])
    assert report["part"]["rungsLeftOut"] == [0.1, 0.01, 0.001, 0.0001]
    for command in (
        ["score", longitudes],
        *([name, longitudes, tmp_path / "run"] for name in ("compare", "leaderboard")),
    ):
        shown = run(*command, *PART)
        assert (WORDS in shown.stdout, "50.0%" in shown.stdout, shown.stderr) == (True, True, "")
    assert_one_message(run("score", tmp_path / "run", "--rung", "0.1"), "has asked no question in those")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--family", "lunation"), "Did you mean lunation-date?"),
        (("--rung", "1"), "v0 has no rung 1°, nor any other"),
        (("--set", "v2", "--rung", "5"), "only 10°, 1°, 0.1°"),
    ],
)
def test_a_part_that_the_set_lacks_is_refused(options, message):
    assert_one_message(run("export", "--format", "jsonl", *options), message)


def test_a_trial_claims_no_precision_past_a_rung_that_it_never_asked_and_has_its_pages(v2, tmp_path):
    done, _ = ask(v2, tmp_path / "run", "--set", "v2", "--limit", 4)
    assert "100.0% final, precision not measured (10° was not asked) on the 4 of its 600" in done.stdout
    assert json.loads(run("score", tmp_path / "run", "--json").stdout)["trial"]["precision"] is None
    for command in ("score", "leaderboard"):
        done = run(command, tmp_path / "run", "--html", tmp_path / f"{command}.html")
        assert (done.returncode, "private" in done.stderr) == (0, False)
        assert "This covers 4 of the set" in (tmp_path / f"{command}.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(("least", "status"), [("80", 0), ("80%", 0), ("80.01", 1), ("0", 0), ("100", 1)])
@pytest.mark.parametrize("form", ["table", "replies"])
def test_fail_under(v0, right_on, least, status, form):
    done = run("score", right_on("a", v0, range(240)), "--fail-under", least, "--format", form)
    assert (done.returncode, "the score is 80%, which is under" in done.stderr) == (status, bool(status))
    assert done.stdout


@pytest.mark.parametrize("least", ["101", "nan", "most"])
def test_fail_under_needs_a_percentage(least):
    assert_refused(run("score", "replies.jsonl", "--fail-under", least), "percentage", status=2)


@pytest.mark.parametrize(("right", "status"), [(94, 1), (95, 0), (100, 0), (200, 0)])
def test_fail_if_worse_needs_a_sure_gap(v0, right_on, right, status):
    """Losing n questions and winning none has p = 2/2^n, which is under 0.05 from six on."""
    files = right_on("a", v0, range(100)), right_on("b", v0, range(right))
    assert run("compare", *files, "--fail-if-worse").returncode == status
    assert run("compare", *files).returncode == 0
