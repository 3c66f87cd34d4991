"""What differs between OpenAI's two APIs, once a request has been made up."""

import json
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import ClassVar

from skyfacts.base.files import Json
from skyfacts.formats.runs import Ending, Interface, ToolUse
from skyfacts.replies.responses import ChatCompletion, OpenAiResponse, Said, ToolCall
from skyfacts.runs.streams import Assembly, ChatAssembly, ResponseAssembly


@dataclass
class Turn:
    """One response of a model."""

    said: Said
    served_by: object = None
    # The calls that wait for our results, and those that the provider has run itself.
    calls: list[ToolCall] = field(default_factory=list)
    provider_calls: list[ToolUse] = field(default_factory=list)
    # What the server wants back in the next request, with its reasoning and signatures.
    messages: list[Json] = field(default_factory=list)
    # The time of the request that succeeded, and so without failed tries and the pauses after them.
    seconds: float = 0.0


class Api(ABC):
    # What a message calls one of its responses.
    noun: ClassVar[str]
    assembly: ClassVar[type[Assembly]]

    @abstractmethod
    def extra_fields(self, request: Json) -> Json:
        """Return the fields that we add to a request, each of which a server may refuse."""

    @abstractmethod
    def turn_in(self, body: object, request: Json) -> Turn:
        """Read the response to a request. It raises `ValueError` if the body is not in the API's shape."""

    @abstractmethod
    def offer(self, function: Json) -> Json:
        """Return the entry of `tools` that offers a function."""

    @abstractmethod
    def result(self, call: ToolCall, result: Json) -> Json:
        """Return the message that gives the model the result of its call."""


def _cut_off_at(limit: object, said: Said) -> Said:
    """Return the reply as cut off if it used all the tokens that its request allowed."""
    if said.ending is not Ending.COMPLETE or said.usage is None or not isinstance(limit, int):
        return said
    # To some servers a limit of 0 or -1 means none.
    is_used_up = 0 < limit <= said.usage.completion_tokens
    return said._replace(ending=Ending.CUT_OFF) if is_used_up else said


class _Chat(Api):
    noun = "chat completion"
    assembly = ChatAssembly

    def extra_fields(self, request: Json) -> Json:
        # A stream has token counts only if they are asked for.
        return {"stream": True, "stream_options": {"include_usage": True}}

    def turn_in(self, body: object, request: Json) -> Turn:
        completion = ChatCompletion.model_validate(body)
        said = completion.said()
        # A finish reason is believed, since some providers count reasoning that their limit does not.
        if not completion.finish_reason:
            said = _cut_off_at(request.get("max_completion_tokens", request.get("max_tokens")), said)
        message = {name: value for name, value in (completion.message or {}).items() if value is not None}
        if completion.tool_calls:
            # An index belongs to a stream, and some servers refuse it in a request.
            message["tool_calls"] = [
                {name: value for name, value in call.items() if name != "index"}
                for call in message["tool_calls"]
            ]
        return Turn(said, completion.model, calls=completion.tool_calls or [], messages=[message])

    def offer(self, function: Json) -> Json:
        return {"type": "function", "function": function}

    def result(self, call: ToolCall, result: Json) -> Json:
        return {"role": "tool", "tool_call_id": call.id, "content": json.dumps(result)}


class _Responses(Api):
    noun = "response"
    assembly = ResponseAssembly

    def extra_fields(self, request: Json) -> Json:
        fields: Json = {"stream": True}
        included = request.get("include", [])
        # A server that stores nothing can go on from its reasoning only if we are given that to send back.
        sealed_reasoning = "reasoning.encrypted_content"
        if request.get("store") is False and isinstance(included, list) and sealed_reasoning not in included:
            fields["include"] = [*included, sealed_reasoning]
        return fields

    def turn_in(self, body: object, request: Json) -> Turn:
        response = OpenAiResponse.model_validate(body)
        # Ollama and `transformers serve` call a response completed however it ended.
        said = _cut_off_at(request.get("max_output_tokens"), response.said())
        return Turn(said, response.model, response.tool_calls, response.provider_calls, response.output)

    def offer(self, function: Json) -> Json:
        # This API is strict by default, and would then make every optional argument a required one.
        return {"type": "function", **function, "strict": False}

    def result(self, call: ToolCall, result: Json) -> Json:
        return {"type": "function_call_output", "call_id": call.id, "output": json.dumps(result)}


APIS: dict[Interface, Api] = {Interface.CHAT: _Chat(), Interface.RESPONSES: _Responses()}
