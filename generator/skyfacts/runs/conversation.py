"""Putting one question to a model, running any tools that it calls."""

import json
import re
from functools import cache

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.files import Json, json_value
from skyfacts.formats.runs import RunLine, RunRecord, ToolUse, Usage
from skyfacts.formats.scores import Ending
from skyfacts.formats.sets import Item
from skyfacts.replies.export import opening_messages
from skyfacts.replies.responses import ChatCompletion, Said, ToolCall
from skyfacts.runs.endpoint import Endpoint, TimedCompletion
from skyfacts.runs.folder import now

MOST_TOOL_CALLS = 12
_THINKING = re.compile(r"(.*</think>)?(.*?)(<think>.*)?", re.DOTALL | re.IGNORECASE | re.ASCII)


@cache
def _tool_offer() -> Json:
    from skyfacts.facts.tools import TOOLS  # loads the engine, which a run without tools never needs

    functions = (
        {"name": t.name, "description": t.description, "parameters": t.input_schema} for t in TOOLS.values()
    )
    return {"tools": [{"type": "function", "function": function} for function in functions]}


def _run_tool(call: ToolCall, calls_so_far: int) -> Json:
    """A bad call is the model's mistake, so it is told, and may try again."""
    from skyfacts.facts.tools import call_tool

    if calls_so_far >= MOST_TOOL_CALLS:
        return {"error": f"a question allows {MOST_TOOL_CALLS} tool calls. Answer now."}
    given = call.arguments or {}
    try:
        arguments = json_value(given) if isinstance(given, str) else given
    except (ValueError, RecursionError):
        return {"error": "the arguments are not valid JSON"}
    try:
        return call_tool(str(call.name), arguments)
    except SkyfactsError as error:
        return {"error": str(error)}


def _split_reasoning(content: str) -> tuple[str, str]:
    """Into reasoning and reply, just as the scorers would: a `<think>` that never closes leaves no reply."""
    parts = _THINKING.fullmatch(content)
    return (content, "") if parts is None or parts[3] else (parts[1] or "", parts[2])


class Conversation:
    def __init__(self, endpoint: Endpoint, run: RunRecord, item: Item) -> None:
        self._endpoint, self._run, self._item = endpoint, run, item
        self._messages = opening_messages(item.prompt, run.system)
        self._usage = Usage(prompt_tokens=0, completion_tokens=0)
        self._seconds = 0.0
        self._reasoning: list[str] = []
        self._calls: list[ToolUse] = []

    async def reply(self, sample: int) -> RunLine:
        offer = _tool_offer() if self._run.tools else {}
        while True:
            spent = len(self._calls) >= MOST_TOOL_CALLS
            request = {"model": self._run.model, "messages": self._messages, **self._run.settings, **offer}
            completion = await self._endpoint.complete(request | ({"tool_choice": "none"} if spent else {}))
            said = self._take_in(completion)
            if spent or said.ending is Ending.REFUSED or not (offer and completion.tool_calls):
                return self._line(completion, said, sample)
            self._answer_calls(completion)

    def _take_in(self, completion: TimedCompletion) -> Said:
        message, said = completion.message or {}, completion.said()
        self._seconds += completion.seconds
        if said.usage:
            self._usage.prompt_tokens += said.usage.prompt_tokens
            self._usage.completion_tokens += said.usage.completion_tokens
        inline, text = _split_reasoning(said.text or "")
        apart = message.get("reasoning_content") or message.get("reasoning")
        self._reasoning += [str(each) for each in (apart, inline) if each]
        return said._replace(text=text)

    def _answer_calls(self, completion: ChatCompletion) -> None:
        self._messages.append(
            {name: value for name, value in (completion.message or {}).items() if value is not None}
        )
        for call in completion.tool_calls or ():
            result = _run_tool(call, len(self._calls))
            self._calls.append(ToolUse(name=call.name, arguments=call.arguments, result=result))
            self._messages.append({"role": "tool", "tool_call_id": call.id, "content": json.dumps(result)})

    def _line(self, completion: ChatCompletion, said: Said, sample: int) -> RunLine:
        return RunLine(
            id=self._item.id,
            reply=said.text or "",
            sample=sample,
            finish_reason=completion.finish_reason,
            served_by=completion.model,
            usage=self._usage,
            seconds=round(self._seconds, 3),
            cut_off=said.ending is Ending.CUT_OFF,
            refused=said.ending is Ending.REFUSED,
            refusal=said.refusal,
            reasoning="\n".join(self._reasoning),
            tool_calls=self._calls,
            set=self._run.set.version,
            at=now(),
        )
