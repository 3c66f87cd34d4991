"""One chat completion from an OpenAI-compatible server, with bounded retries."""

import asyncio
import json
import os
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, Any
from urllib.parse import unquote_plus, urlsplit

import httpx2
import openai
from pydantic import SkipValidation

from skyfacts.base.errors import SkyfactsError, shorten
from skyfacts.base.files import Json, json_value, well_formed
from skyfacts.base.retries import TransientError, is_transient, retrying
from skyfacts.base.user_files import MEGABYTE
from skyfacts.formats.scores import Ending
from skyfacts.replies.responses import ChatCompletion, Complaint
from skyfacts.runs.size_limit import MOST_RESPONSE_BYTES, TooLargeError, limit_size

_CONNECT_SECONDS = 10.0
# The SDK insists on a key, and local servers ignore it.
_NO_KEY = "none"
# A reply is altered only to remove a key this long, never a placeholder such as "anything".
_SHORTEST_REAL_KEY = 16
# OpenAI's reasoning models take only the second name, and many other servers only the first.
_LIMIT, _NEWER_LIMIT = "max_tokens", "max_completion_tokens"


class QuestionError(Exception):
    """This question got no reply, though others may."""


class TimedCompletion(ChatCompletion):
    """With the time of the request that succeeded, and so without failed tries and the pauses after them."""

    seconds: Annotated[float, SkipValidation] = 0.0


def public_address(url: str) -> str:
    """`url` without the places where a secret could be."""
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and url.isprintable():
            return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
    raise SkyfactsError("--base-url must be an http or https address, such as http://127.0.0.1:8000/v1")


def _sendable(request: Json) -> Json:
    """UTF-8 cannot hold half of a surrogate pair, which an argument or the server's own last turn can."""
    return dict(json.loads(well_formed(json.dumps(request, ensure_ascii=False))))


def _body_of(text: str) -> Any:
    try:
        return json_value(text)
    except (ValueError, RecursionError):
        return text


def _asks_for_newer_limit(response: httpx2.Response, complaint: Complaint, sent: Json) -> bool:
    can_rename = _LIMIT in sent and _NEWER_LIMIT not in sent
    return can_rename and response.status_code in (400, 422) and _NEWER_LIMIT in complaint.message


def _with_newer_limit(request: Json) -> Json:
    return {_NEWER_LIMIT if name == _LIMIT else name: value for name, value in request.items()}


class Endpoint:
    """`SkyfactsError` means that no question can be answered, and `QuestionError` that this one was not."""

    def __init__(
        self, base_url: str, key_variable: str, timeout: float, retries: int, tell: Callable[[str], object]
    ) -> None:
        self.address = public_address(base_url)
        self._key_variable, self._key = key_variable, os.environ.get(key_variable, "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise SkyfactsError(f"{key_variable} holds characters that no API key has")
        self._timeout, self._retries, self._tell = timeout, retries, tell
        self._has_answered = self._wants_newer_limit = False
        # The SDK would put the path after the query.
        parts = urlsplit(base_url)
        self._query = parts.query
        self.client = openai.AsyncOpenAI(
            base_url=parts._replace(query="", fragment="").geturl(),
            api_key=self._key or _NO_KEY,
            timeout=openai.Timeout(None, connect=_CONNECT_SECONDS),
            # The SDK's own retries would also spend seconds on a wrong address.
            max_retries=0,
            http_client=openai.DefaultAsyncHttpxClient(event_hooks={"response": [limit_size]}),
        )

    def _without_secrets(self, text: str, shortest_secret: int = 8) -> str:
        """Some servers repeat the key or the query. A short value is no secret, and would match ordinary words."""
        written = [pair.partition("=")[2] for pair in self._query.split("&")]
        secrets = dict.fromkeys([*written, *map(unquote_plus, written)], "[from --base-url]")
        for secret, mark in ({self._key: "[API key]"} | secrets).items():
            text = text.replace(secret, mark) if len(secret) >= shortest_secret else text
        return text

    async def complete(self, request: Json) -> TimedCompletion:
        try:
            return await retrying(self._attempt, self._retries, self._tell)(_sendable(request))
        except TransientError as error:
            raise QuestionError(str(error)) from error

    async def _attempt(self, request: Json) -> TimedCompletion:
        sent, started = _with_newer_limit(request) if self._wants_newer_limit else request, time.monotonic()
        response = await self._post(sent)
        seconds = time.monotonic() - started
        body = _body_of(self._without_secrets(response.text, _SHORTEST_REAL_KEY))
        complaint = Complaint.of(body)
        if complaint.is_refusal:
            completion = TimedCompletion.filtered(complaint)
        elif response.is_success:
            completion = self._completion_in(body, complaint)
        elif _asks_for_newer_limit(response, complaint, sent):
            self._wants_newer_limit = True
            return await self._attempt(request)
        else:
            raise self._failure(response, complaint, request["model"])
        self._has_answered = True
        return completion.model_copy(update={"seconds": seconds})

    async def _post(self, request: Json) -> httpx2.Response:
        path = "/chat/completions" + (f"?{self._query}" if self._query else "")
        try:
            # For the whole request: the SDK's timeout restarts with each keep-alive byte.
            async with asyncio.timeout(self._timeout):
                return await self.client.post(path, cast_to=httpx2.Response, body=request)
        except openai.APIStatusError as error:
            return error.response
        except TimeoutError:
            raise TransientError(f"no answer from {self.address} within {self._timeout:g} s") from None
        except TooLargeError:
            limit = MOST_RESPONSE_BYTES // MEGABYTE
            raise TransientError(f"{self.address} sent more than the limit of {limit} MB") from None
        except openai.APIConnectionError as error:
            cause = type(error.__cause__).__name__
            if cause.startswith("Connect") and not self._has_answered:
                raise SkyfactsError(
                    f"cannot connect to {self.address}. Is the server running, and --base-url right?"
                ) from None
            raise TransientError(f"no answer from {self.address} ({cause})") from None

    def _failure(self, response: httpx2.Response, complaint: Complaint, model: str) -> Exception:
        status, words = response.status_code, shorten(self._without_secrets(complaint.message), 300)
        message = f"{self.address} answered HTTP {status}: {words}"
        about_model = "model" in words.lower() or model in words
        if status == 401 or (status == 403 and not self._has_answered):
            return SkyfactsError(
                f"{message}\n{'Check' if self._key else 'Set'} the API key in {self._key_variable}."
            )
        if status == 402 or complaint.is_about_payment:
            return SkyfactsError(message)
        if status in (404, 405) or (status in (400, 422) and not self._has_answered and about_model):
            return SkyfactsError(
                f"{message}\nCheck --model, the settings, and --base-url, which usually ends in /v1."
            )
        if is_transient(status):
            return TransientError(message, complaint.wait or response.headers.get("retry-after", ""))
        return QuestionError(message)

    def _completion_in(self, body: Any, complaint: Complaint) -> TimedCompletion:
        words = complaint.message
        with suppress(ValueError):
            completion = TimedCompletion.model_validate(body)
            if completion.said().ending is not Ending.ERRORED:
                return completion
            if not (completion.error or completion.choice.get("error")):
                reason = completion.finish_reason
                words = f"the finish reason {reason}" if reason else "an empty message"
        message = f"{self.address} sent no chat completion, but: {shorten(self._without_secrets(words), 200)}"
        if complaint.is_about_payment:
            raise SkyfactsError(f"{message} (code {complaint.code})")
        if isinstance(body, dict) or complaint.code or self._has_answered:
            raise TransientError(message, complaint.wait)
        raise SkyfactsError(f"{message}\nCheck --base-url, which usually ends in /v1.")
