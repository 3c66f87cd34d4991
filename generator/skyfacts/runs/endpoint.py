"""One chat completion from an OpenAI-compatible server, with bounded retries."""

import asyncio
import json
import os
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

import openai

from skyfacts.base.errors import SkyfactsError, shorten
from skyfacts.base.files import Json, json_value, well_formed
from skyfacts.base.retries import TransientError, is_transient, retrying
from skyfacts.replies.responses import ChatCompletion

_CONNECT_SECONDS = 10.0
# The SDK insists on a key, and local servers ignore it.
_NO_KEY = "none"
# A reply is altered only to remove a key this long, never a placeholder such as "anything".
_SHORTEST_REAL_KEY = 16


class QuestionError(Exception):
    """This question got no reply, though others may."""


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


def _complaint(body: Any) -> str:
    while isinstance(body, dict) and (
        inner := body.get("error") or body.get("message") or body.get("detail")
    ):
        body = inner
    return " ".join(str(body or "no explanation").split())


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
        self._has_answered = False
        self.client = openai.AsyncOpenAI(
            base_url=base_url,
            api_key=self._key or _NO_KEY,
            timeout=openai.Timeout(None, connect=_CONNECT_SECONDS),
            # The SDK's own retries would also spend seconds on a wrong address.
            max_retries=0,
        )

    def _without_key(self, text: str, shortest_secret: int = 8) -> str:
        """Some servers repeat the key. A short placeholder is no secret, and would match ordinary words."""
        return text.replace(self._key, "[API key]") if len(self._key) >= shortest_secret else text

    async def complete(self, request: Json) -> ChatCompletion:
        try:
            return await retrying(self._attempt, self._retries, self._tell)(_sendable(request))
        except TransientError as error:
            raise QuestionError(str(error)) from error

    async def _attempt(self, request: Json) -> ChatCompletion:
        try:
            # For the whole request: the SDK's timeout restarts with each keep-alive byte.
            async with asyncio.timeout(self._timeout):
                response = await self.client.chat.completions.with_raw_response.create(
                    model=request["model"], messages=request["messages"], extra_body=request
                )
        except TimeoutError:
            raise TransientError(f"no answer from {self.address} within {self._timeout:g} s") from None
        except openai.APIStatusError as error:
            raise self._refusal(error, request["model"]) from None
        except openai.APIConnectionError as error:
            cause = type(error.__cause__).__name__
            if cause.startswith("Connect") and not self._has_answered:
                raise SkyfactsError(
                    f"cannot connect to {self.address}. Is the server running, and --base-url right?"
                ) from None
            raise TransientError(f"no answer from {self.address} ({cause})") from None
        completion = self._completion_in(self._without_key(response.http_response.text, _SHORTEST_REAL_KEY))
        self._has_answered = True
        return completion

    def _refusal(self, error: openai.APIStatusError, model: str) -> Exception:
        status, complaint = error.status_code, shorten(self._without_key(_complaint(error.body)), 300)
        message = f"{self.address} answered HTTP {status}: {complaint}"
        about_model = "model" in complaint.lower() or model in complaint
        if status == 401 or (status == 403 and not self._has_answered):
            return SkyfactsError(
                f"{message}\n{'Check' if self._key else 'Set'} the API key in {self._key_variable}."
            )
        if status == 402 or error.code == "insufficient_quota":
            return SkyfactsError(message)
        if status in (404, 405) or (status in (400, 422) and not self._has_answered and about_model):
            return SkyfactsError(
                f"{message}\nCheck --model, the settings, and --base-url, which usually ends in /v1."
            )
        if is_transient(status):
            return TransientError(message, error.response.headers.get("retry-after", ""))
        return QuestionError(message)

    def _completion_in(self, text: str) -> ChatCompletion:
        body: Any = text
        with suppress(ValueError, RecursionError):
            body = json_value(text)
            if not (completion := ChatCompletion.model_validate(body)).broke_off:
                return completion
        message = f"{self.address} sent no chat completion, but: {shorten(self._without_key(_complaint(body)), 200)}"
        if isinstance(body, dict) or self._has_answered:
            raise TransientError(message)
        raise SkyfactsError(f"{message}\nCheck --base-url, which usually ends in /v1.")
