import json
import shutil
import socket
import subprocess
import sys
import threading
from collections import Counter
from types import SimpleNamespace

import pytest

from skyfacts import SkyfactsError
from skyfacts.releases.published_runs import published_runs
from tests.helpers import COMMAND, PATIENCE, assert_refused, edit_json, run, snapshot
from tests.runs.scripted import chat_server, completion, failure, said_in_pieces, tool_call

KEY = "sk-test-0123456789"


@pytest.fixture
def ask(tmp_path):
    def ask(server, *options, key=""):
        return run(
            "run",
            "--model",
            "tiny-1",
            "--base-url",
            server.url,
            "--out",
            tmp_path / "run",
            *options,
            env={"OPENAI_API_KEY": key},
        )

    return ask


def rows(tmp_path):
    return [json.loads(line) for line in (tmp_path / "run/replies.jsonl").read_text().splitlines()]


def record(tmp_path):
    return json.loads((tmp_path / "run/run.json").read_text())


def test_a_whole_run_is_recorded_scored_and_publishable(v0, ask, right, tmp_path, downloads):
    with chat_server(v0, right) as server:
        done = ask(server, key=KEY)
    assert (done.returncode, done.stdout.splitlines()[0]) == (0, "skyfacts v0: 100.0% strict")
    assert {(*sorted(request), len(request["messages"])) for request in server.requests} == {
        ("messages", "model", "stream", "stream_options", 1)
    }
    assert server.keys == {f"Bearer {KEY}"}
    assert KEY not in str(snapshot(tmp_path / "run")) + done.stdout + done.stderr
    assert record(tmp_path)["set"]["sha256"] in (v0.folder / "SHA256SUMS").read_text()
    assert record(tmp_path)["totals"]["completionTokens"] == 900
    standalone = subprocess.check_output(
        [sys.executable, v0.folder / "scorer.py", tmp_path / "run/replies.jsonl"]
    )
    assert json.loads(standalone)["strict"]["correct"] == 300

    published = shutil.copytree(tmp_path / "run", downloads / "results/scripted")
    assert published in [each.folder for each in published_runs()]
    (published / "replies.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows(tmp_path)[1:]))
    with pytest.raises(SkyfactsError, match="totals"):
        published_runs()
    edit_json(
        published / "run.json",
        lambda r: r["totals"].update(
            answered=299, promptTokens=2093, completionTokens=897, finishReasons={"stop": 299}
        ),
    )
    with pytest.raises(SkyfactsError, match="must cover exactly the questions"):
        published_runs()
    edit_json(published / "run.json", lambda r: r["set"].update(sha256="0"))
    with pytest.raises(SkyfactsError, match="run on other questions"):
        published_runs()


def test_a_trial_is_spread_and_sends_only_the_settings_given(v0, ask, right, tmp_path):
    options = ("--limit", 10, "--temperature", 0, "--setting", "reasoning_effort=high", "--setting", "seed=1")
    with chat_server(v0, right) as server:
        assert "a trial: 100.0% strict on the 10 of its 300" in ask(server, *options).stdout
        before = snapshot(tmp_path / "run")
        assert_refused(ask(server, "--temperature", 1), "holds a run with the settings")
        assert_refused(ask(server, *options, "--model", "other"), "holds a run with the model")
    assert snapshot(tmp_path / "run") == before
    assert set(Counter(name[:2] for name in server.asked).values()) == {2}
    assert server.requests[0] | {"messages": 0} == {
        "model": "tiny-1",
        "messages": 0,
        "temperature": 0,
        "reasoning_effort": "high",
        "seed": 1,
        "stream": True,
        "stream_options": {"include_usage": True},
    }


def test_errors_are_never_replies_and_are_asked_again(v0, ask, right, tmp_path):
    odd = {
        "si-001": failure(500, "overloaded"),
        "sd-001": (200, {"error": {"message": "upstream failed"}}),
        "lu-001": completion("", "abort"),
        "rd-001": completion("<think>NO</think>YES", reasoning_content="Hmm."),
        "in-001": completion("<think>2041-", "length"),
    }
    with chat_server(v0, lambda name, _: odd.get(name) or right(name)) as server:
        done = ask(server, "--limit", 5, "--retries", 1)
        assert_refused(done, "3 questions failed")
        assert "1 cut off, 3 errored" in done.stdout
        assert Counter(server.asked)["si-001"] == 2
        by_id = {row["id"]: row for row in rows(tmp_path)}
        assert (by_id["rd-001"]["reply"], by_id["rd-001"]["reasoning"]) == ("YES", "Hmm.\n<think>NO</think>")
        assert (by_id["in-001"]["reply"], by_id["in-001"]["cut_off"], len(by_id)) == ("", True, 2)
        odd.clear()
        server.asked.clear()
        assert ask(server, "--limit", 5).returncode == 0
    assert (sorted(server.asked), record(tmp_path)["errors"]) == (["lu-001", "sd-001", "si-001"], {})


def test_a_killed_run_keeps_others_out_and_resumes_past_a_torn_line(v0, ask, right, tmp_path):
    stalled, released = threading.Event(), threading.Event()

    def script(name, _):
        if name == "in-001" and not stalled.is_set():
            stalled.set()
            released.wait(PATIENCE)
        return right(name)

    with chat_server(v0, script) as server:
        command = [
            *COMMAND,
            "run",
            "--model",
            "tiny-1",
            "--base-url",
            server.url,
            "--out",
            tmp_path / "run",
            "--concurrency",
            "1",
        ]
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
            assert stalled.wait(PATIENCE)
            assert_refused(ask(server), "another run is writing")
            process.kill()
        released.set()
        with (tmp_path / "run/replies.jsonl").open("a") as file:
            file.write('{"id": "in-001", "rep')
        assert ask(server, "--limit", 5).returncode == 0
    assert sorted(row["id"] for row in rows(tmp_path)) == ["in-001", "lu-001", "rd-001", "sd-001", "si-001"]
    assert len(server.asked) == 6


def test_a_wrong_key_stops_at_once_and_is_not_repeated(v0, ask, tmp_path):
    with chat_server(v0, lambda *_: failure(401, f"Incorrect API key provided: {KEY}")) as server:
        done = ask(server, key=KEY)
    assert_refused(done, "HTTP 401", "OPENAI_API_KEY")
    assert len(server.asked) <= 8
    assert KEY not in done.stderr + str(snapshot(tmp_path))


def test_a_setting_that_the_server_rejects_stops_the_run_early(v0, ask):
    with chat_server(v0, lambda *_: failure(400, "top_k is not supported")) as server:
        assert_refused(ask(server, "--concurrency", 1), "4 failures in a row", "top_k")
    assert len(server.asked) == 4


def test_another_folder_is_left_alone(v0, ask, right, tmp_path):
    (tmp_path / "run").mkdir()
    (tmp_path / "run/replies.jsonl").write_text("mine")
    with chat_server(v0, right) as server:
        assert_refused(ask(server), "is not a run's folder")
    assert list(snapshot(tmp_path).values()) == [b"mine"]


@pytest.mark.parametrize(
    ("reply", "path", "message"),
    [
        (failure(404, "The model does not exist"), "", "Check --model"),
        ((400, {"detail": "Server is pinned to 'x'; requested 'tiny-1'."}), "", "Check --model"),
        (None, "/chat", "usually ends in /v1"),
        ((200, "<html>Welcome</html>"), "", "sent no chat completion"),
        (failure(429, "slow down", **{"Retry-After": "86400"}), "", "a wait of 86400 s"),
    ],
)
def test_a_wrong_model_or_address_is_not_retried(v0, ask_here, reply, path, message):
    with chat_server(v0, lambda *_: reply) as server:
        server.url += path
        assert_refused(ask_here(server, "--limit", 1), message)
    assert len(server.asked) <= 1


def at_port(listener):
    return SimpleNamespace(url=f"http://127.0.0.1:{listener.getsockname()[1]}/v1")


def test_a_closed_port_and_a_bad_address_are_named(ask_here):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        assert_refused(ask_here(at_port(reserved)), "cannot connect")
    assert_refused(ask_here(SimpleNamespace(url="127.0.0.1/v1")), "must be an http")


@pytest.mark.parametrize("headers", [{"Retry-After": "42"}, {"retry-after-ms": "42000", "Retry-After": "99"}])
def test_retries_honour_retry_after(v0, ask_here, pauses, headers):
    replies = [failure(429, "slow down", **headers), failure(503, "busy"), completion("Aquarius")]
    with chat_server(v0, lambda *_: replies.pop(0)) as server:
        done = ask_here(server, "--limit", 1)
    assert "1 right" in done.stdout
    assert (pauses[0], "waiting 42 s" in done.stderr) == (42, True)
    assert 1 <= pauses[1] <= 1.5


def test_a_rate_limit_of_a_minute_is_outlasted(v0, ask_here, right, pauses):
    with chat_server(v0, lambda name, _: failure(429, "busy") if sum(pauses) < 60 else right(name)) as server:
        assert ask_here(server, "--limit", 1).returncode == 0


def test_a_silent_server_times_out_and_is_tried_once_more(ask_here, pauses):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        assert_refused(
            ask_here(at_port(silent), "--limit", 1, "--timeout", 0.2), "for 0.2 s. Raise --timeout"
        )
    assert len(pauses) == 1


def test_the_tool_loop_runs_calls_reports_mistakes_and_is_bounded(v0, ask, tmp_path):
    def script(name, request):
        facts, results = (
            v0.key[name]["facts"],
            [json.loads(m["content"]) for m in request["messages"] if m["role"] == "tool"],
        )
        if name == "si-001":
            steps = [
                ("get_sky_positions", "{"),
                ("get_sky_positions", {"instant": facts["instant"], "body": facts["body"]}),
            ]
            return (
                tool_call(*steps[len(results)])
                if len(results) < 2
                else completion(results[1]["positions"][0]["sign"])
            )
        return tool_call("no_such_tool", {}) if name == "sd-001" else completion("No tools for me")

    with chat_server(v0, script) as server:
        done = ask(server, "--limit", 3, "--tools")
    assert "1 right, 1 no answer, 1 cut off" in done.stdout
    assert "really called on 2 of 3 questions" in done.stdout
    assert ("hit the cap of 12 tool calls" in done.stdout, "token limit" in done.stdout) == (True, False)
    assert len(server.requests[0]["tools"]) == 3
    calls = {row["id"]: row.get("tool_calls") for row in rows(tmp_path)}
    assert calls["si-001"][0]["result"] == {"error": "the arguments are not valid JSON"}
    assert (len(calls["sd-001"]), Counter(server.asked)["sd-001"]) == (12, 13)


@pytest.mark.parametrize(("key", "kept"), [("anything", "I know anything"), (KEY, "I know [API key]")])
def test_a_reply_loses_a_real_key_but_not_a_placeholder(v0, ask, tmp_path, key, kept):
    with chat_server(v0, lambda *_: said_in_pieces(f"I know {key}")) as server:
        ask(server, "--limit", 1, key=key)
    assert rows(tmp_path)[0]["reply"] == kept
