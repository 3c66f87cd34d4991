"""A limit on the size of a response, held while it arrives."""

from collections.abc import AsyncIterator
from contextlib import aclosing

import httpx2

from skyfacts.base.user_files import MEGABYTE

# Room for the longest reply that is scored, even with every character escaped.
MOST_RESPONSE_BYTES = 20 * MEGABYTE
OVER_THE_LIMIT = f"more than the limit of {MOST_RESPONSE_BYTES // MEGABYTE} MB"


class TooLargeError(Exception):
    """The rest of the response was not read."""


def is_stream(response: httpx2.Response) -> bool:
    return response.is_success and "text/event-stream" in response.headers.get("content-type", "").lower()


class Allowance:
    """Holds all that is kept of a stream's events to the limit."""

    def __init__(self) -> None:
        self._spent = 0

    def spend(self, size: int) -> None:
        self._spent += size
        if self._spent > MOST_RESPONSE_BYTES:
            raise TooLargeError


class _LimitedBody(httpx2.AsyncByteStream):
    """A response's body that raises `TooLargeError` once too much of it has come.

    It is unpacked as it is counted, since a small compressed body can hold a huge one.
    In a stream the limit holds for each event, since each token comes in a frame many times its size.
    """

    def __init__(self, response: httpx2.Response) -> None:
        self._is_stream = is_stream(response)
        self._packed = httpx2.Response(
            response.status_code, headers=response.headers, stream=response.stream, request=response.request
        )

    async def __aiter__(self) -> AsyncIterator[bytes]:
        size = 0
        async with aclosing(self._packed.aiter_bytes()) as pieces:
            async for piece in pieces:
                ends_an_event = self._is_stream and (b"\n\n" in piece or b"\n\r\n" in piece)
                if ends_an_event:
                    size = 0
                size += len(piece)
                if size > MOST_RESPONSE_BYTES:
                    raise TooLargeError
                yield piece

    async def aclose(self) -> None:
        await self._packed.aclose()


async def limit_size(response: httpx2.Response) -> None:
    """Put the limit on a response's body.

    This is a hook for the HTTP client, because the SDK reads errors and redirects whole before we see them.
    """
    response.stream = _LimitedBody(response)
    response.headers.pop("content-encoding", None)
