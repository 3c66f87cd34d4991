"""Joining the events of a stream into the body that the server would otherwise have sent whole."""

import json
from abc import ABC, abstractmethod
from collections import Counter
from typing import Any

from skyfacts.base.files import Json, json_value
from skyfacts.replies.complaints import Complaint
from skyfacts.replies.paths import reply_texts
from skyfacts.runs.pieces import Pieces, without_spaces
from skyfacts.runs.size_limit import Allowance

# These fields come whole, and some servers repeat them in every chunk. All other text comes in pieces.
_WHOLE = {"role", "type", "id", "name", "format", "channel"}
# The fields of a chat's delta that hold what the model wrote.
_WRITTEN = {"content", "reasoning", "reasoning_content", "arguments"}
# The fields in which the deltas and a whole message must agree.
_COMPARED = ("content", "reasoning", "reasoning_content", "tool_calls")
# What each thing that is kept counts for beyond its JSON, so that endless empty ones soon reach the limit too.
_OVERHEAD_BYTES = 100
# How long to wait for the rest of a stream that has finished but stays open.
_SECONDS_FOR_TOKEN_COUNTS = 10.0
_SECONDS_FOR_THE_END = 2.0
_ENDED_EARLY = "the stream ended early"


class Assembly(ABC):
    """Collects one stream. `add` raises `TooLargeError` once too much of it has been kept."""

    def __init__(self) -> None:
        self._allowance = Allowance()
        self._written: list[Pieces] = []

    @abstractmethod
    def add(self, event: Json) -> None: ...

    @abstractmethod
    def body(self) -> Json:
        """Return what has come so far. It has an `error` unless the stream reached its end."""

    @abstractmethod
    def token_counts(self) -> object: ...

    @abstractmethod
    def patience(self) -> float | None:
        """Return how many seconds further events are worth waiting for, or None if the reply is unfinished."""

    @abstractmethod
    def contradicts_itself(self) -> bool:
        """Say whether the stream told the same thing twice, and differently."""

    def looks_cumulative(self) -> bool:
        return any(pieces.looks_cumulative for pieces in self._written)

    def text(self) -> str:
        return json.dumps(self.body(), ensure_ascii=False, default=Pieces.text)

    def _count(self, kept: object) -> None:
        self._allowance.spend(len(json.dumps(kept, ensure_ascii=False)) + _OVERHEAD_BYTES)


def _objects_in(value: object) -> list[Json]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def _text_in(value: object) -> str:
    """Return the text of a field, whether it came whole, in pieces or as a list of parts."""
    if isinstance(value, Pieces):
        return value.text()
    return value if isinstance(value, str) else "".join(reply_texts(_objects_in(value)))


def _function_of(call: Json) -> Json:
    return call["function"] if isinstance(call.get("function"), dict) else {}


def _is_whole_json(text: str) -> bool:
    try:
        json_value(text)
    except ValueError:
        return False
    return True


def _begins_another(piece: Json, entry: Json) -> bool:
    """Say whether a piece begins a new entry of a list, though it has the index of an earlier one.

    Some servers give no index, or the same to every tool call, and some of those give no id either.
    """
    if any(piece.get(name) and entry.get(name) not in (None, piece[name]) for name in ("id", "type")):
        return True
    if entry.get("id"):
        return False
    function = _function_of(entry)
    name = _function_of(piece).get("name")
    if not (name and function.get("name")):
        return False
    # Some servers repeat the name with each piece of the arguments.
    return name != function["name"] or _is_whole_json(_text_in(function.get("arguments")))


def _telling(message: Json, name: str) -> str:
    """Return what a message says in one field, in a form that can be compared."""
    if name != "tool_calls":
        return without_spaces(_text_in(message.get(name)))
    calls = _objects_in(message.get(name))
    return without_spaces("".join(_text_in(_function_of(call).get("arguments")) for call in calls))


class _Entries(list[Any]):
    """A list that comes in pieces, such as a message's tool calls."""

    def __init__(self) -> None:
        super().__init__()
        self.latest_by_index: dict[str, Json] = {}


class ChatAssembly(Assembly):
    """Joins a chat's deltas. Some gateways also send the whole `message`, beside them or in their place."""

    def __init__(self) -> None:
        super().__init__()
        self._outside: Json = {}
        self._ending: Json = {}
        self._joined: Json = {"role": "assistant"}
        self._whole: Json = {}
        self._times_sent_whole = Counter[str]()
        self._went_on_after_finishing = False

    def add(self, event: Json) -> None:
        for name, value in event.items():
            if value and name != "choices":
                self._put(self._outside, name, value)
        if choices := _objects_in(event.get("choices")):
            self._add_choice(choices[0])

    def _add_choice(self, choice: Json) -> None:
        if isinstance(delta := choice.get("delta"), dict):
            if isinstance(delta.get("content"), list):
                delta["content"] = _text_in(delta["content"])
            if "finish_reason" in self._ending and any(map(delta.get, _COMPARED)):
                self._went_on_after_finishing = True
            self._merge(self._joined, delta)
        if isinstance(message := choice.get("message"), dict):
            for name, value in message.items():
                if value:
                    self._put(self._whole, name, value)
                    self._times_sent_whole[name] += 1
        self._ending |= {name: choice[name] for name in ("finish_reason", "error") if choice.get(name)}

    def _put(self, held: Json, name: str, value: object) -> None:
        """Keep a value in place of any earlier one, which then no longer counts towards the limit."""
        if name not in held:
            self._count([name, value])
        elif held[name] != value:
            earlier = json.dumps(held[name], ensure_ascii=False, default=Pieces.text)
            self._allowance.spend(len(json.dumps(value, ensure_ascii=False)) - len(earlier))
        held[name] = value

    def _merge(self, held: Json, delta: Json) -> None:
        for name, piece in delta.items():
            if piece in (None, []):
                continue
            if isinstance(piece, str) and name not in _WHOLE:
                self._allowance.spend(len(piece))
                self._part(held, name, Pieces).add(piece)
            elif isinstance(piece, dict):
                self._merge(self._part(held, name, dict), piece)
            elif isinstance(piece, list):
                self._extend(self._part(held, name, _Entries), piece)
            elif piece != "":
                self._put(held, name, piece)

    def _part(self, held: Json, name: str, kind: type) -> Any:
        """Return the field that pieces of this kind go into, and begin it if there is none."""
        if not isinstance(held.get(name), kind):
            self._count(name)
            held[name] = kind()
            if kind is Pieces and name in _WRITTEN:
                self._written.append(held[name])
        return held[name]

    def _extend(self, entries: _Entries, pieces: list[Any]) -> None:
        for piece in pieces:
            if not isinstance(piece, dict):
                self._count(piece)
                entries.append(piece)
                continue
            index = str(piece.get("index"))
            entry = entries.latest_by_index.get(index)
            if entry is None or _begins_another(piece, entry):
                self._count(index)
                entry = {}
                entries.append(entry)
                entries.latest_by_index[index] = entry
            self._merge(entry, piece)

    def body(self) -> Json:
        message = self._whole | self._joined
        # An empty delta does not take the place of what came whole.
        message |= {name: self._whole[name] for name in _COMPARED if _telling(self._whole, name)}
        body = self._outside | {"choices": [{"message": message, **self._ending}]}
        # However whole it looks, a stream with no finish reason was broken.
        return body if "finish_reason" in self._ending else {"error": _ENDED_EARLY} | body

    def token_counts(self) -> object:
        return self._outside.get("usage")

    def patience(self) -> float | None:
        if "error" in self._outside:
            return 0
        # A server that goes on after a finish reason has not finished until it ends the stream.
        if "finish_reason" not in self._ending or self._went_on_after_finishing:
            return None
        # The token counts come in a chunk of their own, after the finish reason.
        return _SECONDS_FOR_THE_END if self.token_counts() else _SECONDS_FOR_TOKEN_COUNTS

    def contradicts_itself(self) -> bool:
        return any(map(self._is_contradicted, _COMPARED))

    def _is_contradicted(self, name: str) -> bool:
        whole = _telling(self._whole, name)
        if not whole:
            return False
        if joined := _telling(self._joined, name):
            return joined != whole
        # With no deltas to go by, several messages may each be the whole, or each a piece.
        return self._times_sent_whole[name] > 1


def _text_of_messages(items: object) -> str:
    return "".join(
        _text_in(item.get("content")) for item in _objects_in(items) if item.get("type") == "message"
    )


def _arguments_of_calls(items: object) -> str:
    calls = (item for item in _objects_in(items) if item.get("type") == "function_call")
    return "".join(_text_in(call.get("arguments")) for call in calls)


class ResponseAssembly(Assembly):
    """Collects a stream of the Responses API, which tells its output three times.

    It comes in deltas, in each item as that is closed, and in the whole response of the last event.
    """

    def __init__(self) -> None:
        super().__init__()
        self._text_deltas = Pieces()
        self._argument_deltas = Pieces()
        self._written += [self._text_deltas, self._argument_deltas]
        self._items: list[Any] = []
        self._error: Json | None = None
        self._response: Json | None = None

    def add(self, event: Json) -> None:
        kind = event.get("type")
        delta = _text_in(event.get("delta"))
        self._allowance.spend(len(delta))
        if kind == "error" or event.get("error"):
            self._error = self._error or event
        elif kind == "response.output_text.delta":
            self._text_deltas.add(delta)
        elif kind == "response.function_call_arguments.delta":
            self._argument_deltas.add(delta)
        elif kind == "response.output_item.done":
            self._count(event.get("item"))
            self._items.append(event.get("item"))
        elif kind in ("response.completed", "response.incomplete", "response.failed"):
            self._response = event["response"] if isinstance(event.get("response"), dict) else None

    def _output(self) -> object:
        """Return the last event's output, or the closed items where a gateway has left that empty."""
        return (self._response or {}).get("output") or self._items

    def body(self) -> Json:
        body = (self._response or {"error": _ENDED_EARLY}) | {"output": self._output()}
        # An error event is the nearer to the cause, unless the failed response after it names a refusal.
        if self._error and not Complaint.of(body).is_refusal:
            body["error"] = self._error
        return body

    def token_counts(self) -> object:
        return (self._response or {}).get("usage")

    def patience(self) -> float | None:
        if self._response:
            return 0
        # A failed response, with the token counts, may follow an error.
        return _SECONDS_FOR_THE_END if self._error else None

    def contradicts_itself(self) -> bool:
        told = ((self._text_deltas, _text_of_messages), (self._argument_deltas, _arguments_of_calls))
        for deltas, read in told:
            final = without_spaces(read(self._output()))
            earlier = (without_spaces(deltas.text()), without_spaces(read(self._items)))
            # A server need not send deltas or close items, but what it does send must agree.
            if any(telling and telling != final for telling in earlier):
                return True
        return False
