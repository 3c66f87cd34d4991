"""A limit on the size of a response, held while it arrives."""

from collections.abc import AsyncIterator
from contextlib import aclosing

import httpx2

from skyfacts.base.user_files import MEGABYTE

# Room for the longest reply that is scored, even with every character escaped.
MOST_RESPONSE_BYTES = 20 * MEGABYTE


class TooLargeError(Exception):
    """The rest of the response was not read."""


class _LimitedBody(httpx2.AsyncByteStream):
    """Unpacked as it is counted, since a small compressed body can hold a huge one."""

    def __init__(self, response: httpx2.Response) -> None:
        self._packed = httpx2.Response(
            response.status_code, headers=response.headers, stream=response.stream, request=response.request
        )

    async def __aiter__(self) -> AsyncIterator[bytes]:
        size = 0
        async with aclosing(self._packed.aiter_bytes()) as pieces:
            async for piece in pieces:
                size += len(piece)
                if size > MOST_RESPONSE_BYTES:
                    raise TooLargeError
                yield piece

    async def aclose(self) -> None:
        await self._packed.aclose()


async def limit_size(response: httpx2.Response) -> None:
    """A hook for the HTTP client, because the SDK reads errors and redirects whole before we see them."""
    response.stream = _LimitedBody(response)
    response.headers.pop("content-encoding", None)
