"""Any set that the standalone scorers take is scored, run and exported. The stand-ins hold our own questions."""

import json
import shutil
import subprocess
import sys

import pytest

from tests.helpers import RawSet, assert_one_message, jsonl, run
from tests.runs.scripted import chat_server, completion


def like_zodiacs(items, key):
    for document in (items, key):
        document.pop("canary")
        document.pop("seedSha256", None)
        document.update(name="another-benchmark", seed=20260825)
    key.update(engine={"name": "another", "version": "4.2"}, conventions={"zodiac": "tropical"})


def bare(items, key):
    """It has only what the scorers read, with families and ids of its own, and its key in another order."""
    label = {"name": "quiz", "version": "2031 edition"}
    questions = [
        item | {"id": f"Q {item['id']}", "family": f"<{item['answer']}>", "hint": 1}
        for item in items["items"]
    ]
    answers = [{"id": f"Q {entry['id']}", "accepted": entry["accepted"]} for entry in key["items"][::-1]]
    instructions = items["instructions"] | {"colour": 7}
    for document, fields in (
        (items, {"items": questions, "instructions": instructions}),
        (key, {"items": answers}),
    ):
        document.clear()
        document.update(label | fields)


def stand_in(folder, version, change):
    ours = RawSet(version)
    for document in (ours.document, ours.key_document):
        document["items"] = document["items"][::20]
    change(ours.document, ours.key_document)
    folder.mkdir()
    for name, document in (("items.json", ours.document), ("key.json", ours.key_document)):
        (folder / name).write_text(json.dumps(document), encoding="utf-8-sig")
    shutil.copy(ours.folder / "scorer.py", folder)
    return {entry["id"]: entry["accepted"][0] for entry in ours.key_document["items"]}


@pytest.mark.parametrize(
    ("version", "change", "has_baselines"),
    [("v0", like_zodiacs, True), ("v0", bare, False), ("v2", bare, False)],
)
def test_it_is_scored_as_its_own_scorer_scores_it(tmp_path, version, change, has_baselines):
    answers = stand_in(folder := tmp_path / "set", version, change)
    rows = ({"id": name, "reply": answers[name] if n % 3 else "?"} for n, name in enumerate(answers))
    (replies := tmp_path / "replies.jsonl").write_text(jsonl(rows))
    theirs = json.loads(subprocess.check_output([sys.executable, folder / "scorer.py", replies]))
    done = run("score", replies, "--set", folder, "--json", "--html", tmp_path / "page.html")
    ours = json.loads(done.stdout)
    assert ours["strict"] == theirs["strict"] == {"correct": 2 * len(answers) // 3, "score": 0.6667}
    assert (ours["points"]["score"], bool(ours["baselines"])) == (0.6667, has_baselines)
    for command in (["score", replies, "--misses"], ["compare", replies, replies], ["leaderboard", replies]):
        assert "66.7%" in run(*command, "--set", folder).stdout
    exported = run("export", "--set", folder, "--format", "openai-batch", "--model", "m").stdout
    assert sorted(json.loads(line)["custom_id"] for line in exported.splitlines()) == sorted(answers)


def test_it_is_run_and_its_run_finds_it_again(tmp_path, v0):
    answers = stand_in(tmp_path / "set", "v0", like_zodiacs)
    with chat_server(v0, lambda name, _: completion(answers[name])) as server:
        arguments = ("--set", "set", "--model", "m", "--base-url", server.url, "--out", "run")
        done = run("run", *arguments, cwd=tmp_path, env={"OPENAI_API_KEY": ""})
    assert done.stdout.startswith("another-benchmark v0: 100.0% strict")
    assert run("score", tmp_path / "run").stdout == done.stdout
    assert_one_message(
        run("import", tmp_path / "run", "--out", tmp_path / "out"), "only a result on a published"
    )
