"""What users stored with a released commit opens whole. `test_programs.py` also scores and exports it."""

import json
import shutil

import pytest

import skyfacts
from skyfacts.releases.published_runs import published_runs
from tests.compatibility import observe
from tests.compatibility.comparison import assert_kept, masked
from tests.compatibility.releases import HERE, RELEASES, baseline, read_json
from tests.evidence.stand_in import stand_in
from tests.helpers import snapshot

every_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


def every(kind):
    cases = [
        pytest.param(release, name, id=f"{release.name}-{name}")
        for release in RELEASES
        for name in baseline(release, kind)
    ]
    return pytest.mark.parametrize(("release", "name"), cases)


@every("draws")
def test_a_private_set_passes_its_check(name, stored):
    before = snapshot(stored)
    observe.succeed(f"check --set {name}", stored)
    assert snapshot(stored) == before


@every("draws")
def test_a_private_set_loads_as_plain_data(name, stored):
    items, key = (read_json(stored / name / file) for file in ("items.json", "key.json"))
    questions = skyfacts.load_set(stored / name)
    assert isinstance(questions, skyfacts.QuestionSet)
    assert (questions.name, questions.version) == (items["name"], items["version"])
    assert (type(questions.items), type(questions.key)) == (list, dict)
    assert {type(each) for each in [*questions.items, *questions.key.values()]} == {dict}
    assert_kept(items["items"], questions.items)
    assert_kept(key["items"], list(questions.key.values()))
    answers = {entry["id"]: entry["answer"] for entry in key["items"]}
    assert list(questions.key) == list(answers)
    # An estimate is right only with an error bar.
    replies = {name: f"{answer} ± 1" if "es-" in name else answer for name, answer in answers.items()}
    assert skyfacts.score_replies(replies, questions)["strict"]["correct"] == items["count"]


@every("draws")
def test_the_same_seed_draws_the_same_set(release, name, stored):
    observe.succeed(f"draw {baseline(release, 'draws')[name]} --out again", stored)
    released, now = stored / name, stored / "again"
    items, key = ((now / file).read_bytes() for file in ("items.json", "key.json"))
    # The one break is that ids have begun with the set's name since 3.0.
    prefix = f"{read_json(released / 'items.json')['version']}_".encode()
    if prefix not in (released / "items.json").read_bytes():
        items, key = items.replace(prefix, b""), key.replace(prefix, b"")
    assert items == (released / "items.json").read_bytes()
    assert_kept(masked(read_json(released / "key.json"), "engine", "conventions"), json.loads(key))
    assert snapshot(released).keys() <= snapshot(now).keys()


@every("runs")
def test_a_run_resumes_with_only_what_is_missing(release, name, stored):
    released, replies = baseline(release, "runs")[name], stored / name / "replies.jsonl"
    before = replies.read_bytes()
    done, asked = observe.scripted_run(f"{released['options']} --out {name}", released["set"], stored)
    assert done.returncode == 0, done.stderr
    assert sorted(asked) == released["asked"]
    assert replies.read_bytes().startswith(before[: before.rindex(b"\n") + 1])
    now = observe.run_folder(stored / name)
    assert_kept(released["folder"], now)
    assert now["record"]["errors"] == {}
    assert observe.standalone_score(stored / released["set"], replies) == released["standalone"]


def test_an_imported_result_can_still_be_published(tmp_path):
    results = tmp_path / "results"
    shutil.copytree(HERE / "cb24362/stored/imported-result", results / "v0-scripted")
    [result] = published_runs(results)
    assert (result.record.origin, result.record.settings) == ("imported", {"temperature": 0})
    assert len(result.stored) == 300


def record_samples(stored, out, server):
    observe.succeed(f"horizons record --set private-v0 --out {out} --server {server.url}", stored)


@every_release
def test_horizons_records_are_read_and_not_fetched_again(stored):
    """The samples here and below are the stand-in's, not Horizons'."""
    records = stored / "stand-in-records"
    with stand_in() as server:
        for path in records.iterdir():
            path.write_text(json.dumps(read_json(path) | {"server": server.url}) + "\n")
        before = snapshot(records)
        record_samples(stored, records.name, server)
    assert server.requests == []
    assert snapshot(records) == before


@every_release
def test_new_horizons_records_have_the_same_names_and_fields(stored):
    with stand_in() as server:
        record_samples(stored, "again", server)
    released, now = (
        {path.name: read_json(path) for path in (stored / folder).glob("[!.]*")}
        for folder in ("stand-in-records", "again")
    )
    assert now.keys() == released.keys()
    assert_kept(masked(released, "server", "recorded"), now)
