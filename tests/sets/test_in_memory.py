"""A set that was drawn or loaded marks replies one at a time, as a training loop needs."""

import json
import pickle
import subprocess
import sys

import pytest

import skyfacts
from tests.helpers import RawSet, jsonl, run


@pytest.mark.parametrize(
    ("rules", "flags", "options"),
    [
        ("v0", "--count 10 --from 2001 --to 2004", {"count": 10, "first_year": 2001, "last_year": 2004}),
        ("v2", "--count 6 --family ascendant", {"count": 6, "family": "ascendant"}),
    ],
)
def test_a_drawn_set_is_the_commands_and_writes_nothing(tmp_path, monkeypatch, rules, flags, options):
    monkeypatch.chdir(tmp_path)
    questions = skyfacts.draw_set(rules, seed=7, **options)
    assert list(tmp_path.iterdir()) == []
    assert run("draw", "--rules", rules, "--seed", 7, "--out", "set", *flags.split()).returncode == 0
    written = RawSet("set")
    assert (questions.name, questions.items, questions.key) == (written.name, written.items, written.key)
    answers = {name: entry["answer"] for name, entry in written.key.items()}
    assert skyfacts.score_replies(answers, pickle.loads(pickle.dumps(questions)))["points"]["score"] == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"rules": "v99"}, "must be one of v0"),
        ({"count": 2.5}, "count must be a whole number"),
        ({"count": 0}, "at least 5"),
        ({"family": "longitude"}, "v0 has no family"),
        ({"first_year": 1700}, "within 1800 to 2199"),
    ],
)
def test_a_bad_draw_is_refused(options, message):
    with pytest.raises(skyfacts.SkyfactsError, match=message):
        skyfacts.draw_set(**options)


@pytest.mark.parametrize(
    ("version", "name", "reply", "points", "status"),
    [
        ("v0", "si-001", "Let me see.\nAquarius", 1, "right"),
        ("v0", "si-001", "The answer is Aquarius.", 0, "off-form"),
        ("v0", "si-001", None, 0, "missing"),
        ("v2", "lo-001", "Answer: KEY", 1, "right"),
        ("v2", "lo-001", "0.5", 0, "wrong"),
    ],
)
def test_a_mark_is_the_row_of_the_command_and_the_standalone_scorer(
    tmp_path, version, name, reply, points, status
):
    questions = skyfacts.load_set(version)
    reply = reply and reply.replace("KEY", questions.key[name]["answer"])
    row = questions.mark(name, reply)
    assert (row["points"], row["status"]) == (points, status)
    (path := tmp_path / "one.jsonl").write_text(jsonl([{"id": name, "reply": reply}]))
    assert row == json.loads(run("score", path, "--set", version, "--json").stdout)["rows"][0]
    standalone = subprocess.check_output([sys.executable, RawSet(version).folder / "scorer.py", path])
    assert all(row.get(field) == value for field, value in json.loads(standalone)["rows"][0].items())


def test_a_mark_needs_a_known_id():
    questions = skyfacts.load_set("v0")
    with pytest.raises(skyfacts.SkyfactsError, match="v0 has no question 'lo-001'"):
        questions.mark("lo-001", "Leo")
