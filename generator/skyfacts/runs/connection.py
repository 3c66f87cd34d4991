"""One request to an OpenAI-compatible server, streamed or not, within limits of time and size."""

import asyncio
import json
import os
from collections.abc import AsyncIterator, Mapping
from contextlib import aclosing, suppress
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import httpx2
import openai

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.files import Json, json_value, well_formed
from skyfacts.base.retries import TimedOutError, TransientError
from skyfacts.base.secrets import Redactor
from skyfacts.runs.contestant import Limits
from skyfacts.runs.size_limit import OVER_THE_LIMIT, TooLargeError, is_stream, limit_size
from skyfacts.runs.streams import Assembly

_CONNECT_SECONDS = 10.0
# The SDK insists on a key, and local servers ignore it.
_NO_KEY = "none"
_CUMULATIVE = "a stream whose pieces seem to repeat each other"
_CONTRADICTORY = "a stream that contradicts itself"


class SwollenStreamError(TransientError):
    """A stream passed the limit on size, perhaps only because its pieces repeat each other."""


class Received(NamedTuple):
    """A server's response, without any secret that it repeated."""

    status: int
    # Parsed where it is JSON, and otherwise text.
    body: Any
    # What the headers ask for, as in Retry-After.
    wait: str
    seconds: float
    # What is wrong with the stream that the body was joined from, if anything.
    doubt: str = ""


def public_address(url: str) -> str:
    """Return the address without the places where a secret could be."""
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and url.isprintable():
            return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
    raise SkyfactsError("--base-url must be an http or https address, such as http://127.0.0.1:8000/v1")


def _secret_in(variable: str) -> str:
    secret = os.environ.get(variable, "").strip()
    if not (secret.isascii() and secret.isprintable()):
        raise SkyfactsError(f"{variable} holds characters that no API key has")
    return secret


def _sendable(request: Json) -> Json:
    """Return the request in a form that UTF-8 can hold.

    An argument, or the server's own last turn, may have half of a surrogate pair in it.
    """
    return dict(json.loads(well_formed(json.dumps(request, ensure_ascii=False))))


def _wait_in(headers: httpx2.Headers) -> str:
    with suppress(KeyError, ValueError):
        return str(float(headers["retry-after-ms"]) / 1000)
    return str(headers.get("retry-after", ""))


def _now() -> float:
    return asyncio.get_running_loop().time()


def _doubt_about(assembly: Assembly) -> str:
    if assembly.looks_cumulative():
        return _CUMULATIVE
    return _CONTRADICTORY if assembly.contradicts_itself() else ""


async def _events(response: httpx2.Response) -> AsyncIterator[Json]:
    """Give a stream's events. It raises `ValueError` at one that is not JSON.

    The SDK's own reader is not used, since it drops the token counts that come beside an error.
    """
    response.encoding = "utf-8"  # a stream always is, whatever its header says
    # `limit_size` already bounds each event.
    async for sent in httpx2.EventSource(response, max_event_size=None):
        if sent.data.startswith("[DONE]"):
            return
        if sent.data and isinstance(event := sent.json(), dict):
            yield event


async def _read_stream(response: httpx2.Response, assembly: Assembly, deadline: float) -> float:
    """Put a stream's events into `assembly`, and return the time at which the reply was finished.

    Once it is finished, nothing that happens to the connection can lose it.
    """
    finished_at = _now()
    patience = None
    try:
        async with asyncio.timeout_at(deadline) as timeout:
            async for event in _events(response):
                assembly.add(event)
                if patience is None:
                    finished_at = _now()
                # The wait begins again only when its length changes, so that idle events cannot prolong it.
                if assembly.patience() == patience:
                    continue
                patience = assembly.patience()
                if patience == 0:
                    break
                timeout.reschedule(deadline if patience is None else min(deadline, _now() + patience))
    except (TimeoutError, httpx2.RequestError, ValueError):
        if patience is None:
            raise
    return finished_at


class Connection:
    """The way to one server, with its key and headers.

    `header_variables` names, for each further header, the environment variable that holds its value.
    """

    def __init__(
        self, url: str, key_variable: str, header_variables: Mapping[str, str], limits: Limits
    ) -> None:
        self.address = public_address(url)
        self.limits = limits
        self.has_answered = False
        key = _secret_in(key_variable)
        headers = {name: _secret_in(variable) for name, variable in header_variables.items()}
        self.key_advice = f"{'Check' if key else 'Set'} the API key in {key_variable}."
        # A header such as "Bearer abc" may be repeated without its first word.
        marks = {value.rpartition(" ")[2]: f"[{name}]" for name, value in headers.items()}
        self.redactor = Redactor(marks | {key: "[API key]"}, url)
        # The SDK would put the path after the query.
        parts = urlsplit(url)
        self._query = f"?{parts.query}" if parts.query else ""
        self.client = openai.AsyncOpenAI(
            base_url=parts._replace(query="", fragment="").geturl(),
            api_key=key or _NO_KEY,
            default_headers=headers,
            timeout=openai.Timeout(limits.silence, connect=_CONNECT_SECONDS, pool=None),
            # The SDK's own retries would also spend seconds on a wrong address.
            max_retries=0,
            http_client=openai.DefaultAsyncHttpxClient(event_hooks={"response": [limit_size]}),
        )

    async def post(self, path: str, request: Json, assembly: Assembly) -> Received:
        """Send a request and read its response.

        A stream's events go into `assembly`, which keeps its token counts if the stream then breaks.
        """
        try:
            return await self._exchange(path + self._query, _sendable(request), assembly)
        except TimeoutError:
            raise TimedOutError(self.limits.too_slow(self.address)) from None
        except TooLargeError:
            message = f"{self.address} sent {OVER_THE_LIMIT}"
            if assembly.looks_cumulative():
                raise SwollenStreamError(f"{message}, in {_CUMULATIVE}") from None
            raise TransientError(message) from None
        except openai.APIConnectionError as error:
            raise self._lost(error.__cause__) from None
        except httpx2.RequestError as error:
            raise self._lost(error) from None

    async def _exchange(self, path: str, request: Json, assembly: Assembly) -> Received:
        started = _now()
        deadline = started + self.limits.whole
        async with asyncio.timeout_at(deadline):
            response = await self._response_to(path, request)
        if not is_stream(response):
            return self._received(response, response.text, _now() - started)
        try:
            finished_at = await _read_stream(response, assembly, deadline)
            received = self._received(response, assembly.text(), finished_at - started)
        except (ValueError, RecursionError):
            raise TransientError(f"{self.address} sent a stream that is not JSON") from None
        finally:
            await response.aclose()
        return received._replace(doubt=_doubt_about(assembly))

    async def _response_to(self, path: str, request: Json) -> httpx2.Response:
        """Return the response, which has been read and closed unless it is a stream."""
        try:
            response = await self.client.post(path, cast_to=httpx2.Response, body=request, stream=True)
        except openai.APIStatusError as error:
            return error.response
        assert isinstance(response, httpx2.Response)
        if not is_stream(response):
            async with aclosing(response):
                await response.aread()
        return response

    def _received(self, response: httpx2.Response, text: str, seconds: float) -> Received:
        try:
            body = self.redactor.in_json(json_value(text))
        except (ValueError, RecursionError):
            body = self.redactor.in_reply(text)
        return Received(response.status_code, body, _wait_in(response.headers), seconds)

    def _lost(self, cause: BaseException | None) -> SkyfactsError:
        if isinstance(cause, httpx2.ReadTimeout | httpx2.WriteTimeout):
            return TimedOutError(self.limits.too_silent(self.address))
        if isinstance(cause, httpx2.ConnectError | httpx2.ConnectTimeout) and not self.has_answered:
            return SkyfactsError(
                f"cannot connect to {self.address}. Is the server running, and --base-url right?"
            )
        return TransientError(f"no whole answer from {self.address} ({type(cause).__name__})")
