"""A run that did not get what it meant to get is no trial, and passes no gate."""

import json
import shlex
import sys

import pytest

from tests.compatibility.observe import TOY_ENGINE, scripted_run
from tests.compatibility.releases import HERE, unpack
from tests.helpers import assert_refused, read_json, run
from tests.runs.scripted import chat_server, completion, failure

FAMILY = ("--family", "sign-at-instant")


@pytest.fixture
def ask(v0, tmp_path):
    """Runs a perfect model, whose server fails with `status` after `replies` requests."""

    def run_into(name, *options, replies=10**6, status=401):
        def script(asked, _):
            is_up = len(server.asked) <= replies
            return completion(v0.key[asked]["answer"]) if is_up else failure(status, "Down.")

        with chat_server(v0, script) as server:
            arguments = ("--model", name, "--base-url", server.url, "--concurrency", 1, "--retries", 0)
            run("run", *arguments, "--out", tmp_path / name, *options, env={"OPENAI_API_KEY": ""})
        return tmp_path / name

    return run_into


@pytest.fixture
def perfect(v0, right_on):
    return right_on("perfect", v0, range(300))


@pytest.mark.parametrize(
    ("options", "fault", "lacks"),
    [
        ((), {"replies": 6}, "294 unasked of the 300"),
        (("--limit", 10), {"replies": 6}, "4 unasked of the 10"),
        (("--limit", 10), {"replies": 9, "status": 500}, "1 errored of the 10"),
        (("--limit", 10, "--samples", 2), {"replies": 15}, "5 unasked of the 20"),
        (FAMILY, {"replies": 59}, "1 unasked of the 60"),
    ],
)
def test_it_passes_no_gate_and_is_never_called_a_trial(ask, perfect, tmp_path, options, fault, lacks):
    folder, page = ask("broken", *options, **fault), tmp_path / "page.html"
    gates = [
        ("score", folder, "--fail-under", 0),
        ("compare", perfect, folder, "--fail-if-worse"),
        ("compare", folder, perfect, "--fail-if-worse"),
    ]
    for gate in gates:
        done = run(*gate)
        assert_refused(done, "failed: ", f"is unfinished, with {lacks}", "Repeat its `run` command")
        assert "trial" not in done.stdout + done.stderr
        assert "unfinished" in done.stdout
        assert "trial" not in json.loads(run(*gate, "--json").stdout)
    for command in (("score", folder), ("leaderboard", perfect, folder)):
        assert "trial" not in run(*command, "--html", page).stdout
        assert lacks in page.read_text(encoding="utf-8")
    ask("broken", *options)
    assert [run(*gate).returncode for gate in gates] == [0, 0, 0]


def test_what_a_crashed_run_never_asked_scores_zero(ask, perfect):
    folder = ask("crashed", replies=6)
    assert run("score", folder).stdout.startswith("skyfacts v0, an unfinished run: 2.0% strict")
    rows = json.loads(run("leaderboard", folder, perfect, "--json").stdout)["rows"]
    assert [(row["name"], row["rank"], row["score"]) for row in rows] == [
        ("perfect", 1, 1),
        ("crashed", 2, 0.02),
    ]
    assert rows[1]["unfinished"] == {"planned": 300, "unasked": 294, "errored": 0}
    assert "No verdict." in run("compare", perfect, folder).stdout


def test_a_later_limit_does_not_make_a_trial_of_it(ask):
    ask("crashed", replies=6)
    assert_refused(run("score", ask("crashed", "--limit", 6), "--fail-under", 0), "294 unasked")


def test_a_bot_that_never_answers_does_not_pass_for_as_good_as_a_perfect_one(perfect, tmp_path):
    command = shlex.join([sys.executable, "-c", "exit(1)"])
    run("run", "--command", command, "--model", "mute", "--out", tmp_path / "mute")
    assert_refused(run("compare", perfect, tmp_path / "mute", "--fail-if-worse"), "B's run is unfinished")


def test_a_finished_trial_is_judged_on_its_questions(ask, perfect):
    ask("trial", "--limit", 3)
    folder = ask("trial", "--limit", 2, *FAMILY)
    record = read_json(folder / "run.json")
    assert record["plan"] == ["si-001", "si-002", "sd-001", "rd-001"]
    assert f"skyfacts {record['release']}\n" == run("--version").stdout
    done = run("score", folder, "--fail-under", 100)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("skyfacts v0, a trial: 100.0% strict on the 4 of its 300")
    done = run("compare", perfect, folder, "--fail-if-worse")
    assert (done.returncode, "would not be a sure gap on 4 of the questions" in done.stdout) == (0, True)


def test_a_trial_of_an_earlier_release_passes_a_gate_once_it_is_resumed(tmp_path):
    stored = unpack(HERE / "b87fec0", tmp_path / "stored")
    gate = ("score", stored / "engine-trial", "--fail-under", -100, "--json")
    before = run(*gate)
    assert_refused(before, "has no record of what it meant to ask")
    options = f"--model scripted-not-a-real-model --engine {TOY_ENGINE} --out engine-trial --limit 6"
    assert scripted_run(options, "private-v3", stored)[0].returncode == 0
    after = run(*gate)
    assert (after.returncode, "unfinished" in after.stderr) == (0, False)
    assert json.loads(after.stdout)["trial"]["points"] == json.loads(before.stdout)["trial"]["points"]
