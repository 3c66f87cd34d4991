"""What differs between OpenAI's two APIs, once a request has been made up."""

import json
from abc import ABC, abstractmethod
from typing import ClassVar

from skyfacts.base.files import Json
from skyfacts.formats.runs import Interface, ToolUse
from skyfacts.replies.responses import ChatCompletion, OpenAiResponse, Said, ToolCall
from skyfacts.runs.streams import Assembly, ChatAssembly, ResponseAssembly


class Turn(ABC):
    """One response of a model. Making it raises `ValueError` if the body is not in the API's shape."""

    noun: ClassVar[str]
    assembly: ClassVar[type[Assembly]]
    stream_fields: ClassVar[Json]

    said: Said
    served_by: object
    # The calls that wait for our results, and those that the provider has run itself.
    calls: list[ToolCall]
    provider_calls: list[ToolUse]
    # What the server wants back in the next request, with its reasoning and signatures.
    messages: list[Json]
    # The time of the request that succeeded, and so without failed tries and the pauses after them.
    seconds = 0.0

    @abstractmethod
    def __init__(self, body: object) -> None: ...

    @staticmethod
    @abstractmethod
    def offer(function: Json) -> Json: ...

    @staticmethod
    @abstractmethod
    def result(call: ToolCall, result: Json) -> Json: ...


class ChatTurn(Turn):
    noun, assembly = "chat completion", ChatAssembly
    # A stream has token counts only if they are asked for.
    stream_fields: ClassVar[Json] = {"stream": True, "stream_options": {"include_usage": True}}

    def __init__(self, body: object) -> None:
        completion = ChatCompletion.model_validate(body)
        self.said, self.served_by = completion.said(), completion.model
        self.calls, self.provider_calls = completion.tool_calls or [], []
        message = {name: value for name, value in (completion.message or {}).items() if value is not None}
        if self.calls:
            # An index belongs to a stream, and some servers refuse it in a request.
            message["tool_calls"] = [
                {k: v for k, v in c.items() if k != "index"} for c in message["tool_calls"]
            ]
        self.messages = [message]

    @staticmethod
    def offer(function: Json) -> Json:
        return {"type": "function", "function": function}

    @staticmethod
    def result(call: ToolCall, result: Json) -> Json:
        return {"role": "tool", "tool_call_id": call.id, "content": json.dumps(result)}


class ResponseTurn(Turn):
    noun, assembly = "response", ResponseAssembly
    stream_fields: ClassVar[Json] = {"stream": True}

    def __init__(self, body: object) -> None:
        response = OpenAiResponse.model_validate(body)
        self.said, self.served_by, self.messages = response.said(), response.model, response.output
        self.calls, self.provider_calls = response.tool_calls, response.provider_calls

    @staticmethod
    def offer(function: Json) -> Json:
        # This API is strict by default, and would then make every optional argument a required one.
        return {"type": "function", **function, "strict": False}

    @staticmethod
    def result(call: ToolCall, result: Json) -> Json:
        return {"type": "function_call_output", "call_id": call.id, "output": json.dumps(result)}


TURNS: dict[Interface, type[Turn]] = {Interface.CHAT: ChatTurn, Interface.RESPONSES: ResponseTurn}
