"""Streamed replies and the Responses API, from loopback stand-ins."""

import json
import threading
import time
from itertools import chain, count, repeat

import pytest

from tests.helpers import PATIENCE, assert_refused, growing_limits
from tests.runs.scripted import (
    EVENT_STREAM,
    USAGE,
    chat_server,
    chunk,
    completion,
    failure,
    frame,
    in_turn,
    message_item,
    response,
    response_stream,
    said_in_pieces,
    streamed,
)

ONE = ("--limit", 1)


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


def slowly(frames, pause):
    """Make a script that streams the frames, with a pause before each."""

    def paced():
        for each in frames:
            time.sleep(pause)
            yield each

    return lambda *_: (200, paced(), EVENT_STREAM)


def test_a_reply_may_take_longer_than_the_silence(v0, ask_here):
    frames = [*[chunk(content=" ")] * 24, chunk("stop", content="Aquarius")]
    for seconds in growing_limits():
        with chat_server(v0, slowly(frames, pause=seconds / 20)) as server:
            done = ask_here(server, *ONE, "--timeout", seconds)
        if "Raise --timeout" not in done.stderr:
            break
    assert "1 right" in done.stdout


def test_a_reply_may_not_take_for_ever(v0, ask_here, lines):
    for seconds in growing_limits():
        with chat_server(v0, slowly(repeat(b": alive\n\n"), pause=0.05)) as server:
            done = ask_here(server, *ONE, "--request-timeout", seconds / 5)
        if len(server.asked) >= 2:
            break
    assert_refused(done, "Raise --request-timeout")
    assert (len(server.asked), lines()) == (2, [])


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
    statuses = [row["status"] for row in report(tmp_path / "run")["rows"][:7]]
    assert statuses == ["right", "cut off", "refused", "refused", "errored", "errored", "errored"]


def test_a_batch_may_be_for_the_responses_api(v0, command):
    options = ("--api", "responses", "--model", "m", "--max-tokens", 9, "--setting", INTERPRETER)
    line = json.loads(command("export", "--format", "openai-batch", *options).stdout.splitlines()[0])
    assert (line["url"], line["body"]["max_output_tokens"]) == ("/v1/responses", 9)
    assert line["body"]["input"] == [{"role": "user", "content": v0.items[0]["prompt"]}]


FINISHED = {
    "chat": [chunk(content="Aquarius"), chunk("stop"), chunk(usage=USAGE)],
    "responses": [frame({"type": "response.completed", "response": response(message_item("Aquarius"))})],
}


@pytest.mark.parametrize("api", FINISHED)
def test_a_finished_stream_is_kept_with_its_tokens_though_it_never_closes(v0, ask_here, lines, api):
    idle = repeat(b": alive\n\n" + frame({"choices": []}))
    with chat_server(v0, slowly(chain(FINISHED[api], idle), pause=0.01)) as server:
        assert "1 right" in ask_here(server, *ONE, "--api", api, "--retries", 0).stdout
    assert lines()[0]["usage"]["prompt_tokens"] == 7


@pytest.mark.parametrize("limit", ["--timeout", "--request-timeout"])
def test_a_time_out_after_the_finish_reason_loses_nothing(v0, ask_here, monkeypatch, limit):
    monkeypatch.setattr("skyfacts.runs.streams._SECONDS_FOR_TOKEN_COUNTS", PATIENCE)
    released = threading.Event()

    def frames():
        yield chunk("stop", content="Aquarius")
        released.wait()

    with chat_server(v0, lambda *_: (200, frames(), EVENT_STREAM)) as server:
        for seconds in growing_limits():
            done = ask_here(server, *ONE, limit, seconds, "--retries", 0)
            if f"Raise {limit}" not in done.stderr:
                break
        released.set()
    assert "1 right" in done.stdout


@pytest.mark.parametrize("fault", ["a torn frame", "a lost connection"])
def test_a_fault_after_the_finish_reason_loses_nothing(v0, ask_here, fault):
    with chat_server(v0, lambda *_: BROKEN[fault](*FINISHED["chat"])) as server:
        assert "1 right" in ask_here(server, *ONE, "--retries", 0).stdout


LARGE = "x" * 2**20


def delta(**fields):
    return {"choices": [{"delta": fields}]}


ENDLESS = {
    "items": ("responses", lambda _: {"type": "response.output_item.done", "item": message_item(LARGE)}),
    "fields of the body": ("chat", lambda n: {f"field{n}": LARGE}),
    "fields of a message": ("chat", lambda n: {"choices": [{"message": {f"field{n}": LARGE}}]}),
    "names in a delta": ("chat", lambda n: delta(**{f"{n}{LARGE}": 1})),
    "entries of a list": ("chat", lambda _: delta(annotations=[LARGE])),
    "ids of calls": ("chat", lambda n: delta(tool_calls=[{"id": f"{n}{LARGE}"}])),
    "tiny calls": ("chat", lambda n: delta(tool_calls=[{"index": n * 999 + k} for k in range(999)])),
}


@pytest.mark.parametrize(("api", "event"), ENDLESS.values(), ids=ENDLESS)
def test_whatever_is_kept_of_a_stream_counts_towards_the_limit(v0, ask_here, api, event):
    with chat_server(v0, lambda *_: (200, map(frame, map(event, count())), EVENT_STREAM)) as server:
        assert_refused(ask_here(server, *ONE, "--api", api, "--retries", 0), "more than the limit of 20 MB")


@pytest.mark.parametrize("repeats_the_name", [False, True])
def test_calls_with_no_id_and_one_index_stay_apart(v0, ask_here, lines, repeats_the_name):
    name = {"name": "get_sky_positions"}
    functions = []
    for body in ("sun", "moon"):
        text = json.dumps({"instant": "2000-01-01T12:00:00Z", "body": body})
        functions += [name | {"arguments": ""}, {"arguments": text[:9]}, {"arguments": text[9:]}]
    if repeats_the_name:
        functions = [name | function for function in functions]
    frames = [chunk(tool_calls=[{"index": 0, "function": function}]) for function in functions]
    with chat_server(v0, in_turn(streamed(*frames, chunk("tool_calls")), completion("Leo"))) as server:
        ask_here(server, *ONE, "--tools")
    signs = [call["result"]["positions"][0]["sign"] for call in lines()[0]["tool_calls"]]
    assert signs == ["capricorn", "scorpio"]


@pytest.mark.parametrize(
    ("api", "body", "limit", "is_cut_off"),
    [
        ("responses", response(message_item("It is")), 30, True),
        ("responses", response(message_item("It is")), 31, False),
        ("chat", completion("It is", None)[1], 3, True),
        ("chat", completion("It is", None)[1], 4, False),
        ("chat", completion("It is", "stop")[1], 3, False),
    ],
)
def test_a_reply_that_used_every_token_is_cut_off(v0, ask_here, api, body, limit, is_cut_off):
    with chat_server(v0, lambda *_: (200, body)) as server:
        done = ask_here(server, *ONE, "--api", api, "--max-tokens", limit)
    assert done.returncode == 0
    assert ("1 cut off" in done.stdout) == is_cut_off


def test_the_limit_on_tokens_is_for_each_turn(v0, ask_here, lines):
    call = {"type": "function_call", "call_id": "k", "name": "get_sky_positions", "arguments": "{}"}
    script = in_turn(response_stream(response(call)), response_stream(response(message_item("Leo"))))
    with chat_server(v0, script) as server:
        ask_here(server, *ONE, "--api", "responses", "--tools", "--max-tokens", 31)
    [line] = lines()
    assert line["usage"]["completion_tokens"] == 60
    assert "cut_off" not in line


@pytest.mark.parametrize(
    "thought",
    [
        "<thought>Leo?</thought>",
        "<THINKING>İ, Leo?\r\n</THINKING>",
        "<reasoning>Leo?</reasoning><think>No.</think>",
        "[THINK]Leo?[/THINK]",
        "◁think▷Leo?◁/think▷",
        "<|channel>thought Leo?<channel|>",
        "analysisLeo?assistantfinal",
        "<|channel|>analysis<|message|>Leo?<|end|>",
    ],
)
def test_every_spelling_of_reasoning_is_kept_apart(v0, ask_here, lines, thought):
    with chat_server(v0, lambda *_: said_in_pieces(f"{thought}Aquarius")) as server:
        assert "1 right" in ask_here(server, *ONE).stdout
    assert [(line["reasoning"], line["reply"]) for line in lines()] == [(thought, "Aquarius")]


ANALYSIS = "<|channel|>analysis<|message|>Leo?<|end|><|start|>assistant"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (f"{ANALYSIS}<|channel|>final<|message|>", "<|return|>"),
        (f"{ANALYSIS}<|channel|>final <|constrain|>text<|message|>", "<|end|>\n"),
        (f"{ANALYSIS}<|message|>", "<|return|>"),
        ("<|channel|>final<|message|>", ""),
        ("", "<|return|>"),
    ],
)
def test_harmonys_tokens_are_no_part_of_the_reply(v0, ask_here, lines, before, after):
    with chat_server(v0, lambda *_: said_in_pieces(f"{before}Aquarius{after}")) as server:
        assert "1 right" in ask_here(server, *ONE).stdout
    assert [(line.get("reasoning", ""), line["reply"]) for line in lines()] == [(before, "Aquarius")]


def test_reasoning_that_never_closes_leaves_no_reply(v0, ask_here, lines):
    with chat_server(v0, lambda *_: completion("<thought>It may be\nAquarius")) as server:
        ask_here(server, *ONE)
    assert [(line["reasoning"], line["reply"]) for line in lines()] == [("<thought>It may be\nAquarius", "")]


SEALED = "reasoning.encrypted_content"
OUTPUTS = "code_interpreter_call.outputs"


@pytest.mark.parametrize(("setting", "included"), [("seed=1", [SEALED]), ("store=true", None)])
def test_encrypted_reasoning_is_asked_for_unless_the_server_stores_it(v0, ask_here, setting, included):
    with chat_server(v0, lambda *_: (200, response(message_item("Leo")))) as server:
        ask_here(server, *ONE, "--api", "responses", "--setting", setting)
    assert [request.get("include") for request in server.requests] == [included]


@pytest.mark.parametrize("words", ["Encrypted content is not supported with this model.", "Bad request"])
def test_a_server_that_refuses_encrypted_reasoning_is_asked_without(v0, ask_here, words):
    def script(_, request):
        return failure(400, words) if SEALED in request["include"] else (200, response(message_item("Leo")))

    with chat_server(v0, script) as server:
        options = ("--api", "responses", "--concurrency", 1, "--setting", f'include=["{OUTPUTS}"]')
        assert ask_here(server, "--limit", 2, *options).returncode == 0
    assert [request["include"] for request in server.requests] == [[OUTPUTS, SEALED], [OUTPUTS], [OUTPUTS]]
    assert server.requests[-1]["stream"]


def test_a_server_that_took_encrypted_reasoning_is_always_asked_for_it(v0, ask_here):
    answer = 200, response(message_item("Leo"))
    with chat_server(v0, in_turn(answer, failure(400, "Bad request"), answer)) as server:
        ask_here(server, "--limit", 3, "--api", "responses", "--concurrency", 1)
    assert [request.get("include") for request in server.requests] == [[SEALED]] * 3
