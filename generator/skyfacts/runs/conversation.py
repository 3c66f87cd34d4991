"""Putting one question to a model, running any tools that it calls."""

import json
import re
from collections import Counter
from typing import Any, NamedTuple

from skyfacts.errors import SkyfactsError
from skyfacts.files import Json
from skyfacts.runs.endpoint import Endpoint, QuestionError

MOST_TOOL_CALLS = 12
_THINKING = re.compile(r"(.*</think>)?(.*?)(<think>.*)?", re.DOTALL | re.IGNORECASE | re.ASCII)


class Model(NamedTuple):
    """`settings` holds only what the user gave: some servers reject anything else."""

    name: str
    settings: Json
    tools: bool


def _tool_offer() -> Json:
    from skyfacts.facts.tools import TOOLS  # loads the engine, which a run without tools never needs

    functions = (
        {"name": t.name, "description": t.description, "parameters": t.input_schema} for t in TOOLS.values()
    )
    return {"tools": [{"type": "function", "function": function} for function in functions]}


def _run_tool(function: Json, calls_so_far: int) -> Json:
    """A bad call is the model's mistake, so it is told, and may try again."""
    from skyfacts.facts.tools import call_tool

    if calls_so_far >= MOST_TOOL_CALLS:
        return {"error": f"a question allows {MOST_TOOL_CALLS} tool calls. Answer now."}
    arguments = function.get("arguments") or {}
    try:
        return call_tool(
            str(function.get("name")), json.loads(arguments) if isinstance(arguments, str) else arguments
        )
    except SkyfactsError as error:
        return {"error": str(error)}
    except (ValueError, RecursionError):
        return {"error": "the arguments are not valid JSON"}


def _text(content: Any) -> str:
    if isinstance(content, list):
        return "".join(part["text"] for part in content if part.get("type") == "text")
    if not isinstance(content, str | None):
        raise TypeError("the content is not text")
    return content or ""


def _split_reasoning(content: str) -> tuple[str, str]:
    """Into reasoning and reply, just as the scorers would: a `<think>` that never closes leaves no reply."""
    parts = _THINKING.fullmatch(content)
    return (content, "") if parts is None or parts[3] else (parts[1] or "", parts[2])


class _Conversation:
    def __init__(self, endpoint: Endpoint, model: Model, prompt: str) -> None:
        self._endpoint, self._model = endpoint, model
        self._messages: list[Json] = [{"role": "user", "content": prompt}]
        self._usage: Counter[str] = Counter(prompt_tokens=0, completion_tokens=0)
        self._reasoning: list[str] = []
        self._calls: list[Json] = []

    async def reply(self) -> Json:
        offer = _tool_offer() if self._model.tools else {}
        while True:
            spent = len(self._calls) >= MOST_TOOL_CALLS
            request = {"model": self._model.name, "messages": self._messages, **self._model.settings, **offer}
            completion = await self._endpoint.complete(request | ({"tool_choice": "none"} if spent else {}))
            message, text = self._take_in(completion)
            if spent or not (offer and message.get("tool_calls")):
                return self._row(completion, text)
            self._answer_calls(message)

    def _take_in(self, completion: Json) -> tuple[Json, str]:
        message, usage = completion["choices"][0]["message"], completion.get("usage") or {}
        self._usage.update({name: usage[name] for name in self._usage if isinstance(usage.get(name), int)})
        inline, text = _split_reasoning(_text(message.get("content") or message.get("refusal")))
        apart = message.get("reasoning_content") or message.get("reasoning")
        self._reasoning += [str(each) for each in (apart, inline) if each]
        return message, text

    def _answer_calls(self, message: Json) -> None:
        self._messages.append({name: value for name, value in message.items() if value is not None})
        for call in message["tool_calls"]:
            function = call["function"]
            result = _run_tool(function, len(self._calls))
            self._calls.append(
                {"name": function.get("name"), "arguments": function.get("arguments"), "result": result}
            )
            self._messages.append(
                {"role": "tool", "tool_call_id": call.get("id"), "content": json.dumps(result)}
            )

    def _row(self, completion: Json, text: str) -> Json:
        finish = completion["choices"][0].get("finish_reason")
        if finish == "content_filter" and not text:
            raise QuestionError(f"{self._endpoint.address} withheld the reply by its content filter")
        optional = {
            "cut_off": finish in ("length", "tool_calls"),
            "reasoning": "\n".join(self._reasoning),
            "tool_calls": self._calls,
        }
        row = {
            "reply": text,
            "finish_reason": finish,
            "served_by": completion.get("model"),
            "usage": dict(self._usage),
        }
        return row | {name: value for name, value in optional.items() if value}


async def ask(endpoint: Endpoint, model: Model, prompt: str) -> Json:
    """The fields of a line of `replies.jsonl`."""
    try:
        return await _Conversation(endpoint, model, prompt).reply()
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise QuestionError(f"{endpoint.address} sent a malformed completion ({error})") from error
