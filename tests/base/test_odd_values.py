"""Half of a surrogate pair, and numbers that no float holds, wherever they can come in."""

import json

import pytest

from tests.helpers import assert_refused, read_json, run
from tests.runs.scripted import chat_server, completion, tool_call

# What Python makes of an argument that is not UTF-8.
HALF = "a\udcff"


@pytest.fixture
def ask(tmp_path):
    def ask(server, *options):
        needed = ("--model", "m", "--base-url", server.url, "--out", tmp_path / "run", "--limit", 1)
        return run("run", *needed, "--retries", 0, *options, env={"OPENAI_API_KEY": ""})

    return ask


def assert_scores(folder):
    for form in ("table", "json", "csv", "replies"):
        done = run("score", folder, "--misses", "--format", form)
        assert done.returncode == 0, done.stderr


def test_a_run_with_odd_arguments_is_recorded_resumed_and_scored(v0, ask, tmp_path):
    options = ["--note", HALF, "--model", HALF]
    for setting in (f"c={HALF}", 'a={"\\ud800": [1e999]}', "b=-1e999"):
        options += ["--setting", setting]
    with chat_server(v0, lambda *_: completion("Leo")) as server:
        for _ in range(2):
            done = ask(server, *options)
            assert done.returncode == 0, done.stderr
        assert_refused(ask(server, "--setting", f"{HALF}=1"), "NAME=VALUE", status=2)
        assert_refused(ask(server, "--base-url", f"{server.url}/{HALF}"), "--base-url must be")
    assert [(request["model"], request["b"]) for request in server.requests] == [("a\ufffd", "-1e999")]
    assert read_json(tmp_path / "run/run.json")["note"] == HALF
    assert_scores(tmp_path / "run")


def test_a_servers_odd_responses_are_recorded_and_scored(v0, ask, tmp_path):
    def script(_, request):
        turns = [
            tool_call("\ud83d", '{"\\ud83d": 1e999}'),
            tool_call("check_sky_fact", '{"kind": "\ud83d", "latitude": 1e999}'),
            completion("\ud83d\nLeo", finish="\ud83d", reasoning="\ud83d"),
        ]
        status, body = turns[len(request["messages"]) // 2]
        return status, json.dumps(body | {"model": {"\ud83d": "HUGE"}}).replace('"HUGE"', "1e999")

    with chat_server(v0, script) as server:
        done = ask(server, "--tools")
    assert done.returncode == 0, done.stderr
    assert read_json(tmp_path / "run/replies.jsonl")["reply"] == "\ud83d\nLeo"
    assert_scores(tmp_path / "run")


def test_a_servers_odd_complaint_is_recorded(v0, ask, tmp_path):
    with chat_server(v0, lambda *_: (400, {"error": "\ud83d"})) as server:
        assert_refused(ask(server), "HTTP 400")
    assert_scores(tmp_path / "run")


def test_a_huge_number_in_a_runs_record_is_kept_or_named(v0, ask, tmp_path):
    record = tmp_path / "run/run.json"
    with chat_server(v0, lambda *_: completion("Leo")) as server:
        ask(server, "--setting", "a=7")
        record.write_text(record.read_text().replace('"a": 7', '"a": 1e999'))
        assert ask(server, "--setting", "a=1e999").returncode == 0
    record.write_text(record.read_text().replace('"answered": 1', '"answered": 1e999'))
    assert_refused(run("score", record.parent), "malformed at totals.answered")


@pytest.mark.parametrize("form", ["openai-batch", "anthropic-batch"])
def test_an_odd_model_name_is_exported_as_json(form):
    assert json.dumps(HALF) in run("export", "--format", form, "--model", HALF).stdout


def test_odd_requests_in_a_batch_are_refused_one_by_one():
    rising = (
        '{"kind": "rising", "sign": "leo", "instant": "2024-04-08T18:00Z", "longitude": 0, "latitude": %s}'
    )
    day = '{"kind": "sign", "body": "Sun", "sign": "leo", "date": "2024-04-08", "zone": "\\ud800"}'
    lines = [rising % "1e999", rising % '"\\ud800"', day, '{"\\ud800": 1}', '{"kind": "\\ud800"}', rising % 1]
    assert_refused(run("fact", "--batch", "-", input="\n".join(lines)), "5 of 6 requests were refused")


@pytest.mark.parametrize("content", ["", " \n\n", "\ufeff\r\n"])
def test_an_empty_batch_is_refused(content):
    assert_refused(run("fact", "--batch", "-", input=content), "is empty")
