"""A model behind an API as a contestant, with any tools that it calls run for it."""

import re
from functools import cache

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.files import Json, json_value
from skyfacts.formats.runs import MOST_TOOL_CALLS, Ending, Interface, RunLine, RunRecord, ToolUse
from skyfacts.formats.sets import Item
from skyfacts.replies.export import openai_request, opening_messages
from skyfacts.replies.responses import ToolCall
from skyfacts.runs.apis import TURNS, Turn
from skyfacts.runs.contestant import Contestant, Meter
from skyfacts.runs.endpoint import Endpoint, WrongApiError

_THINKING = re.compile(r"(.*</think>)?(.*?)(<think>.*)?", re.DOTALL | re.IGNORECASE | re.ASCII)


@cache
def _functions() -> list[Json]:
    from skyfacts.facts.tools import TOOLS  # loads the engine, which a run without tools never needs

    return [
        {"name": t.name, "description": t.description, "parameters": t.input_schema} for t in TOOLS.values()
    ]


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
    """Split it into reasoning and reply, just as the scorers would: a `<think>` that never closes leaves no reply."""
    parts = _THINKING.fullmatch(content)
    return (content, "") if parts is None or parts[3] else (parts[1] or "", parts[2])


def _line(item: Item, turns: list[Turn], calls: list[ToolUse], meter: Meter) -> RunLine:
    said = turns[-1].said
    thoughts = (part for t in turns for part in (t.said.reasoning, _split_reasoning(t.said.text or "")[0]))
    # Some servers give the finish reason "stop" with a call.
    is_waiting = bool(turns[-1].calls) and said.ending is Ending.COMPLETE
    return RunLine(
        id=item.id,
        reply=_split_reasoning(said.text or "")[1],
        finish_reason="tool_calls" if is_waiting else said.reason,
        served_by=turns[-1].served_by,
        usage=meter.usage,
        seconds=round(sum(turn.seconds for turn in turns), 3),
        cut_off=is_waiting or said.ending is Ending.CUT_OFF,
        refused=said.ending is Ending.REFUSED,
        refusal=said.refusal,
        reasoning="\n".join(filter(None, thoughts)),
        tool_calls=calls,
    )


class Model(Contestant):
    """If it `may_switch`, it changes the run's interface when the server says to use the Responses API."""

    def __init__(self, endpoint: Endpoint, run: RunRecord, *, may_switch: bool) -> None:
        self._endpoint, self._run, self._may_switch = endpoint, run, may_switch

    async def answer(self, item: Item, meter: Meter) -> RunLine:
        try:
            line = await self._converse(self._run.interface, item, meter)
        except WrongApiError:
            if not (self._may_switch or self._run.interface is Interface.RESPONSES):
                raise
            self._run.interface = Interface.RESPONSES
            line = await self._converse(Interface.RESPONSES, item, meter)
        self._may_switch = False
        return line

    async def close(self) -> None:
        await self._endpoint.connection.client.close()

    async def _converse(self, api: Interface, item: Item, meter: Meter) -> RunLine:
        run, messages = self._run, opening_messages(item.prompt, self._run.system)
        offer = (
            {"tools": [*run.settings.get("tools", []), *map(TURNS[api].offer, _functions())]}
            if run.tools
            else {}
        )
        turns, calls, ours = list[Turn](), list[ToolUse](), 0
        while True:
            is_last = ours >= MOST_TOOL_CALLS
            settings = run.settings | offer | ({"tool_choice": "none"} if is_last else {})
            turn = await self._endpoint.ask(api, openai_request(api, run.model, messages, settings), meter)
            turns.append(turn)
            calls += turn.provider_calls
            if is_last or turn.said.ending is Ending.REFUSED or not (offer and turn.calls):
                return _line(item, turns, calls, meter)
            messages += turn.messages
            for call in turn.calls:
                result, ours = _run_tool(call, ours), ours + 1
                calls.append(ToolUse(name=call.name, arguments=call.arguments, result=result))
                messages.append(turn.result(call, result))
