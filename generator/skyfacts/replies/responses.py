"""What a provider's response says, whether it came straight from the server or in a batch's results."""

from typing import Annotated, Any, NamedTuple

from skyfacts.base.files import Json
from skyfacts.formats.shape import Shape, at
from skyfacts.replies.endings import is_length_limit
from skyfacts.replies.matching import Ending


class Said(NamedTuple):
    text: str | None
    ending: Ending

    @classmethod
    def of(cls, text: str, *, cut_off: bool) -> "Said":
        return cls(text, Ending.CUT_OFF if cut_off else Ending.COMPLETE)


FAILED = Said(None, Ending.ERRORED)
_MESSAGE = ("choices", 0, "message")


class _Part(Shape):
    type: str = ""
    text: str | None = None


Content = str | list[_Part] | None


def text_of(content: Content) -> str:
    """Of a list of parts, reasoning is not reply."""
    if isinstance(content, list):
        return "".join(part.text or "" for part in content if part.type in ("text", "output_text"))
    return content or ""


class ToolCall(Shape):
    id: Any = None
    name: Annotated[Any, at("function", "name")] = None
    arguments: Annotated[Any, at("function", "arguments")] = None


class ChatCompletion(Shape):
    """`message` is as it came, since a server wants it back whole in the next turn."""

    message: Annotated[Json, at(*_MESSAGE)]
    content: Annotated[Content, at(*_MESSAGE, "content")] = None
    refusal: Annotated[str | None, at(*_MESSAGE, "refusal")] = None
    tool_calls: Annotated[list[ToolCall] | None, at(*_MESSAGE, "tool_calls")] = None
    finish_reason: Annotated[str | None, at("choices", 0, "finish_reason")] = None
    prompt_tokens: Annotated[int | None, at("usage", "prompt_tokens")] = None
    completion_tokens: Annotated[int | None, at("usage", "completion_tokens")] = None
    model: Any = None
    error: Any = None

    @property
    def broke_off(self) -> bool:
        """The server gave up, so asking again may help."""
        return bool(self.error) or self.finish_reason in ("error", "abort")

    def said(self) -> Said:
        text, finish = text_of(self.content or self.refusal), self.finish_reason
        if self.broke_off or (finish == "content_filter" and not text):
            return FAILED
        return Said.of(text, cut_off=is_length_limit(finish) or finish == "tool_calls")


class _OutputItem(Shape):
    type: str
    content: Content = None


class OpenAiResponse(Shape):
    """From the Responses API."""

    status: str | None = None
    output: list[_OutputItem]

    def said(self) -> Said:
        texts = (text_of(item.content) for item in self.output if item.type == "message")
        return Said.of("\n".join(texts), cut_off=self.status == "incomplete")


class AnthropicMessage(Shape):
    content: Content
    stop_reason: str | None = None

    def said(self) -> Said:
        return Said.of(text_of(self.content), cut_off=is_length_limit(self.stop_reason))
