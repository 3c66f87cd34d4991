"""A model behind an API as a contestant, with any tools that it calls run for it."""

from functools import cache

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.files import Json, json_value
from skyfacts.formats.runs import MOST_TOOL_CALLS, Ending, Interface, RunLine, RunRecord, ToolUse
from skyfacts.formats.sets import Item
from skyfacts.replies.export import openai_request, opening_messages
from skyfacts.replies.reasoning import split_reasoning
from skyfacts.replies.responses import ToolCall
from skyfacts.runs.apis import APIS, Turn
from skyfacts.runs.contestant import Contestant, Meter
from skyfacts.runs.endpoint import Endpoint, WrongApiError


@cache
def _functions() -> list[Json]:
    from skyfacts.facts.tools import TOOLS  # loads the engine, which a run without tools never needs

    return [
        {"name": t.name, "description": t.description, "parameters": t.input_schema} for t in TOOLS.values()
    ]


def _run_tool(call: ToolCall, calls_so_far: int) -> Json:
    """Return a call's result. A bad call is the model's mistake, so it is told, and may try again."""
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


def _reasoning_of(turn: Turn) -> str:
    within_the_text, _ = split_reasoning(turn.said.text or "")
    return "\n".join(filter(None, [turn.said.reasoning, within_the_text]))


def _line(item: Item, turns: list[Turn], calls: list[ToolUse], meter: Meter) -> RunLine:
    said = turns[-1].said
    _, reply = split_reasoning(said.text or "")
    # Some servers give the finish reason "stop" with a call.
    is_waiting = bool(turns[-1].calls) and said.ending is Ending.COMPLETE
    return RunLine(
        id=item.id,
        reply=reply,
        finish_reason="tool_calls" if is_waiting else said.reason,
        served_by=turns[-1].served_by,
        usage=meter.usage,
        seconds=round(sum(turn.seconds for turn in turns), 3),
        cut_off=is_waiting or said.ending is Ending.CUT_OFF,
        refused=said.ending is Ending.REFUSED,
        refusal=said.refusal,
        reasoning="\n".join(filter(None, map(_reasoning_of, turns))),
        tool_calls=calls,
    )


class Model(Contestant):
    """A model on a server.

    If it `may_switch`, it changes the run's interface when the server says to use the Responses API.
    """

    def __init__(self, endpoint: Endpoint, run: RunRecord, *, may_switch: bool) -> None:
        self._endpoint = endpoint
        self._run = run
        self._may_switch = may_switch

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

    def _settings(self, api: Interface) -> Json:
        """Return the run's settings, with our tools after any of the provider's that they name."""
        settings = self._run.settings
        if not self._run.tools:
            return settings
        return settings | {"tools": [*settings.get("tools", []), *map(APIS[api].offer, _functions())]}

    async def _converse(self, api: Interface, item: Item, meter: Meter) -> RunLine:
        messages = opening_messages(item.prompt, self._run.system)
        settings = self._settings(api)
        turns: list[Turn] = []
        calls: list[ToolUse] = []
        calls_run_by_us = 0
        while True:
            is_last = calls_run_by_us >= MOST_TOOL_CALLS
            if is_last:
                settings = settings | {"tool_choice": "none"}
            request = openai_request(api, self._run.model, messages, settings)
            turn = await self._endpoint.ask(api, request, meter)
            turns.append(turn)
            calls += turn.provider_calls
            if is_last or turn.said.ending is Ending.REFUSED or not (self._run.tools and turn.calls):
                return _line(item, turns, calls, meter)
            messages += turn.messages
            for call in turn.calls:
                result = _run_tool(call, calls_run_by_us)
                calls_run_by_us += 1
                calls.append(ToolUse(name=call.name, arguments=call.arguments, result=result))
                messages.append(APIS[api].result(call, result))
