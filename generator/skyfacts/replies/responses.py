"""What a provider's response says, whether it came straight from the server or in a batch's results."""

from typing import Annotated, Any, NamedTuple, Self

from pydantic import model_validator

from skyfacts.base.files import Json
from skyfacts.formats.runs import Usage
from skyfacts.formats.scores import Ending
from skyfacts.formats.shape import Shape, at
from skyfacts.replies.endings import is_breakdown, is_length_limit, is_refusal
from skyfacts.replies.found import Reply


class Said(NamedTuple):
    text: str | None
    ending: Ending
    refusal: str = ""
    usage: Usage | None = None

    def as_reply(self, item_id: object, where: str) -> Reply:
        return Reply(str(item_id), self.text, where, self.ending, refusal=self.refusal, usage=self.usage)


FAILED = Said(None, Ending.ERRORED)
REFUSED = Said("", Ending.REFUSED)
_CHOICE = ("choices", 0)
_MESSAGE = (*_CHOICE, "message")


class _Part(Shape):
    type: str = ""
    text: str | None = None
    # OpenAI puts the words here, and Inspect a flag.
    refusal: str | bool | None = None


Content = str | list[_Part] | None


def text_of(content: Content) -> str:
    """Of a list of parts, reasoning is not reply."""
    if isinstance(content, list):
        return "".join(part.text or "" for part in content if part.type in ("text", "output_text"))
    return content or ""


def refusals_in(content: Content) -> list[str]:
    parts = content if isinstance(content, list) else []
    return [part.refusal if isinstance(part.refusal, str) else "" for part in parts if part.refusal]


def said_by(text: str, reason: str | None, refusals: list[str], usage: Usage | None) -> Said:
    """A refusal may name a sign, and a filter may leave half an answer, so neither is given to the scorer."""
    if refusals or is_refusal(reason):
        return REFUSED._replace(refusal="\n".join(filter(None, [text, *refusals])), usage=usage)
    return Said(text, Ending.CUT_OFF if is_length_limit(reason) else Ending.COMPLETE, usage=usage)


def usage_in(counts: Any, inputs: tuple[str, ...], output: str) -> Usage | None:
    """Cached input is counted apart by some, and reasoning only in `total_tokens` by others."""
    if not isinstance(counts, dict):
        return None
    known = {name: count for name, count in counts.items() if type(count) is int}
    prompt = sum(known.get(name, 0) for name in inputs)
    beyond_prompt = known.get("total_tokens", 0) - prompt if prompt else 0
    return Usage.stated(prompt, max(known.get(output, 0), beyond_prompt))


class Complaint(NamedTuple):
    """An error, wherever in a response the provider puts it. `wait` is in seconds, if it asks for one."""

    message: str
    code: str
    wait: str

    @classmethod
    def of(cls, body: Any) -> "Complaint":
        layers = [body]
        while inner := _inner_error(layers[-1]):
            layers.append(inner)
        errors = [layer for layer in reversed(layers) if isinstance(layer, dict)]
        return cls(
            " ".join(str(layers[-1] or "no explanation").split()),
            next((str(error["code"]) for error in errors if error.get("code")), ""),
            next(filter(None, map(_retry_delay, errors)), ""),
        )

    @property
    def is_refusal(self) -> bool:
        """Azure answers a prompt that its filter stops with an error."""
        return is_refusal(self.code)

    @property
    def is_about_payment(self) -> bool:
        return self.code in ("402", "insufficient_quota")


def _inner_error(body: Any) -> Any:
    if isinstance(body, list):
        return body[0] if body else None
    if not isinstance(body, dict):
        return None
    choices = body["choices"] if isinstance(body.get("choices"), list) else []
    in_choice = next((choice.get("error") for choice in choices if isinstance(choice, dict)), None)
    return body.get("error") or in_choice or body.get("message") or body.get("detail") or body.get("msg")


def _retry_delay(error: Json) -> str:
    details = error["details"] if isinstance(error.get("details"), list) else []
    delays = (each["retryDelay"] for each in details if isinstance(each, dict) and "retryDelay" in each)
    return str(next(delays, "")).removesuffix("s")


class ToolCall(Shape):
    id: Any = None
    name: Annotated[Any, at("function", "name")] = None
    arguments: Annotated[Any, at("function", "arguments")] = None


class ChatCompletion(Shape):
    """`message` is as it came, since a server wants it back whole in the next turn."""

    choice: Annotated[Json, at(*_CHOICE)]
    message: Annotated[Json | None, at(*_MESSAGE)] = None
    content: Annotated[Content, at(*_MESSAGE, "content")] = None
    refusal: Annotated[str | None, at(*_MESSAGE, "refusal")] = None
    tool_calls: Annotated[list[ToolCall] | None, at(*_MESSAGE, "tool_calls")] = None
    finish_reason: Annotated[str | None, at(*_CHOICE, "finish_reason")] = None
    usage: Any = None
    model: Any = None
    error: Any = None

    @model_validator(mode="after")
    def _is_a_chat(self) -> Self:
        if self.message is None and "text" in self.choice:
            raise ValueError("this is a text completion, with no message")
        return self

    @classmethod
    def filtered(cls, complaint: Complaint) -> Self:
        """What a server that reports its filter as an error would otherwise have sent."""
        choice = {"finish_reason": complaint.code, "message": {"refusal": complaint.message}}
        return cls.model_validate({"choices": [choice]})

    def _broke_off(self, said: Said) -> bool:
        if self.error or self.choice.get("error") or is_breakdown(self.finish_reason):
            return True
        is_blank = not ((said.text or "").strip() or self.tool_calls)
        return (
            said.ending is Ending.COMPLETE and is_blank and (self.message is None or not self.finish_reason)
        )

    def said(self) -> Said:
        """Errored where the server gave up, so that asking again may help."""
        refusals = [self.refusal] if self.refusal else refusals_in(self.content)
        usage = usage_in(self.usage, ("prompt_tokens",), "completion_tokens")
        said = said_by(text_of(self.content), self.finish_reason, refusals, usage)
        if self._broke_off(said):
            return FAILED._replace(usage=usage)
        wants_a_tool = said.ending is Ending.COMPLETE and self.finish_reason == "tool_calls"
        return said._replace(ending=Ending.CUT_OFF) if wants_a_tool else said


class _OutputItem(Shape):
    type: str
    content: Content = None


class OpenAiResponse(Shape):
    """From the Responses API."""

    status: str | None = None
    why_incomplete: Annotated[str | None, at("incomplete_details", "reason")] = None
    output: list[_OutputItem]
    usage: Any = None

    def said(self) -> Said:
        contents = [item.content for item in self.output if item.type == "message"]
        return said_by(
            "\n".join(map(text_of, contents)),
            self.why_incomplete if is_refusal(self.why_incomplete) else self.status,
            [refusal for content in contents for refusal in refusals_in(content)],
            usage_in(self.usage, ("input_tokens",), "output_tokens"),
        )


class AnthropicMessage(Shape):
    content: Content
    stop_reason: str | None = None
    usage: Any = None

    def said(self) -> Said:
        inputs = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")
        usage = usage_in(self.usage, inputs, "output_tokens")
        return said_by(text_of(self.content), self.stop_reason, [], usage)
