"""Joining the events of a stream into the body that the server would otherwise have sent whole."""

import json
from abc import ABC, abstractmethod
from io import StringIO
from typing import Any

from skyfacts.base.files import Json
from skyfacts.replies.paths import reply_texts
from skyfacts.runs.size_limit import MOST_RESPONSE_BYTES, TooLargeError

# These fields come whole, and some servers repeat them in every chunk. All other text comes in pieces.
_WHOLE = {"role", "type", "id", "name", "format", "channel"}


class Assembly(ABC):
    def __init__(self) -> None:
        self._size = 0

    @abstractmethod
    def add(self, event: Json) -> None: ...

    @abstractmethod
    def body(self) -> Json:
        """Return what has come so far. It has an `error` unless the stream reached its end."""

    def text(self, error: object = None) -> str:
        body = self.body() | ({"error": error} if error else {})
        return json.dumps(body, ensure_ascii=False, default=StringIO.getvalue)

    def _count(self, text: object) -> None:
        self._size += len(text) if isinstance(text, str) else 0
        if self._size > MOST_RESPONSE_BYTES:
            raise TooLargeError


def _continued(entries: list[Any], piece: Json) -> Json | None:
    """Find the entry that a piece goes on with. Some servers give no index, or the same to every call."""
    for entry in reversed(entries):
        if isinstance(entry, dict) and entry.get("index") == piece.get("index"):
            is_new = any(
                piece.get(name) and entry.get(name) not in (None, "", piece[name]) for name in ("id", "type")
            )
            return None if is_new else entry
    return None


class ChatAssembly(Assembly):
    def __init__(self) -> None:
        super().__init__()
        self._outside: Json = {}
        self._choice: Json = {"message": {"role": "assistant"}}

    def add(self, event: Json) -> None:
        self._outside |= {name: value for name, value in event.items() if value and name != "choices"}
        choices = event.get("choices")
        if isinstance(choices, list) and choices and isinstance(choice := choices[0], dict):
            self._choice |= {name: choice[name] for name in ("finish_reason", "error") if choice.get(name)}
            if isinstance(delta := choice.get("delta") or choice.get("message"), dict):
                if isinstance(delta.get("content"), list):
                    parts = (part for part in delta["content"] if isinstance(part, dict))
                    delta["content"] = "".join(reply_texts(parts))
                self._merge(self._choice["message"], delta)

    def _merge(self, held: Json, delta: Json) -> None:
        for name, piece in delta.items():
            if isinstance(piece, str) and name not in _WHOLE:
                self._count(piece)
                self._part(held, name, StringIO).write(piece)
            elif isinstance(piece, dict):
                self._merge(self._part(held, name, dict), piece)
            elif isinstance(piece, list):
                self._extend(self._part(held, name, list), piece)
            elif piece not in (None, ""):
                held[name] = piece

    @staticmethod
    def _part(held: Json, name: str, kind: type) -> Any:
        if not isinstance(held.get(name), kind):
            held[name] = kind()
        return held[name]

    def _extend(self, entries: list[Any], pieces: list[Any]) -> None:
        for piece in pieces:
            if not isinstance(piece, dict):
                entries.append(piece)
                continue
            if (entry := _continued(entries, piece)) is None:
                entries.append(entry := {})
            self._merge(entry, piece)

    def body(self) -> Json:
        body = self._outside | {"choices": [self._choice]}
        # However whole it looks, a stream with no finish reason was broken.
        return body if "finish_reason" in self._choice else {"error": "the stream ended early"} | body


class ResponseAssembly(Assembly):
    """The last event holds the whole response, so the pieces before it are only counted."""

    def __init__(self) -> None:
        super().__init__()
        self._items: list[Any] = []
        self._response: Json = {"error": "the stream ended early"}

    def add(self, event: Json) -> None:
        kind = event.get("type")
        self._count(event.get("delta"))
        if kind == "response.output_item.done":
            self._items.append(event.get("item"))
        elif kind == "error":
            self._response |= {"error": event}
        elif kind in ("response.completed", "response.incomplete", "response.failed"):
            self._response = event["response"] if isinstance(event.get("response"), dict) else self._response

    def body(self) -> Json:
        return self._response | {"output": self._response.get("output") or self._items}
