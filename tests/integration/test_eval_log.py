"""The log that Inspect writes by default is read as Inspect itself reads it."""

import json
from collections import Counter

import pytest
from inspect_ai.log import read_eval_log

from skyfacts import load_set
from tests.helpers import run
from tests.integration.test_harnesses import harness
from tests.runs.scripted import chat_server, completion, failure


def test_the_default_log_is_scored(tmp_path):
    questions = load_set("v0")
    names = list(questions.key)[:4]
    working = "Long enough for Inspect to store it apart. " * 500
    script = {name: completion(f"{working}\n{questions.key[name]['answer']}") for name in names[:2]}
    script |= {names[2]: completion("It is", "length"), names[3]: failure(400, "refused")}
    with chat_server(questions, lambda name, _: script[name]) as server:
        options = (
            "--model",
            "openai-api/local/scripted",
            "--display",
            "none",
            "--sample-id",
            ",".join(names),
        )
        harness(
            "inspect",
            "eval",
            "skyfacts/sky",
            *options,
            cwd=tmp_path,
            LOCAL_BASE_URL=server.url,
            LOCAL_API_KEY="none",
        )
    (log,) = (tmp_path / "logs").glob("*.eval")
    outcomes = json.loads(run("score", log, "--json").stdout)["outcomes"]
    assert (outcomes["right"], outcomes["cutOff"], outcomes["errored"]) == (2, 1, 1)
    ours = map(json.loads, run("score", log, "--format", "replies").stdout.splitlines())
    theirs = read_eval_log(log, resolve_attachments=True).samples
    assert {row["id"]: row["reply"] or "" for row in ours} == {s.id: s.output.completion for s in theirs}


def test_epochs_refusals_and_tokens_are_read_as_inspect_reads_them(tmp_path):
    questions, times = load_set("v0"), Counter()
    names = list(questions.key)[:3]

    def script(name, _):
        times[name] += 1
        answer = questions.key[name]["answer"]
        odd = {
            (names[0], 1): completion(answer, "content_filter"),
            (names[1], 2): completion(None, refusal=answer),
        }
        return odd.get((name, times[name])) or completion(answer)

    options = ["--model", "openai-api/local/scripted", "--display", "none"]
    options += ["--epochs", "2", "--sample-id", ",".join(names)]
    with chat_server(questions, script) as server:
        harness(
            "inspect",
            "eval",
            "skyfacts/sky",
            *options,
            cwd=tmp_path,
            LOCAL_BASE_URL=server.url,
            LOCAL_API_KEY="none",
        )
    (log,) = (tmp_path / "logs").glob("*.eval")
    ours, theirs = json.loads(run("score", log, "--json").stdout), read_eval_log(log)
    assert (ours["outcomes"]["right"], ours["outcomes"]["refused"]) == (4, 2)
    assert ours["strict"]["correct"] / 3 == pytest.approx(theirs.results.scores[0].metrics["mean"].value)
    (used,), tokens = theirs.stats.model_usage.values(), ours["usage"]["tokens"]
    assert (tokens["prompt"], tokens["completion"]) == (used.input_tokens, used.output_tokens)
    assert ours["usage"]["secondsPerQuestion"] > 0
