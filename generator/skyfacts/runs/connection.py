"""One request to an OpenAI-compatible server, streamed or not, within limits of time and size."""

import asyncio
import json
import os
from collections.abc import Mapping
from contextlib import suppress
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


class Received(NamedTuple):
    """`body` is parsed where it is JSON. `wait` is what the headers ask for, as in Retry-After."""

    status: int
    body: Any
    wait: str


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
    """UTF-8 cannot hold half of a surrogate pair, which an argument or the server's own last turn can."""
    return dict(json.loads(well_formed(json.dumps(request, ensure_ascii=False))))


def _wait_in(headers: httpx2.Headers) -> str:
    with suppress(KeyError, ValueError):
        return str(float(headers["retry-after-ms"]) / 1000)
    return str(headers.get("retry-after", ""))


class Connection:
    """`header_variables` names, for each further header, the environment variable that holds its value."""

    def __init__(
        self, url: str, key_variable: str, header_variables: Mapping[str, str], limits: Limits
    ) -> None:
        self.address, self.limits, self.has_answered = public_address(url), limits, False
        key, headers = _secret_in(key_variable), {name: _secret_in(v) for name, v in header_variables.items()}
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
        """A stream's events go into `assembly`, which keeps its token counts if the stream then breaks."""
        try:
            async with asyncio.timeout(self.limits.whole):
                response, text = await self._exchange(path + self._query, _sendable(request), assembly)
        except TimeoutError:
            raise TimedOutError(self.limits.too_slow(self.address)) from None
        except TooLargeError:
            raise TransientError(f"{self.address} sent {OVER_THE_LIMIT}") from None
        except (openai.APIConnectionError, httpx2.RequestError) as error:
            raise self._lost(error if isinstance(error, httpx2.RequestError) else error.__cause__) from None
        body: Any = self.redactor.in_reply(text)
        with suppress(ValueError, RecursionError):
            body = json_value(body)
        return Received(response.status_code, body, _wait_in(response.headers))

    async def _exchange(self, path: str, request: Json, assembly: Assembly) -> tuple[httpx2.Response, str]:
        try:
            response = await self.client.post(path, cast_to=httpx2.Response, body=request, stream=True)
        except openai.APIStatusError as error:
            return error.response, error.response.text
        assert isinstance(response, httpx2.Response)
        try:
            if is_stream(response):
                return response, await self._joined(response, assembly)
            await response.aread()
            return response, response.text
        finally:
            await response.aclose()

    async def _joined(self, response: httpx2.Response, assembly: Assembly) -> str:
        """The SDK's own reader is not used, since it drops the token counts that come beside an error."""
        response.encoding = "utf-8"  # a stream always is, whatever its header says
        # `limit_size` already bounds each event.
        async for sent in httpx2.EventSource(response, max_event_size=None):
            if sent.data.startswith("[DONE]"):
                break
            try:
                event = sent.json() if sent.data else None
            except (ValueError, RecursionError):
                raise TransientError(f"{self.address} sent a stream that is not JSON") from None
            if isinstance(event, dict):
                assembly.add(event)
                if event.get("error"):
                    return assembly.text(event["error"])
        return assembly.text()

    def _lost(self, cause: BaseException | None) -> SkyfactsError:
        if isinstance(cause, httpx2.ReadTimeout | httpx2.WriteTimeout):
            return TimedOutError(self.limits.too_silent(self.address))
        if isinstance(cause, httpx2.ConnectError | httpx2.ConnectTimeout) and not self.has_answered:
            return SkyfactsError(
                f"cannot connect to {self.address}. Is the server running, and --base-url right?"
            )
        return TransientError(f"no whole answer from {self.address} ({type(cause).__name__})")
