"""Getting one turn from a server: deciding what each of its faults means, and when to ask again."""

import re
from collections.abc import Callable
from contextlib import suppress

from skyfacts.base.errors import SkyfactsError, shorten
from skyfacts.base.files import Json
from skyfacts.base.retries import TransientError, is_transient, retrying
from skyfacts.formats.runs import Ending, Interface, Usage
from skyfacts.replies.complaints import Complaint
from skyfacts.replies.endings import is_bad_call
from skyfacts.replies.export import API_PATHS
from skyfacts.replies.responses import Said, refused_by, usage_in
from skyfacts.runs.apis import APIS, Turn
from skyfacts.runs.connection import Connection, Received, SwollenStreamError
from skyfacts.runs.contestant import Meter, QuestionError
from skyfacts.runs.fitting import STREAMING, Fitting

_NAMES_RESPONSES = re.compile(r"/responses\b|\bresponses (api|endpoint)", re.IGNORECASE)
# One doubtful stream may be a model that repeats itself, and is no reason to lose streaming for a whole run.
_MOST_MISLEADING_STREAMS = 3


class WrongApiError(SkyfactsError):
    """The server says that this request belongs to the Responses API."""


class _BadCallError(TransientError):
    """The server could not parse a tool call that the model wrote."""


class _DoubtfulStreamError(Exception):
    """What was joined from a stream may not be what the model wrote. `said` is None if it was too large to read."""

    def __init__(self, message: str, said: Said | None = None) -> None:
        super().__init__(message)
        self.said = said


def _usage_in_either_api(counts: object) -> Usage | None:
    as_chat = usage_in(counts, ("prompt_tokens",), "completion_tokens")
    return as_chat or usage_in(counts, ("input_tokens",), "output_tokens")


class Endpoint:
    def __init__(
        self, connection: Connection, tell: Callable[[str], object], *, streams: bool = True
    ) -> None:
        self.connection = connection
        self._tell = tell
        self._fitting = Fitting()
        self._streams = streams
        self._has_told_of_a_doubt = False
        self._misleading_in_a_row = 0

    async def ask(self, api: Interface, request: Json, meter: Meter) -> Turn:
        """Return the model's next turn. A doubtful stream is never used: the request is made again without one."""
        try:
            turn = await self._with_retries(api, request, meter, may_stream=True)
        except _DoubtfulStreamError as doubt:
            return await self._ask_unstreamed(api, request, meter, doubt)
        self._misleading_in_a_row = 0
        return turn

    async def _ask_unstreamed(
        self, api: Interface, request: Json, meter: Meter, doubt: _DoubtfulStreamError
    ) -> Turn:
        if not self._has_told_of_a_doubt:
            self._has_told_of_a_doubt = True
            self._tell(
                f"{doubt}. Any such request is made again without streaming, and the tokens of both count. "
                f"If {_MOST_MISLEADING_STREAMS} streams in a row prove wrong, the run stops streaming."
            )
        try:
            turn = await self._with_retries(api, request, meter, may_stream=False)
        except QuestionError as error:
            message = f"{doubt}, and asking without streaming failed: {error}"
            raise QuestionError(message, is_the_models=error.is_the_models) from error
        # The stream was sound after all if the model says the same again.
        if doubt.said and (doubt.said.text, doubt.said.reasoning) == (turn.said.text, turn.said.reasoning):
            self._misleading_in_a_row = 0
        else:
            self._misleading_in_a_row += 1
        if self._misleading_in_a_row >= _MOST_MISLEADING_STREAMS:
            self._streams = False
        return turn

    async def _with_retries(self, api: Interface, request: Json, meter: Meter, *, may_stream: bool) -> Turn:
        attempt = retrying(self._attempt, self.connection.limits.retries, self._tell)
        try:
            return await attempt(api, request, meter, may_stream=may_stream)
        except TransientError as error:
            raise QuestionError(str(error), is_the_models=isinstance(error, _BadCallError)) from error

    async def _attempt(self, api: Interface, request: Json, meter: Meter, *, may_stream: bool) -> Turn:
        left_out = self._fitting.given_up
        if not (may_stream and self._streams):
            left_out |= STREAMING
        refused = frozenset[str]()
        while True:
            sent = Fitting.fitted(request, APIS[api].extra_fields(request), left_out | refused)
            received = await self._post(api, sent, meter)
            if Complaint.of(received.body).is_refusal:
                break
            field = self._fitting.field_refused(request, sent, received)
            if field is None:
                break
            refused |= {field}
        turn = self._turn_in(received, api, sent)
        self.connection.has_answered = True
        self._fitting.learn(sent, refused)
        # A filter may withdraw what was streamed, and a refusal is never asked again.
        if received.doubt and turn.said.ending is not Ending.REFUSED:
            message = f"{self.connection.address} sent {received.doubt}"
            if "stream" in sent:
                raise _DoubtfulStreamError(message, turn.said)
            # A server may stream though it was not asked to, and then only another try can help.
            raise TransientError(message)
        turn.said = self._without_secrets(turn.said)
        turn.seconds = received.seconds
        return turn

    async def _post(self, api: Interface, sent: Json, meter: Meter) -> Received:
        """Send one request, and count whatever the server says that it used, even if the request fails."""
        assembly = APIS[api].assembly()
        try:
            received = await self.connection.post(API_PATHS[api], sent, assembly)
        except SkyfactsError as error:
            meter.usage += _usage_in_either_api(assembly.token_counts())
            if isinstance(error, SwollenStreamError) and "stream" in sent:
                self.connection.has_answered = True
                raise _DoubtfulStreamError(str(error)) from error
            raise
        if isinstance(received.body, dict):
            meter.usage += _usage_in_either_api(received.body.get("usage"))
        return received

    def _without_secrets(self, said: Said) -> Said:
        """Remove a secret that was split between a message's parts, and so is whole only now that they are joined."""
        redacted = self.connection.redactor.in_reply
        return said._replace(text=redacted(said.text or ""), refusal=redacted(said.refusal))

    def _turn_in(self, received: Received, api: Interface, sent: Json) -> Turn:
        complaint = Complaint.of(received.body)
        if complaint.is_refusal:
            return Turn(refused_by(complaint))
        if not 200 <= received.status < 300:
            raise self._failure(received, complaint, api, sent["model"])
        words = complaint.message
        reason = None
        with suppress(ValueError):
            turn = APIS[api].turn_in(received.body, sent)
            if turn.said.ending is not Ending.ERRORED:
                return turn
            reason = turn.said.reason
            if not complaint.is_stated:
                words = f"the finish reason {reason}" if reason else "an empty message"
        message = f"{self.connection.address} sent no {APIS[api].noun}, but: {self._shown(words)}"
        if complaint.is_about_payment:
            raise SkyfactsError(f"{message} (code {complaint.code})")
        if is_bad_call(reason) or is_bad_call(complaint.code):
            raise _BadCallError(message)
        if isinstance(received.body, dict) or complaint.code or self.connection.has_answered:
            wait = complaint.wait or received.wait
            raise TransientError(message, wait, is_rate_limit=complaint.is_rate_limit)
        raise SkyfactsError(f"{message}\nCheck --base-url, which usually ends in /v1.")

    def _shown(self, words: str) -> str:
        return shorten(self.connection.redactor.in_message(words), 300)

    def _failure(self, received: Received, complaint: Complaint, api: Interface, model: str) -> Exception:
        """Return the error for an HTTP failure, whose class says whether to retry, go on or stop the run."""
        status = received.status
        words = complaint.message
        is_first = not self.connection.has_answered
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
        names_the_model = "model" in words.lower() or model in words
        if status in (404, 405) or (status in (400, 422) and is_first and names_the_model):
            return SkyfactsError(
                f"{message}\nCheck --model, the settings, and --base-url, which usually ends in /v1."
            )
        if is_transient(status):
            is_rate_limit = status == 429 or complaint.is_rate_limit
            return TransientError(message, complaint.wait or received.wait, is_rate_limit=is_rate_limit)
        return QuestionError(message)
