"""A loopback chat server that follows a script. It is no model."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler
from types import SimpleNamespace

from openai.types.chat import ChatCompletionChunk
from openai.types.responses import Response, ResponseStreamEvent
from pydantic import TypeAdapter

from tests.helpers import respond, serving


def completion(content, finish="stop", **message):
    choice = {
        "index": 0,
        "finish_reason": finish,
        "message": {"role": "assistant", "content": content, **message},
    }
    return 200, {
        "id": "c",
        "object": "chat.completion",
        "created": 1,
        "model": "scripted",
        "choices": [choice],
        "usage": dict(USAGE),
    }


def tool_call(name, arguments):
    function = {"name": name, "arguments": arguments if isinstance(arguments, str) else json.dumps(arguments)}
    return completion(
        None, "tool_calls", tool_calls=[{"id": "call_1", "type": "function", "function": function}]
    )


def failure(status, message, **headers):
    return status, {"error": {"message": message}}, headers


EVENT_STREAM = {"Content-Type": "text/event-stream; charset=utf-8"}
USAGE = {"prompt_tokens": 7, "completion_tokens": 3, "total_tokens": 10}
_RESPONSE_EVENT = TypeAdapter(ResponseStreamEvent)


def frame(event):
    return f"data: {json.dumps(event)}\n\n".encode()


def chunk(finish=None, usage=None, **delta):
    """A frame of a streamed chat completion, which the `openai` package's own type has accepted."""
    choices = [] if usage else [{"index": 0, "delta": delta, "finish_reason": finish}]
    event = {"id": "c", "object": "chat.completion.chunk", "created": 1, "model": "scripted"}
    return frame(ChatCompletionChunk(**event, choices=choices, usage=usage).to_dict())


def streamed(*frames):
    return 200, iter(frames), EVENT_STREAM


def said_in_pieces(text, usage=USAGE):
    pieces = (chunk(content=text[place : place + 3]) for place in range(0, len(text), 3))
    return streamed(chunk(role="assistant"), *pieces, chunk("stop"), chunk(usage=usage), b"data: [DONE]\n\n")


def message_item(text, **fields):
    part = {"type": "output_text", "text": text, "annotations": []}
    return {
        "type": "message",
        "id": "m",
        "role": "assistant",
        "status": "completed",
        "content": [part],
        **fields,
    }


def response(*output, status="completed", **fields):
    """A body of the Responses API, which the `openai` package's own type has accepted."""
    usage = {
        "input_tokens": 7,
        "input_tokens_details": {"cached_tokens": 0, "cache_write_tokens": 0},
        "output_tokens": 30,
        "output_tokens_details": {"reasoning_tokens": 27},
        "total_tokens": 37,
    }
    fixed = {"id": "r", "object": "response", "created_at": 1, "model": "scripted", "usage": usage}
    tools = {"tools": [], "tool_choice": "auto", "parallel_tool_calls": True}
    return Response(**fixed, **tools, output=output, status=status, **fields).to_dict()


def response_stream(body, ended=True):
    opening = body | {"status": "in_progress", "output": [], "usage": None}
    events = [
        {"type": "response.created", "response": opening},
        *(
            {"type": "response.output_item.done", "output_index": n, "item": i}
            for n, i in enumerate(body["output"])
        ),
        *([{"type": f"response.{body['status']}", "response": body}] if ended else []),
    ]
    checked = (
        _RESPONSE_EVENT.validate_python(each | {"sequence_number": n}) for n, each in enumerate(events)
    )
    return streamed(*(f"event: {each.type}\n".encode() + frame(each.to_dict()) for each in checked))


def in_turn(*replies):
    """A script that gives each of these once."""
    left = list(replies)
    return lambda *_: left.pop(0)


def _stream(request, status, pieces, headers):
    """With no length, until the client hangs up."""
    request.send_response(status)
    for name, value in headers.items():
        request.send_header(name, value)
    request.end_headers()
    with suppress(ConnectionError):
        for piece in pieces:
            request.wfile.write(piece)


@contextmanager
def chat_server(questions, script):
    """`script(id, request)` gives the status, the body and any headers. A body that is an iterator is streamed."""
    ids = {item["prompt"]: item["id"] for item in questions.items}
    state = SimpleNamespace(asked=[], requests=[], keys=set(), queries=set())

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            path, _, query = self.path.partition("?")
            if path not in ("/v1/chat/completions", "/v1/responses"):
                return respond(self, 404, "Not Found")
            turns = request["input" if path == "/v1/responses" else "messages"]
            name = ids[next(each["content"] for each in turns if each["role"] == "user")]
            state.headers = self.headers
            state.queries.add(query)
            state.asked.append(name)
            state.requests.append(request)
            state.keys.add(self.headers["Authorization"])
            status, body, *headers = script(name, request)
            if isinstance(body, Iterator):
                return _stream(self, status, body, dict(*headers))
            text = body if isinstance(body, str) else json.dumps(body)
            return respond(self, status, text, {"Content-Type": "application/json", **dict(*headers)})

    with serving(Handler) as address:
        state.url = f"{address}/v1"
        yield state
