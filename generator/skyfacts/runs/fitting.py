"""Fitting requests to a server, by giving up the fields that it refuses."""

import re

from skyfacts.base.files import Json
from skyfacts.runs.connection import Received

# OpenAI's reasoning models take only the second name, and many other servers only the first.
_LIMIT = "max_tokens"
_NEWER_LIMIT = "max_completion_tokens"
# The fields that some server refuses, in the order to give them up, and how its refusal names each.
_REFUSABLE = {
    _LIMIT: _NEWER_LIMIT,
    "include": r"\binclude\b|encrypted",
    "stream_options": r"stream_options|include_usage|\bstream(ing)?\b",
    "stream": r"\bstream(ing)?\b",
}
_REFUSES_A_FIELD = (400, 403, 405, 406, 415, 422, 501)
_STREAMED_EVENT = re.compile(r"^data: ?\{", re.MULTILINE)
STREAMING = frozenset({"stream", "stream_options"})


class Fitting:
    """What a run has learnt about the fields that its server takes."""

    def __init__(self) -> None:
        self.given_up: frozenset[str] = frozenset()
        self._takes_include = False

    @staticmethod
    def fitted(request: Json, extra_fields: Json, left_out: frozenset[str]) -> Json:
        """Return the request with those of our extra fields that are not left out."""
        sent = request | {name: value for name, value in extra_fields.items() if name not in left_out}
        if _LIMIT in left_out and _LIMIT in sent:
            sent[_NEWER_LIMIT] = sent.pop(_LIMIT)
        return sent

    def field_refused(self, request: Json, sent: Json, received: Received) -> str | None:
        """Return the field to try without, if the response may be a refusal of one."""
        suspects = {name for name in sent if name in STREAMING}
        if _LIMIT in sent and _NEWER_LIMIT not in sent:
            suspects.add(_LIMIT)
        # Only what we added to `include` is given up, and never once the server has taken it.
        if sent.get("include") != request.get("include") and not self._takes_include:
            suspects.add("include")
        if (
            received.status == 200
            and isinstance(received.body, str)
            and _STREAMED_EVENT.search(received.body)
        ):
            # This stream is labelled as something else, so it could not be read as one.
            return next((name for name in _REFUSABLE if name in suspects & STREAMING), None)
        if received.status not in _REFUSES_A_FIELD:
            return None
        for name, pattern in _REFUSABLE.items():
            if name in suspects and re.search(pattern, str(received.body), re.IGNORECASE):
                # Nothing else names the newer limit, so the other requests need not wait to see it work.
                if name == _LIMIT:
                    self.given_up |= {_LIMIT}
                return name
        # A refusal need not name its cause, and this is the field that the fewest servers know.
        return "include" if "include" in suspects else None

    def learn(self, sent: Json, refused: frozenset[str]) -> None:
        """Take note of a request that was answered once the `refused` fields were left out.

        They are given up only now, since an error that merely repeats the request also names them.
        """
        self.given_up |= refused
        if "include" in sent and "include" not in self.given_up:
            self._takes_include = True
