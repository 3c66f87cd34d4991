import json
import re
import shutil
import signal
import subprocess
from collections import Counter

import pytest

from skyfacts.errors import SkyfactsError
from skyfacts.files import json_bytes, sha256
from skyfacts.questions import margins
from skyfacts.questions.capacity import require_capacity
from skyfacts.questions.rules import V0
from skyfacts.releases import drift
from skyfacts.releases.checks import check_set
from skyfacts.releases.checksums import SUMS, with_checksums
from skyfacts.releases.freeze import draw_documents
from skyfacts.releases.private import private_plan
from skyfacts.sets import load_set
from tests.helpers import COMMAND, assert_refused, edit_json, jsonl, run, snapshot

SMALL = ("--count", 50, "--from", 2190, "--to", 2199)


@pytest.fixture(scope="module")
def drawn(tmp_path_factory):
    folder = tmp_path_factory.mktemp("private") / "fresh"
    done = run("draw", "--out", folder, *SMALL)
    assert done.returncode == 0, done.stderr
    return folder, done


def test_a_set_has_its_own_name_and_a_secret_seed_and_passes_check(drawn, tmp_path):
    folder, done = drawn
    questions = load_set(folder)
    assert sorted(map(str, snapshot(folder))) == [SUMS, "items.json", "key.json", "scorer.mjs", "scorer.py"]
    assert re.fullmatch("skyfacts-private-[0-9a-f]{8}", questions.name)
    assert re.fullmatch("[0-9a-f]{32}", questions.key_document["seed"])
    assert (
        questions.key_document["seed"]
        not in (folder / "items.json").read_text(encoding="utf-8") + done.stdout
    )
    assert "times wider" in done.stderr
    assert run("check", "--set", folder).stdout == f"{questions.name}: no drift\n"
    (tmp_path / "r.jsonl").write_text(
        jsonl({"id": i, "reply": e["answer"]} for i, e in questions.key.items())
    )
    result = json.loads(run("score", tmp_path / "r.jsonl", "--set", folder, "--json").stdout)
    assert (result["benchmark"]["name"], result["strict"]["correct"]) == (questions.name, 50)


def test_the_same_seed_gives_the_same_bytes_and_nothing_is_overwritten(drawn, tmp_path):
    folder, _ = drawn
    run("draw", "--out", tmp_path / "again", *SMALL, "--seed", load_set(folder).key_document["seed"])
    assert_refused(run("draw", "--out", tmp_path / "again"), "never overwritten")
    assert snapshot(tmp_path / "again") == snapshot(folder)


@pytest.mark.parametrize(
    ("damage", "problem"),
    [
        (lambda f: edit_json(f / "key.json", lambda key: key.update(seed="other")), "seed whose hash is not"),
        (
            lambda f: edit_json(f / "key.json", lambda key: key["items"][2].update(accepted=["x"])),
            "si-003: dense",
        ),
        (lambda f: (f / "scorer.py").write_text("print(1)"), "is not the scorer of v0"),
    ],
)
def test_check_sees_through_fresh_checksums(drawn, tmp_path, damage, problem):
    folder = shutil.copytree(drawn[0], tmp_path / "copy")
    damage(folder)
    contents = {str(name): data for name, data in snapshot(folder).items() if str(name) != SUMS}
    (folder / SUMS).write_bytes(with_checksums(contents)[SUMS])
    ((_, found),) = check_set(str(folder))
    assert problem in drift.describe(found)


def test_even_the_published_seed_repeats_no_question_and_balance_gives_way_openly(v0):
    items, key = draw_documents(private_plan("v0", seed=V0.seed, count=1000))
    prompts = {item["prompt"] for item in items["items"]}
    assert len(prompts) == 1000
    assert not prompts & {item["prompt"] for item in v0.items}
    assert "ingress-date: Pluto got 1 of the 6 questions due" in key["conventions"]["draw"]["gaveWay"]
    assert sorted(Counter(e["answer"] for e in key["items"] if e["id"][:2] == "rd").values()) == [66, 67, 67]


@pytest.mark.parametrize(
    ("rules", "families"),
    [("v0", ()), ("v0", ("retrograde-on-date",)), ("v0", ("ingress-date", "lunation-date")), ("v1", ())],
)
def test_the_largest_count_is_named_and_is_exactly_the_largest(rules, families):
    def plan(count):
        return private_plan(rules, count=count, first_year=2001, last_year=2001, families=families)

    with pytest.raises(SkyfactsError, match="largest possible count") as refusal:
        require_capacity(plan(10**9))
    largest = int(re.search(r"count is (\d+)", str(refusal.value))[1])
    require_capacity(plan(largest))
    assert len({item["prompt"] for item in draw_documents(plan(largest))[0]["items"]}) == largest
    with pytest.raises(SkyfactsError, match="hold only"):
        draw_documents(plan(largest + 1))


def test_margins_widen_only_where_the_clock_is_too_uncertain():
    assert [margins.widening(year) for year in (1800, 2049, 2110)] == [1, 1, 1]
    assert margins.widening(2199) * 600 == pytest.approx(3 * (-20 + 32 * 3.8**2 - 69.184))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"first_year": 1799}, "within 1800 to 2199"),
        ({"first_year": 2060}, "in order"),
        ({"count": 0}, "at least 5"),
        ({"seed": ""}, "--seed must be"),
        ({"families": ["lunation"]}, "Did you mean lunation-date"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(SkyfactsError, match=message):
        private_plan("v0", **options)


def test_a_draw_shows_progress_and_leaves_nothing_when_stopped(tmp_path):
    command = [*COMMAND, "draw", "--out", tmp_path / "big", "--count", "50000", "--family", "sign-at-instant"]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as process:
        progress = process.stderr.read(60)
        process.send_signal(signal.SIGTERM)
        rest = process.stderr.read()
    assert b"/50000" in progress + rest
    assert (process.returncode, b"Traceback" in rest, list(tmp_path.iterdir())) == (130, False, [])


def test_version_1s_rules_draw_a_private_set_that_passes_check(tmp_path):
    options = ("--rules", "v1", "--count", 50, "--seed", "s")
    assert run("draw", "--out", tmp_path / "set", *options, "--from", 2020, "--to", 2035).returncode == 0
    assert [found for _, found in check_set(str(tmp_path / "set"))] == [[]]
    assert_refused(run("draw", "--out", tmp_path / "old", *options, "--to", 1969), "1970 to 2026")


# A set that somebody has stored must be redrawn the same for ever, so these digests never change.
@pytest.mark.parametrize(
    ("rules", "first", "last", "digest"),
    [("v0", 2180, 2199, "cbfdb1dfa4810a06"), ("v1", 2015, 2030, "1a7feffd4a063948")],
)
def test_a_seed_draws_the_same_private_set_as_it_always_did(rules, first, last, digest):
    plan = private_plan(rules, seed="pinned", count=200, first_year=first, last_year=last, avoid=["v0", "v1"])
    items, key = draw_documents(plan)
    stable = [items, key["conventions"]["draw"]["dropped"], [entry["accepted"] for entry in key["items"]]]
    assert sha256(json_bytes(stable))[:16] == digest


def test_a_folder_named_like_a_version_is_never_taken_for_it(drawn, tmp_path):
    shutil.copytree(drawn[0], tmp_path / "v0")
    assert_refused(run("export", "--format", "jsonl", "--set", "v0", cwd=tmp_path), "Write ./v0")
    assert "private-" in run("export", "--format", "jsonl", "--set", "./v0", cwd=tmp_path).stdout
    assert_refused(run("check", "--set", "v0", cwd=tmp_path), "Write ./v0")
    assert run("check", "--set", "./v0", cwd=tmp_path).returncode == 0
