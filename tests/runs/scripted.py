"""A loopback chat server that follows a script. It is no model."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler
from types import SimpleNamespace

from tests.helpers import respond, serving


def completion(content, finish="stop", **message):
    choice = {
        "index": 0,
        "finish_reason": finish,
        "message": {"role": "assistant", "content": content, **message},
    }
    usage = {"prompt_tokens": 7, "completion_tokens": 3, "total_tokens": 10}
    return 200, {
        "id": "c",
        "object": "chat.completion",
        "created": 1,
        "model": "scripted",
        "choices": [choice],
        "usage": usage,
    }


def tool_call(name, arguments):
    function = {"name": name, "arguments": arguments if isinstance(arguments, str) else json.dumps(arguments)}
    return completion(
        None, "tool_calls", tool_calls=[{"id": "call_1", "type": "function", "function": function}]
    )


def failure(status, message, **headers):
    return status, {"error": {"message": message}}, headers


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
    """`script(id, request)` gives the status, the body and any headers."""
    ids = {item["prompt"]: item["id"] for item in questions.items}
    state = SimpleNamespace(asked=[], requests=[], keys=set(), queries=set())

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            path, _, query = self.path.partition("?")
            if path != "/v1/chat/completions":
                return respond(self, 404, "Not Found")
            name = ids[next(each["content"] for each in request["messages"] if each["role"] == "user")]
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
