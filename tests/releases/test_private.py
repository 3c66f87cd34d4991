import json
import re
import shutil
import signal
import subprocess
from collections import Counter
from datetime import timedelta

import pytest

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.files import json_bytes, sha256
from skyfacts.base.times import years
from skyfacts.base.zodiac import Body, Phase
from skyfacts.questions.capacity import require_capacity
from skyfacts.questions.documents import draw_documents
from skyfacts.questions.family import Setting
from skyfacts.questions.margins import Drop
from skyfacts.releases import drift
from skyfacts.releases.checks import check_set
from skyfacts.releases.checksums import SUMS
from skyfacts.releases.private import private_plan
from skyfacts.sky import engine
from skyfacts.sky.event_types import Lunation
from skyfacts.sky.events import Sky
from skyfacts.versions.v0 import V0
from tests.helpers import (
    COMMAND,
    RawSet,
    assert_one_message,
    assert_refused,
    edit_json,
    jsonl,
    renew_checksums,
    run,
    snapshot,
    utc,
)
from tests.questions.staging import KEPT, fate, lunation_date, sign_at_instant, staged

SMALL = ("--count", 50, "--from", 2190, "--to", 2199)


def documents(plan):
    return [document.as_json() for document in draw_documents(plan)]


@pytest.fixture(scope="module")
def drawn(tmp_path_factory):
    folder = tmp_path_factory.mktemp("private") / "fresh"
    done = run("draw", "--out", folder, *SMALL)
    assert done.returncode == 0, done.stderr
    return folder, done


def test_a_set_has_its_own_name_and_a_secret_seed_and_passes_check(drawn, tmp_path):
    folder, done = drawn
    questions = RawSet(folder)
    assert sorted(map(str, snapshot(folder))) == [SUMS, "items.json", "key.json", "scorer.mjs", "scorer.py"]
    assert re.fullmatch("skyfacts-private-[0-9a-f]{8}", questions.name)
    assert re.fullmatch("[0-9a-f]{32}", questions.key_document["seed"])
    assert (
        questions.key_document["seed"]
        not in (folder / "items.json").read_text(encoding="utf-8") + done.stdout
    )
    assert "up to 1.86 times wider" in done.stderr
    assert run("check", "--set", folder).stdout == f"{questions.name}: no drift\n"
    (tmp_path / "r.jsonl").write_text(
        jsonl({"id": i, "reply": e["answer"]} for i, e in questions.key.items())
    )
    result = json.loads(run("score", tmp_path / "r.jsonl", "--set", folder, "--json").stdout)
    assert (result["benchmark"]["name"], result["strict"]["correct"]) == (questions.name, 50)


def test_the_same_seed_gives_the_same_bytes_and_nothing_is_overwritten(drawn, tmp_path):
    folder, _ = drawn
    run("draw", "--out", tmp_path / "again", *SMALL, "--seed", RawSet(folder).key_document["seed"])
    assert_refused(run("draw", "--out", tmp_path / "again"), "never overwritten")
    assert snapshot(tmp_path / "again") == snapshot(folder)


@pytest.mark.parametrize(
    ("damage", "problem"),
    [
        (lambda f: edit_json(f / "key.json", lambda key: key.update(seed="other")), "seed whose hash is not"),
        (
            lambda f: edit_json(
                f / "key.json", lambda key: key["items"][2].update(accepted=["Leo", "Virgo"])
            ),
            "si-003: dense",
        ),
        (lambda f: (f / "scorer.py").write_text("print(1)"), "is not the scorer of v0"),
    ],
)
def test_check_sees_through_fresh_checksums(drawn, tmp_path, damage, problem):
    folder = shutil.copytree(drawn[0], tmp_path / "copy")
    damage(folder)
    renew_checksums(folder)
    found = check_set(str(folder)).drift
    assert problem in drift.describe(found)


@pytest.fixture
def copy(drawn, tmp_path):
    return shutil.copytree(drawn[0], tmp_path / "copy")


@pytest.fixture
def retired(monkeypatch):
    monkeypatch.setattr(engine, "RETIRED_VERSIONS", {engine.VERSION})
    monkeypatch.setattr(engine, "VERSION", "next")


def reword(folder):
    edit_json(
        folder / "items.json", lambda d: d["items"][2].update(prompt=f"Psst: Leo. {d['items'][2]['prompt']}")
    )
    renew_checksums(folder)


def test_an_edited_prompt_is_drift(copy):
    reword(copy)
    assert "_si-003: prompt" in drift.describe(check_set(str(copy)).drift)


def test_a_set_of_a_retired_engine_that_is_redrawn_the_same_has_no_drift(copy, retired):
    assert check_set(str(copy))[1:] == ([], "no drift")


def test_an_edited_prompt_under_a_retired_engine_is_only_partly_verified(copy, retired):
    reword(copy)
    _, found, verdict = check_set(str(copy))
    verified, _, unverified = verdict.partition("NOT verified")
    assert (found, "no drift" in verdict) == ([], False)
    assert [word for word in ("partly", "checksums", "seed's hash", "answer") if word not in verified] == []
    assert [word for word in ("prompt", "is retired", "si-003") if word not in unverified] == []


def test_an_edited_answer_under_a_retired_engine_is_still_drift(copy, retired):
    wrong = "Virgo" if RawSet(copy).key_document["items"][2]["answer"] == "Leo" else "Leo"
    edit_json(copy / "key.json", lambda key: key["items"][2].update(answer=wrong, accepted=[wrong]))
    renew_checksums(copy)
    assert "si-003: dense sampling gives" in drift.describe(check_set(str(copy)).drift)


def test_a_sets_own_scorers_are_never_run(copy, tmp_path):
    marker, replies = tmp_path / "marker", tmp_path / "replies.jsonl"
    path = json.dumps(str(marker))
    (copy / "scorer.py").write_text(f"open({path}, 'w').close()")
    (copy / "scorer.mjs").write_text(f"import {{ writeFileSync }} from 'node:fs'; writeFileSync({path}, '');")
    renew_checksums(copy)
    replies.write_text(jsonl({"id": name, "reply": e["answer"]} for name, e in RawSet(copy).key.items()))
    assert json.loads(run("score", replies, "--set", copy, "--json").stdout)["strict"]["correct"] == 50
    assert_refused(
        run("check", "--set", copy), "scorer.py: is not the scorer", "scorer.mjs: is not the scorer"
    )
    assert not marker.exists()


def test_a_set_that_names_an_unknown_scorer_says_so(copy, tmp_path):
    edit_json(copy / "items.json", lambda items: items.update(scorer=99))
    renew_checksums(copy)
    (tmp_path / "replies.jsonl").write_text(
        jsonl({"id": name, "reply": "Leo"} for name in RawSet(copy).by_id)
    )
    done = run("score", tmp_path / "replies.jsonl", "--set", copy)
    assert_one_message(done, "names scorer 99, which needs a newer skyfacts")
    assert_refused(run("check", "--set", copy), "scorer is 99")


def test_even_the_published_seed_repeats_no_question_and_balance_gives_way_openly(v0):
    items, key = documents(private_plan("v0", seed=V0.seed, count=1000))
    prompts = {item["prompt"] for item in items["items"]}
    assert len(prompts) == 1000
    assert not prompts & {item["prompt"] for item in v0.items}
    assert "ingress-date: Pluto got 1 of the 6 questions due" in key["conventions"]["draw"]["gaveWay"]
    assert sorted(Counter(e["answer"] for e in key["items"] if "_rd-" in e["id"]).values()) == [66, 67, 67]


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
    assert len({item["prompt"] for item in documents(plan(largest))[0]["items"]}) == largest
    with pytest.raises(SkyfactsError, match="hold only"):
        documents(plan(largest + 1))


# Morrison and Stephenson's parabola puts ΔT at 442 s in 2200, which is 373 s more than the 69 s of today.
# Three times that is 18 min 39 s, or 1.86 times the usual ten minutes.
@pytest.mark.parametrize(
    ("year", "margin"), [(1800, "00:10:00"), (2049, "00:10:00"), (2110, "00:10:00"), (2199, "00:18:39")]
)
def test_margins_widen_only_where_the_clock_is_too_uncertain(year, margin):
    for seconds, expected in ((-1, Drop.EVENT_NEAR_EDGE), (1, KEPT)):
        at = utc(f"{year}-06-15T{margin}") + timedelta(hours=12, seconds=seconds)
        lunation = Lunation(at, Phase.FULL)
        assert fate(lunation_date.ask(staged(lunation, year=year), lunation)) is expected


@pytest.mark.parametrize(
    ("year", "minutes", "expected"), [(2049, 36, KEPT), (2199, 36, Drop.NEAR_BOUNDARY), (2199, 48, KEPT)]
)
def test_the_real_sun_must_be_further_into_its_sign_in_a_far_year(year, minutes, expected):
    # The Sun moves 2.5″ a minute: 90″ in 36 minutes and 120″ in 48, against margins of 60″ and 112″.
    setting = Setting(years(year, year), Sky(years(year, year)), V0.reference)
    instant = setting.sky.ingresses(Body.SUN)[2].at + timedelta(minutes=minutes)
    assert fate(sign_at_instant.ask(setting, Body.SUN, instant)) is expected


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
    assert check_set(str(tmp_path / "set"))[1:] == ([], "no drift")
    assert_refused(run("draw", "--out", tmp_path / "old", *options, "--to", 1969), "1970 to 2026")


# A set that somebody has stored must be redrawn the same for ever, so these digests never change.
@pytest.mark.parametrize(
    ("rules", "first", "last", "digest"),
    [("v0", 2180, 2199, "cbfdb1dfa4810a06"), ("v1", 2015, 2030, "1a7feffd4a063948")],
)
def test_a_seed_draws_the_same_private_set_as_it_always_did(rules, first, last, digest):
    plan = private_plan(rules, seed="pinned", count=200, first_year=first, last_year=last, avoid=["v0", "v1"])
    items, key = documents(plan)
    stable = [items, key["conventions"]["draw"]["dropped"], [entry["accepted"] for entry in key["items"]]]
    with_bare_ids = json_bytes(stable).replace(f"{items['version']}_".encode(), b"")
    assert sha256(with_bare_ids)[:16] == digest


def test_a_folder_named_like_a_version_is_never_taken_for_it(drawn, tmp_path):
    shutil.copytree(drawn[0], tmp_path / "v0")
    assert_refused(run("export", "--format", "jsonl", "--set", "v0", cwd=tmp_path), "Write ./v0")
    assert "private-" in run("export", "--format", "jsonl", "--set", "./v0", cwd=tmp_path).stdout
    assert_refused(run("check", "--set", "v0", cwd=tmp_path), "Write ./v0")
    assert run("check", "--set", "./v0", cwd=tmp_path).returncode == 0
