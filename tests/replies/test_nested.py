"""Records whose id and reply lie deeper, in the shapes of promptfoo's results and of Gemini and Bedrock batches."""

import json

import pytest

from skyfacts import SkyfactsError
from tests.helpers import jsonl

SAID = [("Leo", "complete"), ("Le", "cut off"), ("", "cut off"), (None, "errored")]
IDS = ["si-001", "si-002", "si-003", "si-004"]


def numbered(name, records):
    return [name(id_) | record for id_, record in zip(IDS, records, strict=True)]


def gemini(reason, *parts):
    content = {"role": "model"} | ({"parts": list(parts)} if parts else {})
    return {"response": {"candidates": [{"content": content, "finishReason": reason}], "modelVersion": "m"}}


def bedrock(reason, *texts):
    return {"modelOutput": {"content": [{"type": "text", "text": t} for t in texts], "stop_reason": reason}}


PROMPTFOO = numbered(
    lambda id_: {"id": f"run-{id_[-1]}", "vars": {"id": id_, "answer": "Virgo"}, "prompt": {"raw": "Which?"}},
    [
        {"response": {"output": "Leo", "finishReason": "stop"}, "error": "Expected output to be Virgo"},
        {"response": {"output": "Le", "finishReason": "length"}},
        {"response": {"output": "", "finishReason": "length"}},
        {"response": {"error": "API error"}},
    ],
)
GEMINI = numbered(
    lambda id_: {"key": id_},
    [
        gemini("STOP", {"text": "Leo"}),
        gemini("MAX_TOKENS", {"text": "Le"}),
        gemini("MAX_TOKENS"),
        {"error": {"code": 13}},
    ],
)
BEDROCK = numbered(
    lambda id_: {"recordId": id_, "modelInput": {"max_tokens": 1, "messages": [{"content": "Which?"}]}},
    [
        bedrock("end_turn", "Leo"),
        bedrock("max_tokens", "Le"),
        bedrock("max_tokens"),
        {"error": {"errorCode": 400}},
    ],
)
FILES = {
    "promptfoo": (
        json.dumps(
            {"results": {"results": PROMPTFOO}, "config": {"tests": [{"vars": {"id": n}} for n in IDS]}}
        ),
        "vars.id",
        "response.output",
    ),
    "promptfoo lines": (jsonl(PROMPTFOO), "vars.id", "response.output"),
    "gemini": (jsonl(GEMINI), "key", "response.candidates.0.content.parts"),
    "bedrock": (jsonl(BEDROCK), "recordId", "modelOutput.content"),
}


def said(replies):
    return [(reply.text, reply.ending) for reply in replies.by_id.values()]


@pytest.mark.parametrize(("content", "ids", "replies"), FILES.values(), ids=FILES)
def test_a_refusal_offers_the_paths_and_they_work(read, content, ids, replies):
    for wrong in ({}, {"reply_column": "no.such.path"}):
        with pytest.raises(SkyfactsError) as refusal:
            read(content, **wrong)
        assert not wrong or "no.such.path" in str(refusal.value) or "could each hold" in str(refusal.value)
        assert str(refusal.value).endswith(f"--id-column {ids}\n  --reply-column {replies}")
    assert said(read(content, id_column=ids, reply_column=replies)) == SAID


@pytest.mark.parametrize("path", ["modelOutput.content.0.text", "modelOutput.content[0].text"])
def test_a_path_may_index_a_list(read, path):
    assert said(read(jsonl(BEDROCK), reply_column=path)) == SAID


def test_a_first_part_that_is_reasoning_is_not_taken_for_the_reply(read):
    content = jsonl([{"key": "si-001"} | gemini("STOP", {"text": "Virgo", "thought": True}, {"text": "Leo"})])
    parts = "response.candidates.0.content.parts"
    assert read(content, reply_column=parts).texts == {"si-001": "Leo"}
    with pytest.raises(SkyfactsError, match=f"Give --reply-column {parts},"):
        read(content, reply_column=f"{parts}.0.text")


@pytest.mark.parametrize(("id_name", "holder"), [("id", "output"), ("custom_id", "response")])
def test_a_record_that_only_resembles_a_providers_is_not_read_as_a_failure(read, id_name, holder):
    with pytest.raises(SkyfactsError, match=f"--reply-column {holder}.text"):
        read(jsonl([{id_name: "si-001", holder: {"text": "Leo"}}]))


def test_the_set_beside_a_nested_id_is_checked(read):
    content = jsonl([{"vars": {"id": "si-001", "set": "v1"}, "response": "Leo"}])
    with pytest.raises(SkyfactsError, match="recorded for the set v1"):
        read(content, id_column="vars.id")
