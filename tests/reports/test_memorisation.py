import json

import pytest

from tests.helpers import RawSet, assert_one_message, edit_json, run, subset
from tests.runs.scripted import chat_server, completion


@pytest.fixture(scope="module")
def fresh(tmp_path_factory):
    folder = tmp_path_factory.mktemp("private") / "fresh"
    assert run("draw", "--out", folder, "--count", 80, "--seed", "memorisation").returncode == 0
    return RawSet(folder)


def compared(*arguments):
    done = run("compare", *arguments, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def ask(questions, out, model, script, *options):
    with chat_server(questions, script) as server:
        arguments = ("--set", questions.folder, "--model", model, "--base-url", server.url, "--out", out)
        assert run("run", *arguments, *options, env={"OPENAI_API_KEY": ""}).returncode == 0
    return out


def test_the_interval_is_newcombes(v0, fresh, right_on, tmp_path):
    """56/70 less 48/80 is the first example in Newcombe (1998), Statistics in Medicine 17, 873: method 10."""
    seventy = RawSet(subset(v0, tmp_path / "seventy", [name for name in v0.by_id if int(name[3:]) <= 14]))
    files = right_on("a", seventy, range(56)), right_on("b", fresh, range(48))
    found = compared(*files, "--set", seventy.folder, "--set-b", fresh.folder)
    assert (found["paired"], found["difference"], found["memorisation"]) == (False, 0.2, "suspected")
    assert found["interval"] == pytest.approx([0.0524, 0.3339], abs=5e-5)


@pytest.mark.parametrize(
    ("seen", "unseen", "words"),
    [
        (300, 20, "This suggests memorisation"),
        (160, 40, "gap could be chance"),
        (30, 70, "higher on the private"),
    ],
)
def test_the_verdict_is_the_same_either_way_round(v0, fresh, right_on, seen, unseen, words):
    public, private = right_on("a", v0, range(seen)), right_on("b", fresh, range(unseen))
    assert words in run("compare", public, private, "--set-b", fresh.folder).stdout
    turned = compared(private, public, "--set", fresh.folder, "--set-b", "v0")
    assert words in turned["verdict"]
    assert turned["difference"] == pytest.approx(unseen / 80 - seen / 300, abs=1e-4)


def test_missing_replies_are_not_taken_for_memory(v0, fresh, right_on):
    files = right_on("a", v0, range(300)), right_on("b", fresh, range(40), other=None)
    assert compared(*files, "--set-b", fresh.folder)["memorisation"] == "unclear"


def test_missing_replies_do_not_clear_a_model(v0, fresh, right_on):
    files = right_on("a", v0, range(30), other=None), right_on("b", fresh, range(40))
    assert compared(*files, "--set-b", fresh.folder)["memorisation"] == "unclear"


def test_other_years_give_no_verdict(v0, fresh, right_on, tmp_path):
    folder = subset(fresh, tmp_path / "later", fresh.by_id)
    edit_json(folder / "items.json", lambda items: items["dates"].update(to="2199-12-31"))
    found = compared(right_on("a", v0, range(300)), right_on("b", fresh, ()), "--set-b", folder)
    assert (found["memorisation"], "different years" in found["verdict"]) == ("unclear", True)


def test_only_shared_families_count(v0, fresh, right_on, tmp_path):
    part = RawSet(subset(fresh, tmp_path / "part", [name for name in fresh.by_id if "_si-" in name]))
    found = compared(right_on("a", v0, range(60, 300)), right_on("b", part, ()), "--set-b", part.folder)
    assert (found["a"]["count"], found["difference"], found["memorisation"]) == (60, 0, "noSign")


def test_two_runs_bring_their_own_sets(v0, fresh, tmp_path):
    public = ask(v0, tmp_path / "a", "m", lambda name, _: completion(v0.key[name]["answer"]), "--limit", 20)
    private = ask(fresh, tmp_path / "b", "m", lambda *_: completion("?"), "--limit", 20, "--temperature", 1)
    found = compared(public, private)
    assert (found["difference"], found["memorisation"], found["b"]["private"]) == (1, "suspected", True)
    assert "differ in their settings" in found["notes"][-1]
    edit_json(private / "run.json", lambda record: record.update(model="another"))
    assert_one_message(run("compare", public, private), "only for one model")


def test_other_rules_are_refused(v1, fresh, right_on):
    files = right_on("a", v1, ()), right_on("b", fresh, ())
    assert_one_message(
        run("compare", *files, "--set", "v1", "--set-b", fresh.folder), "rules differ (v1 and v0)"
    )
