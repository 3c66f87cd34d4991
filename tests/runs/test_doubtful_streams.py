"""A stream that contradicts itself or looks cumulative is asked for again whole, and a sound one is not."""

import json
from itertools import count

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
    in_turn,
    message_item,
    response,
    streamed,
)

ONE = ("--limit", 1)
NOTE = "made again without streaming"
PIECES = ("Cap", "ric", "orn")


def chat(*pieces, then=()):
    deltas = [chunk(content=piece) for piece in pieces]
    return [*deltas, *then, chunk("stop"), chunk(usage=USAGE)]


def whole_message(text):
    return frame({"choices": [{"message": {"role": "assistant", "content": text}}]})


def responses(pieces, closed, final):
    """`closed` and `final` are the texts of the items that are closed, and of those in the last event."""
    events = [
        *({"type": "response.output_text.delta", "delta": piece} for piece in pieces),
        *({"type": "response.output_item.done", "item": message_item(text)} for text in closed),
        {"type": "response.completed", "response": response(*map(message_item, final))},
    ]
    return list(map(frame, events))


def gateway(frames, text):
    """A script that sends these frames if it is asked for a stream, and otherwise the text."""

    def script(_, request):
        if request.get("stream"):
            return streamed(*frames)
        return completion(text) if "messages" in request else (200, response(message_item(text)))

    return script


def streaming_in(server):
    return [request.get("stream", False) for request in server.requests]


DAMAGED = {
    "cumulative": ("chat", chat("Cap", "Capric", "Capricorn")),
    "cumulative, with a character mended": ("chat", chat("C", "Ca", "Ca\ufffd", "Capric", "Capricorn")),
    "the whole in a last delta": ("chat", chat(*PIECES, "Capricorn", "\n")),
    "the only delta twice": ("chat", chat("Capricorn", "Capricorn")),
    "cumulative reasoning": ("chat", [chunk(reasoning="So"), chunk(reasoning="So it"), *chat(*PIECES)]),
    "a message that differs": ("chat", chat(*PIECES, then=[whole_message("Cap")])),
    "pieces as messages": ("chat", chat(then=map(whole_message, PIECES))),
    "text in the deltas only": ("responses", responses(PIECES, [], [])),
    "an item closed early": ("responses", responses(PIECES, ["Cap"], [])),
    "an output that ends early": ("responses", responses(PIECES, ["Cap"], ["Cap"])),
    "an output that differs from its item": ("responses", responses([], ["Capricorn"], ["Cap"])),
    "cumulative, and summed": ("responses", responses(["Cap", "Capricorn"], [], ["CapCapricorn"])),
}


@pytest.mark.parametrize(("api", "frames"), DAMAGED.values(), ids=DAMAGED)
def test_a_doubtful_stream_is_asked_for_again_and_both_tries_count(v0, ask_here, lines, api, frames):
    with chat_server(v0, gateway(frames, "Capricorn")) as server:
        done = ask_here(server, *ONE, "--api", api, "--retries", 0)
    [line] = lines()
    assert (line["reply"], line["usage"]["prompt_tokens"]) == ("Capricorn", 14)
    assert streaming_in(server) == [True, False]
    assert "stream_options" not in server.requests[1]
    assert NOTE in done.stderr


SOUND = {
    "a message that agrees": ("chat", chat(*PIECES, then=[whole_message("Capricorn")]), "Capricorn"),
    "one message and an empty delta": ("chat", chat("", then=[whole_message("Leo")]), "Leo"),
    "an empty message": ("chat", chat(*PIECES, then=[whole_message("")]), "Capricorn"),
    "repeats within a reply": ("chat", chat("1", "1", "1", ".", "1", "11"), "111.111"),
    "repeated line breaks": ("chat", chat("\n", "\n\n", "Leo"), "\n\n\nLeo"),
    "text after the finish reason": ("chat", [chunk("stop", content="Cap"), *chat("ricorn")], "Capricorn"),
    "all three agree": ("responses", responses(["\n", *PIECES], ["Capricorn"], ["Capricorn"]), "Capricorn"),
    "items and no output": ("responses", responses(PIECES, ["Capricorn"], []), "Capricorn"),
    "two messages": ("responses", responses(["Hm.", "Leo"], [], ["Hm.", "Leo"]), "Hm.\nLeo"),
}


@pytest.mark.parametrize(("api", "frames", "text"), SOUND.values(), ids=SOUND)
def test_a_sound_stream_is_paid_for_once(v0, ask_here, lines, api, frames, text):
    with chat_server(v0, gateway(frames, "never asked")) as server:
        done = ask_here(server, *ONE, "--api", api)
    assert [line["reply"] for line in lines()] == [text]
    assert NOTE not in done.stderr


@pytest.mark.parametrize("pieces", [("1", "1", "1"), ("ha", "haha")])
def test_real_repeats_are_kept_and_never_end_streaming(v0, ask_here, lines, pieces):
    with chat_server(v0, gateway(chat(*pieces), "".join(pieces))) as server:
        done = ask_here(server, "--limit", 5, "--concurrency", 1)
    assert [line["reply"] for line in lines()] == ["".join(pieces)] * 5
    assert streaming_in(server) == [True, False] * 5
    assert done.stderr.count(NOTE) == 1


def test_streaming_ends_only_after_three_wrong_streams_in_a_row(v0, ask_here):
    wrong = chat("L", "Le", "Leo")
    streams = iter([wrong, wrong, chat("Leo"), wrong, wrong, wrong])

    def script(_, request):
        return streamed(*next(streams)) if request.get("stream") else completion("Leo")

    with chat_server(v0, script) as server:
        done = ask_here(server, "--limit", 8, "--concurrency", 1)
    assert streaming_in(server) == [True, False] * 2 + [True] + [True, False] * 3 + [False] * 2
    assert done.stderr.count(NOTE) == 1


@pytest.mark.parametrize(
    "unstreamed",
    [
        lambda: failure(400, "This model only streams"),
        lambda: failure(504, "Gateway timeout"),
        lambda: streamed(*chat("L", "Leo")),
    ],
    ids=["refused", "failed", "streamed regardless"],
)
def test_a_doubtful_text_is_not_stored_when_asking_again_fails(v0, ask_here, lines, record, unstreamed):
    with chat_server(v0, in_turn(streamed(*chat("L", "Leo")), unstreamed(), completion("Leo"))) as server:
        assert_refused(ask_here(server, *ONE, "--retries", 0), "asking without streaming failed")
        assert lines() == []
        assert record()["totals"]["promptTokens"] >= 7
        assert ask_here(server, *ONE).returncode == 0
    assert [line["reply"] for line in lines()] == ["Leo"]


def test_the_second_request_is_retried_without_a_stream(v0, ask_here):
    script = in_turn(streamed(*chat("L", "Leo")), failure(503, "Busy"), completion("Aquarius"))
    with chat_server(v0, script) as server:
        assert "1 right" in ask_here(server, *ONE, "--retries", 1).stdout
    assert streaming_in(server) == [True, False, False]


def test_a_cumulative_stream_that_outgrows_the_limit_is_asked_for_again(v0, ask_here):
    growing = (chunk(content="Hm. " * 2**18 * size) for size in count(1))
    with chat_server(v0, in_turn((200, growing, EVENT_STREAM), completion("Aquarius"))) as server:
        assert "1 right" in ask_here(server, *ONE, "--retries", 0).stdout
    assert streaming_in(server) == [True, False]


def test_a_filter_that_withdraws_its_text_is_not_asked_again(v0, ask_here):
    filtered = response(status="incomplete", incomplete_details={"reason": "content_filter"})
    events = [
        {"type": "response.output_text.delta", "delta": "Aquarius"},
        {"type": "response.incomplete", "response": filtered},
    ]
    with chat_server(v0, gateway(list(map(frame, events)), "Aquarius")) as server:
        assert "1 refused" in ask_here(server, *ONE, "--api", "responses").stdout


def test_a_tool_is_never_run_on_doubtful_arguments(v0, ask_here, lines):
    arguments = json.dumps({"instant": "2000-01-01T12:00:00Z", "body": "sun"})
    call = {"index": 0, "id": "a", "function": {"name": "get_sky_positions", "arguments": arguments}}
    twice = [chunk(tool_calls=[call]), chunk("tool_calls", tool_calls=[call])]
    with chat_server(v0, gateway(twice, "Leo")) as server:
        ask_here(server, *ONE, "--tools")
    assert streaming_in(server) == [True, False]
    assert "tool_calls" not in lines()[0]
