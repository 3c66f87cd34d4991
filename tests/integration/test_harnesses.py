"""The real harnesses against a scripted server must give the score that `skyfacts score` gives."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from skyfacts import load_set, score_replies
from skyfacts.sets import published_versions
from tests.helpers import run
from tests.runs.scripted import chat_server, completion, failure, tool_call


def scripted_replies(questions):
    forms = (
        "First this.\n\nThen that.\n\n{}",
        "I make it {}, all told",
        "No idea",
        "<think>{}</think>Leo",
        "Not Leo, nor 2000-01-01, nor no.\n**Answer: {}**",
    )
    bar = " ± 0.01" if questions.version == "v3" else ""
    return {
        name: forms[n % 5].format(entry["answer"] + bar)
        for n, (name, entry) in enumerate(questions.key.items())
    }


def harness(name, *arguments, cwd, **variables):
    environment = (
        os.environ
        | {"HF_HUB_OFFLINE": "1", "HF_HOME": str(cwd / "hf"), "XDG_DATA_HOME": str(cwd)}
        | variables
    )
    command = [Path(sys.executable).with_name(name), *arguments]
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def assert_same_scores(reported, log, replies, version):
    expected, rescored = (
        score_replies(replies, version),
        json.loads(run("score", log, "--set", version, "--json").stdout),
    )
    assert 0 < expected["strict"]["score"] < expected["lenient"]["score"] < expected["final"]["score"] < 1
    for rule in ("strict", "lenient", "final"):
        assert rescored[rule] == expected[rule]
        assert reported[rule] == pytest.approx(expected[rule]["score"], abs=5e-5)
    assert reported["points"] == pytest.approx(expected["points"]["score"], abs=5e-5)
    return rescored


@pytest.mark.parametrize(("task", "version"), [("sky", "v0"), ("sky_with_tools", published_versions()[-1])])
def test_inspect(tmp_path, task, version):
    questions = load_set(version)
    failing = list(questions.key)[::50]
    replies = scripted_replies(questions) | dict.fromkeys(failing)

    def script(name, request):
        if "tools" in request and len(request["messages"]) == 1:
            return tool_call("find_sky_events", {"from": "2024-04-01", "to": "2024-04-02", "kind": "station"})
        if "tools" in request and "2024-04-01T22:14" not in request["messages"][-1]["content"]:
            return completion("The tool failed")
        return failure(400, "refused") if name in failing else completion(replies[name])

    with chat_server(questions, script) as server:
        options = (
            "--model",
            "openai-api/local/scripted",
            "--log-format",
            "json",
            "--display",
            "none",
            "-T",
            f"set={version}",
        )
        harness(
            "inspect",
            "eval",
            f"skyfacts/{task}",
            *options,
            cwd=tmp_path,
            LOCAL_BASE_URL=server.url,
            LOCAL_API_KEY="none",
        )
    assert len(server.requests) == len(replies) * (1 if task == "sky" else 2)
    (log,) = (tmp_path / "logs").glob("2*.json")
    reported = {
        s["name"]: s["metrics"]["mean"]["value"] for s in json.loads(log.read_bytes())["results"]["scores"]
    }
    assert assert_same_scores(reported, log, replies, version)["outcomes"]["errored"] == len(failing)


@pytest.mark.parametrize("version", published_versions())
def test_lm_eval(tmp_path, version):
    questions = load_set(version)
    replies = scripted_replies(questions)

    def script(name, request):
        (stop,) = request["stop"]
        return completion(replies[name].split(stop)[0])

    with chat_server(questions, script) as server:
        task = (
            "--tasks",
            "skyfacts",
            "--include_path",
            run("lm-eval-path").stdout.strip(),
            "--metadata",
            json.dumps({"set": version}),
        )
        model = (
            "--model",
            "local-chat-completions",
            "--model_args",
            f"model=m,base_url={server.url}/chat/completions",
        )
        harness(
            "lm-eval",
            "run",
            *task,
            *model,
            "--apply_chat_template",
            "--log_samples",
            "--output_path",
            "out",
            cwd=tmp_path,
        )
    results = json.loads(next(tmp_path.glob("out/*/results_*.json")).read_bytes())["results"]["skyfacts"]
    reported = {rule: results[f"{rule},none"] for rule in ("points", "strict", "lenient", "final")}
    assert_same_scores(reported, next(tmp_path.glob("out/*/samples_*.jsonl")), replies, version)
