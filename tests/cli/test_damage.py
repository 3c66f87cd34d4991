"""A damaged file gets a message that names it, and never a traceback."""

import re
import shutil

import pytest

from tests.helpers import (
    REPOSITORY,
    RawSet,
    assert_one_message,
    assert_refused,
    edit_json,
    jsonl,
    renew_checksums,
    run,
)

RUN = "results/v0-smollm2-135m"


def in_json(change):
    return lambda path: edit_json(path, change)


def cut_short(path):
    path.write_bytes(path.read_bytes()[:300])


def second_line(text):
    def damage(path):
        first, _, *rest = path.read_bytes().splitlines(keepends=True)
        path.write_bytes(b"".join([first, text + b"\n", *rest]))

    return damage


@pytest.fixture(scope="module")
def drawn(tmp_path_factory):
    folder = tmp_path_factory.mktemp("damage") / "set"
    done = run("draw", "--out", folder, "--count", 5, "--from", 2001, "--to", 2002, "--seed", "damage")
    assert done.returncode == 0, done.stderr
    return folder


def damaged(drawn, tmp_path, name, damage):
    """The commands that read a set with this damage and fresh checksums."""
    folder, replies = shutil.copytree(drawn, tmp_path / "set"), tmp_path / "replies.jsonl"
    replies.write_text(jsonl({"id": each, "reply": e["answer"]} for each, e in RawSet(drawn).key.items()))
    damage(folder / name)
    renew_checksums(folder)
    return ("score", replies, "--set", folder), ("check", "--set", folder)


SETS = {
    "items.json is not valid JSON": cut_short,
    "items.json is malformed at the whole": lambda path: path.write_text("[]"),
    "items.json is malformed at items.1.prompt": in_json(lambda d: d["items"][1].pop("prompt")),
    "items.json is malformed at items.0.answer": in_json(lambda d: d["items"][0].update(answer="colour")),
    "items.json is malformed at the whole: each item needs a listed family": in_json(
        lambda d: d["items"][0].update(family="tarot")
    ),
    "key.json is not valid JSON": cut_short,
    "key.json is malformed at items.0.facts": in_json(
        lambda d: d["items"][0].update(facts=d["items"][4]["facts"])
    ),
    "key.json is malformed at items.1.facts.window": in_json(lambda d: d["items"][1]["facts"].pop("window")),
    "key.json is malformed at items.4.facts.at": in_json(
        lambda d: d["items"][4]["facts"].update(at="9999-01-01T00:00:00Z")
    ),
    "key.json is malformed at items.2.answer": in_json(lambda d: d["items"][2].update(answer=7)),
    "key.json is malformed at items.3.accepted": in_json(lambda d: d["items"][3].update(accepted=[])),
    "key.json is not the key to the items.json": in_json(lambda d: d["items"].pop()),
}


@pytest.mark.parametrize("message", SETS)
def test_a_damaged_set(drawn, tmp_path, message):
    for command in damaged(drawn, tmp_path, message.split()[0], SETS[message]):
        assert_one_message(run(*command), message)


NONSENSE = {"answer": "Ophiuchus", "accepted": ["Ophiuchus"]}
# Each leaves every field with a value of the right type.
IMPOSSIBLE = {
    "no such sign": in_json(lambda d: d["items"][0].update(NONSENSE)),
    "neither yes nor no": in_json(lambda d: d["items"][2].update(NONSENSE)),
    "no such date": in_json(lambda d: d["items"][4].update(NONSENSE)),
    "the Sun as a planet": in_json(lambda d: d["items"][2]["facts"].update(body="Sun")),
}


@pytest.mark.parametrize("damage", IMPOSSIBLE)
def test_an_impossible_key_in_score(drawn, tmp_path, damage):
    score, _ = damaged(drawn, tmp_path, "key.json", IMPOSSIBLE[damage])
    assert_one_message(run(*score), "key.json")


@pytest.mark.parametrize("damage", IMPOSSIBLE)
def test_an_impossible_key_in_check(drawn, tmp_path, damage):
    _, check = damaged(drawn, tmp_path, "key.json", IMPOSSIBLE[damage])
    assert_refused(run(*check), "key.json")


RUNS = {
    "run.json is not valid JSON": cut_short,
    "run.json is malformed at set.sha256": in_json(lambda d: d["set"].pop("sha256")),
    "run.json is malformed at errors": in_json(lambda d: d.update(errors=["si-001"])),
    "run.json is in a format that needs a newer skyfacts": in_json(lambda d: d.update(format=2)),
    "replies.jsonl:2 is not valid JSON": second_line(b'{"id": "\xff'),
    "replies.jsonl:2 is malformed at the whole": second_line(b"[]"),
    "replies.jsonl:2 is malformed at reply": second_line(b'{"id": "sd-001", "reply": 5}'),
}


@pytest.mark.parametrize("message", RUNS)
def test_a_damaged_run_in_score(tmp_path, message):
    folder = shutil.copytree(REPOSITORY / "downloads" / RUN, tmp_path / "run")
    RUNS[message](folder / re.match(r"[\w.]+", message)[0])
    assert_one_message(run("score", folder), message)


@pytest.mark.parametrize(
    "message", ["run.json is malformed at set.sha256", "replies.jsonl:2 is not valid JSON"]
)
def test_a_damaged_run_in_check_even_once_it_is_sealed(downloads, message):
    RUNS[message](downloads / RUN / re.match(r"[\w.]+", message)[0])
    assert run("seal", downloads / RUN).returncode == 0
    done = run("check")
    assert_refused(done, message)
    assert len(done.stderr.splitlines()) == 1
