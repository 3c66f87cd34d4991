"""Streamed replies and the Responses API, from loopback stand-ins."""

import json
import time
from itertools import chain, repeat

import pytest

from tests.helpers import assert_refused
from tests.runs.scripted import (
    EVENT_STREAM,
    USAGE,
    chat_server,
    chunk,
    completion,
    failure,
    frame,
    message_item,
    response,
    response_stream,
    said_in_pieces,
    streamed,
)

ONE = ("--limit", 1)


def in_turn(*replies):
    left = list(replies)
    return lambda *_: left.pop(0)


def test_a_stream_is_joined_with_its_reasoning_and_its_tokens(v0, ask_here, lines, report, tmp_path):
    usage = USAGE | {"completion_tokens_details": {"reasoning_tokens": 2}}
    thought = [chunk(role="assistant", reasoning_content=piece) for piece in ("At 30", "9.7°")]
    frames = [
        b": alive\n\n",
        *thought,
        chunk(content="Aqua"),
        chunk("stop", content="rius"),
        chunk(usage=usage),
    ]
    with chat_server(v0, lambda *_: streamed(*frames)) as server:
        assert ask_here(server, *ONE, "--price-in", 1e6, "--price-out", 2e6).returncode == 0
    [line] = lines()
    assert (line["reply"], line["reasoning"], line["served_by"]) == ("Aquarius", "At 309.7°", "scripted")
    spent = report(tmp_path / "run")["usage"]
    assert (spent["tokens"]["reasoning"], spent["cost"]["total"]) == (2, 7 + 2 * 3)


def slowly(frames):
    for each in frames:
        time.sleep(0.05)
        yield each


def test_a_reply_may_take_longer_than_the_silence_but_not_for_ever(v0, ask_here, lines):
    frames = [*[chunk(content=" ")] * 24, chunk("stop", content="Aquarius")]
    with chat_server(v0, lambda *_: (200, slowly(frames), EVENT_STREAM)) as server:
        assert "1 right" in ask_here(server, *ONE, "--timeout", 1).stdout
    with chat_server(v0, lambda *_: (200, slowly(repeat(b": alive\n\n")), EVENT_STREAM)) as server:
        assert_refused(ask_here(server, "--limit", 2, "--request-timeout", 0.2), "Raise --request-timeout")
    assert (len(server.asked), len(lines())) == (2, 1)


BROKEN = {
    "no finish reason": streamed,
    "only the last mark": lambda *frames: streamed(*frames, b"data: [DONE]\n\n"),
    "an error": lambda *frames: streamed(*frames, frame({"error": {"message": "Overloaded"}})),
    "a torn frame": lambda *frames: streamed(*frames, b'data: {"choices": [\n\n'),
    "a lost connection": lambda *frames: (200, iter(frames), EVENT_STREAM | {"Content-Length": "99999"}),
}


@pytest.mark.parametrize("broken", BROKEN.values(), ids=BROKEN)
def test_a_broken_stream_is_never_a_reply_and_its_tokens_count(v0, ask_here, lines, record, broken):
    script = in_turn(broken(chunk(content="Leo"), chunk(usage=USAGE)), said_in_pieces("Aquarius"))
    with chat_server(v0, script) as server:
        assert ask_here(server, *ONE, "--retries", 0).returncode == 1
        assert (lines(), record()["totals"]["promptTokens"]) == ([], 7)
        assert ask_here(server, *ONE).returncode == 0
    assert [(line["reply"], line["usage"]["prompt_tokens"]) for line in lines()] == [("Aquarius", 14)]
    assert record()["totals"]["promptTokens"] == 14


def test_tokens_count_when_they_come_with_a_streams_error(v0, ask_here, lines):
    failed = streamed(chunk(content="Leo"), frame({"error": {"message": "Overloaded"}, "usage": USAGE}))
    with chat_server(v0, in_turn(failed, said_in_pieces("Aquarius"))) as server:
        assert_refused(ask_here(server, *ONE, "--retries", 0), "Overloaded")
        assert ask_here(server, *ONE).returncode == 0
    assert [(line["reply"], line["usage"]["prompt_tokens"]) for line in lines()] == [("Aquarius", 14)]


def test_the_limit_on_size_counts_text_and_not_frames(v0, ask_here):
    padded = [frame({"choices": [{"delta": {"content": " "}}], "obfuscation": "x" * 2**20})] * 25
    with chat_server(v0, lambda *_: streamed(*padded, chunk("stop", content="Aquarius"))) as server:
        assert "1 right" in ask_here(server, *ONE).stdout
    for endless in (repeat(chunk(content="x" * 2**20)), chain([b"data: "], repeat(b"x" * 2**20))):
        with chat_server(v0, lambda *_, frames=endless: (200, frames, EVENT_STREAM)) as server:
            assert_refused(ask_here(server, "--limit", 2, "--retries", 0), "more than the limit of 20 MB")


@pytest.mark.parametrize(
    ("field", "refusal"),
    [
        ("stream_options", (422, {"detail": [{"loc": ["body", "stream_options"], "msg": "Not permitted"}]})),
        ("stream", failure(400, "Your organization must be verified to stream this model.")),
        ("stream", (200, chunk("stop", content="Leo").decode())),
    ],
)
def test_a_server_that_refuses_a_stream_is_asked_without(v0, ask_here, right, field, refusal):
    with chat_server(v0, lambda name, request: refusal if field in request else right(name)) as server:
        assert "3 right" in ask_here(server, "--limit", 3, "--concurrency", 1).stdout
    assert [field in request for request in server.requests[-4:]] == [True, False, False, False]
    assert ("stream" in server.requests[-1]) == (field != "stream")


def test_an_error_that_only_repeats_the_request_does_not_end_streaming(v0, ask_here, right):
    def script(name, request):
        return failure(400, f"Cannot take {request}") if name == "sd-001" else right(name)

    with chat_server(v0, script) as server:
        assert "2 right, 1 errored" in ask_here(server, "--limit", 3, "--concurrency", 1).stdout
    assert "stream_options" in server.requests[-1]


def test_what_a_tool_loop_must_send_back_is_put_together(v0, ask_here, lines):
    facts, signed = v0.key["si-001"]["facts"], {"extra_content": {"google": {"thought_signature": "c2ln"}}}
    text = json.dumps({"instant": facts["instant"], "body": facts["body"]})

    def call(**fields):
        return chunk(role="assistant", tool_calls=[{"index": 0, **fields}])

    calling = streamed(
        chunk(reasoning_details=[{"index": 0, "type": "reasoning.text", "text": "Let me "}]),
        chunk(reasoning_details=[{"index": 0, "type": "reasoning.text", "text": "look.", "signature": "s"}]),
        call(
            id="a", type="function", function={"name": "get_sky_positions", "arguments": text[:9]}, **signed
        ),
        call(function={"arguments": text[9:]}),
        call(id="b", type="function", function={"name": "get_sky_positions", "arguments": text}),
        chunk("tool_calls"),
    )
    with chat_server(v0, in_turn(calling, said_in_pieces("Aquarius"))) as server:
        assert "1 right" in ask_here(server, *ONE, "--tools").stdout
    function = {"type": "function", "function": {"name": "get_sky_positions", "arguments": text}}
    assert server.requests[1]["messages"][1] == {
        "role": "assistant",
        "reasoning_details": [
            {"index": 0, "type": "reasoning.text", "text": "Let me look.", "signature": "s"}
        ],
        "tool_calls": [{"id": "a", **function, **signed}, {"id": "b", **function}],
    }
    assert [each["result"]["positions"][0]["sign"] for each in lines()[0]["tool_calls"]] == ["aquarius"] * 2


THOUGHT = {
    "type": "reasoning",
    "id": "t",
    "summary": [{"type": "summary_text", "text": "Near 309°."}],
    "encrypted_content": "c2VhbGVk",
}
CODE = {
    "type": "code_interpreter_call",
    "id": "i",
    "container_id": "c",
    "status": "completed",
    "code": "1 + 1",
}
INTERPRETER = 'tools=[{"type": "code_interpreter", "container": {"type": "auto"}}]'
USE_RESPONSES = failure(400, "Function tools are not supported here. Please use /v1/responses instead.")


def test_the_responses_api_is_found_by_itself_and_runs_both_kinds_of_tool(v0, ask_here, lines, record):
    def script(name, request):
        if "messages" in request:
            return USE_RESPONSES
        if (last := request["input"][-1]).get("type") == "function_call_output":
            sign = json.loads(last["output"])["positions"][0]["sign"]
            return response_stream(
                response(message_item("Leo, at a guess", phase="commentary"), message_item(sign))
            )
        arguments = json.dumps({field: v0.key[name]["facts"][field] for field in ("instant", "body")})
        call = {"type": "function_call", "call_id": "k", "name": "get_sky_positions", "arguments": arguments}
        return response_stream(response(THOUGHT, CODE, call))

    options = (
        "--family",
        "sign-at-instant",
        "--tools",
        "--max-tokens",
        99,
        "--setting",
        "reasoning_effort=high",
    )
    with chat_server(v0, script) as server:
        done = ask_here(server, *options, "--setting", INTERPRETER, "--limit", 3)
        assert "3 right" in done.stdout
        assert "the provider's code_interpreter offered, and really called on 3 of 3" in done.stdout
        server.requests.clear()
        assert "4 right" in ask_here(server, *options, "--setting", INTERPRETER, "--limit", 4).stdout
        assert_refused(ask_here(server, *options, "--setting", INTERPRETER, "--api", "chat"), "interface")
    first, second = server.requests
    assert (first["max_output_tokens"], first["reasoning"], first["store"]) == (99, {"effort": "high"}, False)
    assert [tool.get("name") or tool["type"] for tool in first["tools"]][:2] == [
        "code_interpreter",
        "check_sky_fact",
    ]
    assert second["input"][1:3] == [THOUGHT, CODE]
    line = lines()[0]
    assert (line["reasoning"], line["usage"]["reasoning_tokens"]) == ("Near 309°.\nLeo, at a guess", 54)
    assert [call["name"] for call in line["tool_calls"]] == ["code_interpreter", "get_sky_positions"]
    assert (record()["interface"], record()["settings"]["tools"][0]["type"]) == (
        "responses",
        "code_interpreter",
    )


def test_a_run_never_mixes_the_two_apis(v0, ask_here):
    with chat_server(v0, in_turn(USE_RESPONSES, completion("Leo"), USE_RESPONSES)) as server:
        assert_refused(ask_here(server, *ONE, "--api", "chat"), "Give --api responses")
        assert_refused(ask_here(server, "--limit", 2, "--concurrency", 1), "Give --api responses")


def test_every_ending_of_a_response(v0, ask_here, report, tmp_path):
    right, limit = message_item("Aquarius"), {"incomplete_details": {"reason": "max_output_tokens"}}
    error = {"type": "error", "message": "Overloaded", "code": "server_error", "sequence_number": 1}
    script = in_turn(
        (200, response(right)),
        response_stream(response(THOUGHT, status="incomplete", **limit)),
        response_stream(
            response(right, status="incomplete", incomplete_details={"reason": "content_filter"})
        ),
        response_stream(response(status="failed", error={"code": "bio_policy", "message": "No"})),
        response_stream(response(status="failed", error={"code": "server_error", "message": "Oops"})),
        response_stream(response(right), ended=False),
        streamed(frame(error)),
    )
    with chat_server(v0, script) as server:
        options = ("--family", "sign-at-instant", "--limit", 7, "--retries", 0, "--concurrency", 1)
        ask_here(server, "--api", "responses", *options)
    statuses = [row["status"] for row in report(tmp_path / "run")["trial"]["rows"]]
    assert statuses == ["right", "cut off", "refused", "refused", "errored", "errored", "errored"]


def test_a_batch_may_be_for_the_responses_api(v0, command):
    options = ("--api", "responses", "--model", "m", "--max-tokens", 9, "--setting", INTERPRETER)
    line = json.loads(command("export", "--format", "openai-batch", *options).stdout.splitlines()[0])
    assert (line["url"], line["body"]["max_output_tokens"]) == ("/v1/responses", 9)
    assert line["body"]["input"] == [{"role": "user", "content": v0.items[0]["prompt"]}]
