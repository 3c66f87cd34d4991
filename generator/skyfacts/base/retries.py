"""The one policy for asking a server again."""

import random
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from typing import ParamSpec, TypeVar

import tenacity

from skyfacts.base.errors import SkyfactsError

FIRST_PAUSE_SECONDS = 0.5
LONGEST_PAUSE_SECONDS = 300.0
# Most rate limits count by the minute, and four pauses that double from this one outlast that.
FIRST_PAUSE_AT_A_RATE_LIMIT = 5.0
RETRIES = 4
_NOTICEABLE_SECONDS = 5.0
_PASSING_STATUSES = (
    HTTPStatus.REQUEST_TIMEOUT,
    HTTPStatus.CONFLICT,
    HTTPStatus.TOO_EARLY,
    HTTPStatus.TOO_MANY_REQUESTS,
)
P = ParamSpec("P")
T = TypeVar("T")


class TransientError(SkyfactsError):
    """A fault that may pass. `wait` is as in a Retry-After header: seconds, a date, or nothing."""

    def __init__(self, message: str, wait: str = "", *, is_rate_limit: bool = False) -> None:
        super().__init__(message)
        self.first_pause = FIRST_PAUSE_AT_A_RATE_LIMIT if is_rate_limit and not wait else FIRST_PAUSE_SECONDS
        self.seconds = 0.0
        with suppress(ValueError):
            self.seconds = float(wait)
        with suppress(ValueError, TypeError):
            self.seconds = (parsedate_to_datetime(wait) - datetime.now(UTC)).total_seconds()


class TimedOutError(TransientError):
    """A request that took too long. It is tried only once more, since each try is slow and may be billed."""


def is_transient(status: int) -> bool:
    return status in _PASSING_STATUSES or status >= HTTPStatus.INTERNAL_SERVER_ERROR


def retrying(request: Callable[P, T], retries: int, tell: Callable[[str], object]) -> Callable[P, T]:
    """`request`, plain or async, tried again after a `TransientError` with growing pauses."""
    timeouts = Counter[tenacity.RetryCallState]()

    def pause(state: tenacity.RetryCallState) -> float:
        error = state.outcome and state.outcome.exception()
        assert isinstance(error, TransientError)
        if isinstance(error, TimedOutError):
            timeouts[state] += 1
        if state.attempt_number > retries or timeouts[state] > 1:
            raise error
        if error.seconds > LONGEST_PAUSE_SECONDS:
            raise SkyfactsError(f"{error}. It asks for a wait of {error.seconds:.0f} s.")
        jitter = random.uniform(1, 1.5)  # so that requests which failed together do not return together
        growing = tenacity.wait_exponential(error.first_pause * jitter, LONGEST_PAUSE_SECONDS)
        seconds = max(growing(state), error.seconds)
        if seconds >= _NOTICEABLE_SECONDS:
            tell(f"waiting {seconds:.0f} s to try again: {error}")
        return seconds

    return tenacity.retry(retry=tenacity.retry_if_exception_type(TransientError), wait=pause)(request)
