"""What real providers send, from loopback stand-ins."""

import json
import zlib
from collections import Counter
from itertools import repeat

import pytest

from tests.helpers import assert_refused, jsonl, read_json, snapshot
from tests.replies.test_providers import batch_line, succeeded
from tests.runs.scripted import EVENT_STREAM, chat_server, completion, failure, frame, tool_call

IDS = [f"{prefix}-{n:03}" for n in range(1, 7) for prefix in ("si", "sd", "rd", "in", "lu")]
RETRY_INFO = {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": "37s"}
GEMINI_LIMIT = 429, [{"error": {"code": 429, "message": "Quota exceeded", "details": [{}, RETRY_INFO]}}]
AZURE_FILTER = 400, {"error": {"code": "content_filter", "message": "The prompt was filtered"}}


def choice(**fields):
    return 200, {"choices": [fields]}


PASSING_FAULTS = [
    completion("Le", "insufficient_system_resource"),
    completion("Le", "aborted"),
    choice(message={"content": "Le"}, finish_reason="stop", error={"code": 502, "message": "Provider down"}),
    choice(error={"code": 502, "message": "Provider down"}),
    choice(message={}),
    completion("", None),
]


def test_a_perfect_model_scores_everything_through_faults(v0, ask_here, tmp_path):
    places, seen, faults = {name: n for n, name in enumerate(v0.key)}, set(), [*PASSING_FAULTS, GEMINI_LIMIT]

    def script(name, request):
        place, answer = places[name], v0.key[name]["answer"]
        if "max_tokens" in request:
            return failure(400, "'max_tokens' is not supported with this model. Use 'max_completion_tokens'.")
        if place % 10 == 0 and name not in seen:
            seen.add(name)
            return faults[place // 10 % len(faults)]
        return completion([{"type": "output_text", "text": answer}] if place % 7 == 0 else answer)

    with chat_server(v0, script) as server:
        done = ask_here(server, "--max-tokens", 50, "--concurrency", 4)
    assert (done.returncode, done.stdout.splitlines()[1]) == (0, "300 right, of 300")
    limits = Counter(request.get("max_completion_tokens") for request in server.requests)
    assert (limits[50], limits[None] <= 4) == (330, True)
    assert read_json(tmp_path / "run/run.json")["settings"] == {"max_tokens": 50}


def test_a_completion_reads_the_same_from_a_run_a_batch_and_their_plain_form(
    v0, ask_here, command, report, tmp_path
):
    parts = [{"type": "reasoning", "text": "Virgo?"}, {"type": "text", "text": "Not sure"}]
    cases = [
        (completion(v0.key["si-001"]["answer"], "content_filter"), v0.key["si-001"]["answer"], "refused"),
        (completion(None, "content_filter"), "", "refused"),
        (choice(finish_reason="content_filter: PROHIBITED_CONTENT"), "", "refused"),
        (completion(None, refusal="I cannot help"), "I cannot help", "refused"),
        (completion([{"type": "refusal", "refusal": "No"}]), "No", "refused"),
        (AZURE_FILTER, "The prompt was filtered", "refused"),
        (completion("Not sure", None), "Not sure", "unparsed"),
        (completion(parts), "Not sure", "unparsed"),
        (completion(None), "", "unparsed"),
        (completion("Not su", "length"), "Not su", "cutOff"),
        (completion("Not su", "model_length"), "Not su", "cutOff"),
        (completion(None, "length"), "", "cutOff"),
        (tool_call("get_sky_positions", {}), "", "cutOff"),
        *((fault, None, "errored") for fault in [*PASSING_FAULTS, completion("Not su", "error")]),
    ]
    sent = {name: response for name, (response, *_) in zip(IDS, cases, strict=False)}
    with chat_server(v0, lambda name, _: sent[name]) as server:
        for _ in range(2):
            ask_here(server, "--limit", len(cases), "--retries", 0, "--concurrency", 1)
    assert [server.asked.count(name) for name in sent] == [1 + (case[2] == "errored") for case in cases]
    (tmp_path / "batch").write_text(jsonl(batch_line(n, body, status) for n, (status, body) in sent.items()))
    for source in ("run", "batch"):
        plain = command("score", tmp_path / source, "--format", "replies").stdout
        (tmp_path / f"plain-{source}").write_text(plain)
    for source in ("run", "batch", "plain-run", "plain-batch"):
        scored = report(tmp_path / source, "--misses")
        read = {row["id"]: (row["reply"], row["outcome"]) for row in scored["misses"]}
        assert [read[name] for name in sent] == [case[1:] for case in cases], source
        assert scored["empty"] == 3
    assert report(tmp_path / "run/replies.jsonl")["outcomes"]["refused"] == 6


def test_other_files_have_refusals_and_tokens_too(v0, report, tmp_path):
    answer = v0.key["si-001"]["answer"]
    claude = succeeded("si-001", answer, "refusal")
    claude["result"]["message"]["usage"] = {
        "input_tokens": 2,
        "cache_read_input_tokens": 5,
        "output_tokens": 3,
    }
    response = {
        "status": "incomplete",
        "incomplete_details": {"reason": "content_filter"},
        "output": [{"type": "message", "content": [{"type": "output_text", "text": answer}]}],
        "usage": {"input_tokens": 7, "output_tokens": 3},
    }
    _, thinker = completion(None, refusal=answer)
    thinker["usage"]["completion_tokens"] = 1  # its reasoning is only in the total
    inspect = {
        "id": "si-001",
        "output": {"completion": answer, "choices": [{"stop_reason": "content_filter"}]},
        "model_usage": {"m": {"input_tokens": 6, "input_tokens_cache_read": 1, "output_tokens": 3}},
    }
    for record in (claude, batch_line("si-001", response), batch_line("si-001", thinker), inspect):
        (tmp_path / "file").write_text(jsonl([record]))
        scored = report(tmp_path / "file")
        assert (scored["outcomes"]["refused"], scored["lenient"]["correct"]) == (1, 0)
        assert [scored["usage"]["tokens"][name] for name in ("prompt", "completion")] == [7, 3]


@pytest.mark.parametrize(
    "sent",
    [
        (200, {"error": {"code": 402, "message": "Out of credits"}}),
        choice(message={"content": ""}, error={"code": 402, "message": "Out of credits"}),
    ],
)
def test_a_demand_for_payment_inside_a_success_stops_the_run(v0, ask_here, sent):
    with chat_server(v0, lambda *_: sent) as server:
        assert_refused(ask_here(server, "--concurrency", 1), "Out of credits", "402")
    assert len(server.asked) == 1


def test_an_error_in_an_array_is_shown_and_waited_for(v0, ask_here, pauses):
    with chat_server(v0, lambda *_: GEMINI_LIMIT) as server:
        assert_refused(ask_here(server, "--limit", 1, "--retries", 1), "HTTP 429: Quota exceeded\n")
    assert pauses == [37]


@pytest.mark.parametrize(
    "event",
    [
        {"type": "error", "error": {"type": "too_many_requests", "code": None, "message": "Slow down"}},
        {"type": "error", "code": "too_many_requests", "message": "Slow down"},
    ],
)
def test_a_rate_limit_inside_a_stream_is_waited_for(v0, ask_here, pauses, event):
    failed = {"status": "failed", "output": [], "error": {"code": "server_error", "message": "Failed"}}
    frames = [frame(event), frame({"type": "response.failed", "response": failed})]
    options = ("--limit", 1, "--api", "responses")
    with chat_server(v0, lambda *_: (200, iter(frames), EVENT_STREAM | {"Retry-After": "41"})) as server:
        assert_refused(ask_here(server, *options, "--retries", 1), "Slow down")
    assert pauses == [41]
    pauses.clear()
    with chat_server(v0, lambda *_: (200, iter(frames), EVENT_STREAM)) as server:
        assert_refused(ask_here(server, *options), "Slow down")
    assert sum(pauses) > 60


def routed(status, raw):
    return status, {"error": {"code": status, "message": "Provider returned error", "metadata": {"raw": raw}}}


@pytest.mark.parametrize("raw", ["Too long", '{"error": {"message": "Too long"}}', {"message": "Too long"}])
def test_the_cause_that_a_router_passes_on_is_shown(v0, ask_here, raw):
    with chat_server(v0, lambda *_: routed(400, raw)) as server:
        assert_refused(ask_here(server, "--limit", 1), "HTTP 400: Provider returned error: Too long\n")


def test_a_refusal_or_a_wait_that_a_router_passes_on_is_heeded(v0, ask_here, pauses):
    with chat_server(v0, lambda *_: routed(429, json.dumps(GEMINI_LIMIT[1]))) as server:
        assert_refused(ask_here(server, "--limit", 1, "--retries", 1), "Quota exceeded")
    assert pauses == [37]
    with chat_server(v0, lambda *_: routed(400, json.dumps(AZURE_FILTER[1]))) as server:
        assert "1 refused" in ask_here(server, "--limit", 1).stdout


def endless_gzip():
    packer = zlib.compressobj(1, wbits=31)
    while True:
        yield packer.compress(b" " * 2**22) + packer.flush(zlib.Z_SYNC_FLUSH)


@pytest.mark.parametrize("status", [200, 429, 500, 307])
@pytest.mark.parametrize("packed", [False, True])
def test_a_body_that_never_ends_is_stopped(v0, ask_here, status, packed):
    headers = {"Location": "/v1/chat/completions"} | ({"Content-Encoding": "gzip"} if packed else {})
    with chat_server(
        v0, lambda *_: (status, endless_gzip() if packed else repeat(b" " * 2**20), headers)
    ) as server:
        assert_refused(ask_here(server, "--limit", 1, "--retries", 0), "more than the limit of 20 MB")


def test_a_compressed_reply_is_read(v0, ask_here, right):
    body = zlib.compress(json.dumps(right("si-001")[1]).encode(), wbits=31)
    with chat_server(v0, lambda *_: (200, iter([body]), {"Content-Encoding": "gzip"})) as server:
        assert "1 right" in ask_here(server, "--limit", 1).stdout


def test_a_query_is_sent_and_never_recorded(v0, ask_here, right, tmp_path):
    query = "api-version=2024-10-21&code=s3cret%2Fs3cret"
    echo = failure(500, f"Cannot POST ?{query}, or s3cret/s3cret")
    with chat_server(v0, lambda name, _: right(name) if name == "si-001" else echo) as server:
        server.url += f"?{query}"
        done = ask_here(server, "--limit", 2, "--retries", 0)
    assert ("1 right, 1 errored" in done.stdout, server.queries) == (True, {query})
    assert "s3cret" not in str(snapshot(tmp_path)) + done.stdout + done.stderr


@pytest.mark.parametrize(
    ("text", "warned"),
    [
        ("The Moon moves. " * 99 + "\nSo by then it has", True),
        ("<think>The Moon", True),
        ("The Moon moves. " * 99 + "\n**Leo**", False),
        ("The Moon moves. " * 99, False),
        ("No idea", False),
    ],
    ids=range(5),
)
def test_lm_eval_samples_that_look_cut_are_warned_of(command, tmp_path, text, warned):
    arguments = {"gen_args_0": {"arg_1": {"max_gen_toks": 1024}}}
    (tmp_path / "file").write_text(
        jsonl([{"doc": {"id": "si-001"}, "resps": [[text]], "arguments": arguments}])
    )
    assert ("limit of 1,024 tokens" in command("score", tmp_path / "file").stderr) == warned
