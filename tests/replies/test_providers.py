"""Provider results, each first validated by the types in that provider's own SDK."""

import csv
import json

import pytest
from anthropic.types.messages import MessageBatchIndividualResponse
from anthropic.types.messages.batch_create_params import Request
from openai.types.chat import ChatCompletion
from openai.types.responses import Response

from skyfacts import SkyfactsError
from skyfacts.replies.files import ReplyFile
from skyfacts.replies.found import ReadOptions
from tests.helpers import assert_refused, jsonl, run


def batch_line(name, body, status=200):
    return {
        "id": "batch_req_1",
        "custom_id": name,
        "response": {"status_code": status, "body": body},
        "error": None,
    }


def chat(name, content, finish="stop"):
    choice = {"index": 0, "finish_reason": finish, "message": {"role": "assistant", "content": content}}
    body = {"id": "c", "object": "chat.completion", "created": 1, "model": "m", "choices": [choice]}
    return batch_line(name, ChatCompletion.model_validate(body).to_dict())


def response(name, text, status):
    part = {"type": "output_text", "text": text, "annotations": []}
    output = [
        {"type": "reasoning", "id": "r", "summary": [{"type": "summary_text", "text": "Virgo?"}]},
        {"type": "message", "id": "m", "role": "assistant", "status": status, "content": [part]},
    ]
    body = {
        "id": "r",
        "object": "response",
        "created_at": 1,
        "model": "m",
        "status": status,
        "output": output,
    }
    body |= {"parallel_tool_calls": False, "tool_choice": "auto", "tools": []}
    return batch_line(name, Response.model_validate(body).to_dict())


def anthropic(name, result):
    return MessageBatchIndividualResponse.model_validate({"custom_id": name, "result": result}).to_dict()


def succeeded(name, text, stop="end_turn"):
    content = [{"type": "thinking", "thinking": "Virgo?", "signature": "s"}, {"type": "text", "text": text}]
    message = {
        "id": "m",
        "type": "message",
        "role": "assistant",
        "model": "m",
        "content": content,
        "stop_reason": stop,
    }
    return anthropic(
        name, {"type": "succeeded", "message": message | {"usage": {"input_tokens": 1, "output_tokens": 1}}}
    )


@pytest.fixture
def said(tmp_path, v0):
    def said(text, **options):
        (tmp_path / "file").write_text(text)
        return [
            (r.text, r.ending)
            for r in ReplyFile(tmp_path / "file").replies(ReadOptions(v0.stored, **options)).by_id.values()
        ]

    return said


GOOD, CUT, FAILED = ("Leo", "complete"), ("Le", "cut off"), (None, "errored")


def test_openai_batch(said):
    lines = [
        {"id": "b", "custom_id": "si-009", "response": None, "error": {"code": "batch_expired"}},
        chat("si-001", "Leo"),
        chat("si-002", "Le", "length"),
        chat("si-003", None, "length"),
        batch_line("si-004", {"error": {"message": "overloaded"}}, 500),
        response("si-005", "Leo", "completed"),
        response("si-006", "Le", "incomplete"),
    ]
    assert said(jsonl(lines)) == [FAILED, GOOD, CUT, ("", "cut off"), FAILED, GOOD, CUT]
    with pytest.raises(SkyfactsError, match=r"file:2 is malformed"):
        said(jsonl([lines[1], batch_line("si-002", {"choices": []})]))


def test_anthropic_batch(said):
    error = {"type": "error", "error": {"type": "api_error", "message": "oops"}}
    lines = [
        succeeded("si-001", "Leo"),
        succeeded("si-002", "Le", "max_tokens"),
        anthropic("si-003", {"type": "errored", "error": error}),
        anthropic("si-004", {"type": "canceled"}),
        anthropic("si-005", {"type": "expired"}),
    ]
    assert said(jsonl(lines)) == [GOOD, CUT, FAILED, FAILED, FAILED]


def test_inspect_log(said):
    def sample(name, epoch, text, stop="stop", **more):
        return {
            "id": name,
            "epoch": epoch,
            "output": {"completion": text, "choices": [{"stop_reason": stop}]},
            **more,
        }

    samples = [
        sample("si-001", 1, "Leo"),
        sample("si-001", 2, "Le", "max_tokens"),
        sample("si-002", 2, "", error={"message": "x"}),
    ]
    log = json.dumps({"eval": {"task": "t"}, "samples": samples}, indent=1)
    assert (said(log, epoch=1), said(log, epoch=2)) == ([GOOD], [CUT, FAILED])
    with pytest.raises(SkyfactsError, match=r"epochs 1, 2\. Choose one with --epoch"):
        said(log, epoch=3)


def test_lm_eval_samples(said):
    lines = [
        {"doc_id": 0, "doc": {"id": "si-001"}, "resps": [["Leo"]], "filter": name}
        for name in ("none", "other")
    ]
    assert said(jsonl(lines)) == [GOOD]


def export(*options):
    done = run("export", *options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def strict_score(path, text, *options):
    path.write_text(text, encoding="utf-8")
    return json.loads(run("score", path, "--json", *options).stdout)["strict"]["score"]


def test_exported_batches_ask_each_prompt_and_their_results_score(v0, tmp_path):
    answers = {item["prompt"]: v0.key[item["id"]]["answer"] for item in v0.items}
    requests = [json.loads(line) for line in export("--format", "openai-batch", "--model", "m").splitlines()]
    results = [chat(r["custom_id"], answers[r["body"]["messages"][0]["content"]]) for r in reversed(requests)]
    assert strict_score(tmp_path / "openai", jsonl(results)) == 1
    requests = json.loads(export("--format", "anthropic-batch", "--model", "m"))["requests"]
    assert set(requests[0]) == set(Request.__annotations__)
    results = [succeeded(r["custom_id"], answers[r["params"]["messages"][0]["content"]]) for r in requests]
    assert strict_score(tmp_path / "anthropic", jsonl(results)) == 1
    assert_refused(run("export", "--format", "openai-batch"), "needs --model", status=2)


def test_an_exported_sheet_scores_once_filled_and_is_never_overwritten(v0, tmp_path):
    sheet = tmp_path / "sheet.csv"
    export("--format", "csv", "--out", sheet)
    rows = list(csv.DictReader(sheet.read_text(encoding="utf-8-sig").splitlines()))
    with sheet.open("w", newline="", encoding="cp1252", errors="replace") as file:
        csv.writer(file, delimiter=";").writerows(
            [rows[0], *((r | {"reply": v0.key[r["id"]]["answer"]}).values() for r in rows)]
        )
    assert_refused(run("export", "--format", "csv", "--out", sheet), "already exists")
    assert json.loads(run("score", sheet, "--json").stdout)["strict"]["score"] == 1


def test_a_private_batch_needs_no_key_and_cannot_be_scored_as_v0(v0, tmp_path):
    (tmp_path / "items.json").write_text(json.dumps(v0.document | {"version": "private-0123abcd"}))
    request = json.loads(
        export("--set", tmp_path, "--format", "openai-batch", "--model", "m").splitlines()[0]
    )
    (tmp_path / "results").write_text(jsonl([chat(request["custom_id"], "Leo")]))
    assert_refused(run("score", tmp_path / "results"), "recorded for the set private-0123abcd")
