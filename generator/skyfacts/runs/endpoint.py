"""Getting one turn from a server: fitting the request to it, and deciding what each of its faults means."""

import re
import time
from collections.abc import Callable
from contextlib import suppress

from skyfacts.base.errors import SkyfactsError, shorten
from skyfacts.base.files import Json
from skyfacts.base.retries import TransientError, is_transient, retrying
from skyfacts.formats.runs import Ending, Interface
from skyfacts.replies.complaints import Complaint
from skyfacts.replies.endings import is_bad_call
from skyfacts.replies.export import API_PATHS
from skyfacts.replies.responses import refused_by, usage_in
from skyfacts.runs.apis import TURNS, ChatTurn, Turn
from skyfacts.runs.connection import Connection, Received
from skyfacts.runs.contestant import Meter, QuestionError

# OpenAI's reasoning models take only the second name, and many other servers only the first.
_LIMIT, _NEWER_LIMIT = "max_tokens", "max_completion_tokens"
# The fields that some server refuses, in the order to give them up, and how its refusal names each.
_REFUSABLE = {
    _LIMIT: _NEWER_LIMIT,
    "stream_options": r"stream_options|include_usage|\bstream(ing)?\b",
    "stream": r"\bstream(ing)?\b",
}
_REFUSES_A_FIELD = (400, 403, 405, 406, 415, 422, 501)
_NAMES_RESPONSES = re.compile(r"/responses\b|\bresponses (api|endpoint)", re.IGNORECASE)


class WrongApiError(SkyfactsError):
    """The server says that this request belongs to the Responses API."""


class _BadCallError(TransientError):
    """The server could not parse a tool call that the model wrote."""


def _without(request: Json, refused: frozenset[str]) -> Json:
    kept = {name: value for name, value in request.items() if name not in refused}
    return kept | ({_NEWER_LIMIT: request[_LIMIT]} if _LIMIT in refused and _LIMIT in request else {})


def _field_refused(sent: Json, received: Received) -> str | None:
    status, body, _ = received
    is_mislabelled_stream = status == 200 and isinstance(body, str) and re.search(r"(?m)^data: ?\{", body)
    if not (is_mislabelled_stream or status in _REFUSES_A_FIELD):
        return None
    text = "stream" if is_mislabelled_stream else str(body)
    fields = (name for name in _REFUSABLE if name in sent and not (name == _LIMIT and _NEWER_LIMIT in sent))
    return next((name for name in fields if re.search(_REFUSABLE[name], text, re.IGNORECASE)), None)


class Endpoint:
    def __init__(
        self, connection: Connection, tell: Callable[[str], object], *, streams: bool = True
    ) -> None:
        self.connection, self._tell = connection, tell
        self._refused = frozenset(() if streams else ("stream", "stream_options"))

    async def ask(self, api: Interface, request: Json, meter: Meter) -> Turn:
        try:
            return await retrying(self._attempt, self.connection.limits.retries, self._tell)(
                api, request, meter
            )
        except TransientError as error:
            raise QuestionError(str(error), is_the_models=isinstance(error, _BadCallError)) from error

    async def _attempt(self, api: Interface, request: Json, meter: Meter) -> Turn:
        refused = self._refused
        while True:
            sent, started = _without(request | TURNS[api].stream_fields, refused), time.monotonic()
            received = await self._post(api, sent, meter)
            if Complaint.of(received.body).is_refusal or not (field := _field_refused(sent, received)):
                break
            refused |= {field}
            self._refused |= refused & {_LIMIT}
        turn = self._turn_in(received, api, request["model"])
        turn.seconds, self.connection.has_answered = time.monotonic() - started, True
        # Streaming is given up only now, since an error that merely repeats the request also names it.
        self._refused |= refused
        return turn

    async def _post(self, api: Interface, sent: Json, meter: Meter) -> Received:
        """Whatever the server says that it used is counted, even if the request fails."""
        assembly, received = TURNS[api].assembly(), None
        try:
            return (received := await self.connection.post(API_PATHS[api], sent, assembly))
        finally:
            body = received.body if received else assembly.body()
            counts = body.get("usage") if isinstance(body, dict) else None
            as_chat = usage_in(counts, ("prompt_tokens",), "completion_tokens")
            meter.usage += as_chat or usage_in(counts, ("input_tokens",), "output_tokens")

    def _turn_in(self, received: Received, api: Interface, model: str) -> Turn:
        complaint = Complaint.of(received.body)
        if complaint.is_refusal:
            turn: Turn = ChatTurn({"choices": [{}]})
            turn.said = refused_by(complaint)
            return turn
        if not 200 <= received.status < 300:
            raise self._failure(received, complaint, api, model)
        words, reason = complaint.message, None
        with suppress(ValueError):
            if (turn := TURNS[api](received.body)).said.ending is not Ending.ERRORED:
                return turn
            reason = turn.said.reason
            if not complaint.is_stated:
                words = f"the finish reason {reason}" if reason else "an empty message"
        message = f"{self.connection.address} sent no {TURNS[api].noun}, but: {self._shown(words)}"
        if complaint.is_about_payment:
            raise SkyfactsError(f"{message} (code {complaint.code})")
        if is_bad_call(reason) or is_bad_call(complaint.code):
            raise _BadCallError(message)
        if isinstance(received.body, dict) or complaint.code or self.connection.has_answered:
            raise TransientError(message, complaint.wait, is_rate_limit=complaint.is_rate_limit)
        raise SkyfactsError(f"{message}\nCheck --base-url, which usually ends in /v1.")

    def _shown(self, words: str) -> str:
        return shorten(self.connection.redactor.in_message(words), 300)

    def _failure(self, received: Received, complaint: Complaint, api: Interface, model: str) -> Exception:
        status, words, is_first = received.status, complaint.message, not self.connection.has_answered
        message = f"{self.connection.address} answered HTTP {status}: {self._shown(words)}"
        if is_bad_call(complaint.code):
            return _BadCallError(message)
        if api is Interface.CHAT and status in (400, 404, 405, 422) and _NAMES_RESPONSES.search(words):
            return WrongApiError(
                f"{message}\nGive --api responses, with another --out if this run has replies."
            )
        if status == 401 or (status == 403 and is_first):
            return SkyfactsError(f"{message}\n{self.connection.key_advice}")
        if status == 402 or complaint.is_about_payment:
            return SkyfactsError(message)
        if status in (404, 405) or (
            status in (400, 422) and is_first and ("model" in words.lower() or model in words)
        ):
            return SkyfactsError(
                f"{message}\nCheck --model, the settings, and --base-url, which usually ends in /v1."
            )
        if is_transient(status):
            return TransientError(message, complaint.wait or received.wait, is_rate_limit=status == 429)
        return QuestionError(message)
