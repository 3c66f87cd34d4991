"""What a provider's response says, whether it came straight from the server or in a batch's results."""

from typing import Annotated, Any, NamedTuple, Self

from pydantic import model_validator

from skyfacts.base.files import Json
from skyfacts.formats.runs import Ending, ToolUse, Usage
from skyfacts.formats.shape import Shape, at
from skyfacts.replies.complaints import Complaint, failure_in_words
from skyfacts.replies.endings import is_breakdown, is_length_limit, is_refusal, wants_a_tool
from skyfacts.replies.found import Reply
from skyfacts.replies.paths import reply_texts
from skyfacts.replies.reasoning import stated_reasoning


class Said(NamedTuple):
    text: str | None
    ending: Ending
    refusal: str = ""
    usage: Usage | None = None
    reason: str | None = None
    reasoning: str = ""
    failure: str = ""

    def as_reply(self, item_id: object, where: str) -> Reply:
        return Reply(id=str(item_id), where=where, **self._asdict())


FAILED = Said(None, Ending.ERRORED)
REFUSED = Said("", Ending.REFUSED)
_CHOICE = ("choices", 0)
_MESSAGE = (*_CHOICE, "message")


class _Part(Shape):
    type: str = "text"
    text: str | None = None
    thought: Any = None
    # OpenAI puts the words here, and Inspect a flag.
    refusal: str | bool | None = None


Content = str | list[_Part] | None


def text_of(content: Content) -> str:
    """Return the reply in a message's content, which is text or a list of parts."""
    if isinstance(content, list):
        return "".join(reply_texts(map(dict, content)))
    return content or ""


def refusals_in(content: Content) -> list[str]:
    parts = content if isinstance(content, list) else []
    return [part.refusal if isinstance(part.refusal, str) else "" for part in parts if part.refusal]


def said_by(text: str, reason: str | None, refusals: list[str], usage: Usage | None) -> Said:
    """Decide from the finish reason and any refusals how a message ended.

    A refusal may name a sign, and a filter may leave half an answer, so neither is given to the scorer.
    """
    if refusals or is_refusal(reason):
        words = "\n".join(filter(None, [text, *refusals]))
        return REFUSED._replace(refusal=words, usage=usage, reason=reason)
    ending = Ending.CUT_OFF if is_length_limit(reason) else Ending.COMPLETE
    return Said(text, ending, usage=usage, reason=reason)


def refused_by(complaint: Complaint) -> Said:
    return REFUSED._replace(refusal=complaint.message, reason=complaint.code)


def usage_in(counts: Any, inputs: tuple[str, ...], output: str) -> Usage | None:
    """Read a provider's token counts, given its names for the input's and for the output's.

    Cached input is counted apart by some, and reasoning only in `total_tokens` by others.
    """
    if not isinstance(counts, dict):
        return None
    known = {name: count for name, count in counts.items() if type(count) is int}
    prompt = sum(known.get(name, 0) for name in inputs)
    beyond_prompt = known.get("total_tokens", 0) - prompt if prompt else 0
    details = counts.get(f"{output}_details")
    if not isinstance(details, dict):
        details = counts
    reasoning = details.get("reasoning_tokens")
    stated = known.get(output, 0)
    return Usage.stated(prompt, max(stated, beyond_prompt), reasoning or beyond_prompt - stated)


class ToolCall(Shape):
    id: Any = None
    name: Annotated[Any, at("function", "name")] = None
    arguments: Annotated[Any, at("function", "arguments")] = None


class ChatCompletion(Shape):
    """A response of the chat API. `message` is as it came, since a server wants it back whole in the next turn."""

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

    def _broke_off(self, said: Said) -> bool:
        if self.error or self.choice.get("error") or is_breakdown(self.finish_reason):
            return True
        is_blank = not ((said.text or "").strip() or self.tool_calls)
        return (
            said.ending is Ending.COMPLETE and is_blank and (self.message is None or not self.finish_reason)
        )

    def _failure(self) -> str:
        if stated := failure_in_words(self.error, self.choice.get("error")):
            return stated
        if is_breakdown(self.finish_reason):
            return f"the finish reason is {self.finish_reason}"
        return "the response has no reply"

    def said(self) -> Said:
        """Return what the model said. It is errored where the server gave up, since asking again may help."""
        refusals = [self.refusal] if self.refusal else refusals_in(self.content)
        usage = usage_in(self.usage, ("prompt_tokens",), "completion_tokens")
        said = said_by(text_of(self.content), self.finish_reason, refusals, usage)
        if self._broke_off(said):
            return FAILED._replace(usage=usage, reason=self.finish_reason, failure=self._failure())
        said = said._replace(reasoning=stated_reasoning(self.message, "content"))
        is_waiting = said.ending is Ending.COMPLETE and wants_a_tool(self.finish_reason)
        return said._replace(ending=Ending.CUT_OFF) if is_waiting else said


class _OutputItem(Shape):
    type: str
    content: Content = None
    summary: Content = None
    # Some models think aloud in messages of the phase "commentary".
    phase: Any = None

    @property
    def is_reasoning(self) -> bool:
        return self.type == "reasoning" or self.phase == "commentary"

    @property
    def texts(self) -> list[str]:
        parts = self.content or self.summary or []
        return [parts] if isinstance(parts, str) else [part.text for part in parts if part.text]


def _provider_call(item: Json) -> ToolUse:
    # Each of the provider's tools has its own name for what it was given.
    given = (item[name] for name in ("code", "action", "arguments", "queries") if item.get(name))
    result = {name: item[name] for name in ("status", "outputs", "output", "error") if item.get(name)}
    return ToolUse(name=item["type"].removesuffix("_call"), arguments=next(given, None), result=result)


class OpenAiResponse(Shape):
    """A response of the Responses API. `output` is as it came, since a server wants it back whole."""

    status: str | None = None
    why_incomplete: Annotated[str | None, at("incomplete_details", "reason")] = None
    output: list[Json]
    items: Annotated[list[_OutputItem], at("output")]
    usage: Any = None
    model: Any = None
    error: Any = None

    @property
    def tool_calls(self) -> list[ToolCall]:
        calls = (each for each in self.output if each["type"] == "function_call")
        return [
            ToolCall(id=c.get("call_id"), name=c.get("name"), arguments=c.get("arguments")) for c in calls
        ]

    @property
    def provider_calls(self) -> list[ToolUse]:
        """The calls to tools that the provider ran itself, such as its code interpreter."""
        return [
            _provider_call(each)
            for each in self.output
            if each["type"].endswith("_call") and each["type"] != "function_call"
        ]

    def said(self) -> Said:
        usage = usage_in(self.usage, ("input_tokens",), "output_tokens")
        if self.error or self.status not in (None, "completed", "incomplete"):
            failure = failure_in_words(self.error) or f"the response's status is {self.status}"
            return FAILED._replace(usage=usage, reason=self.status, failure=failure)
        contents = [item.content for item in self.items if item.type == "message" and not item.is_reasoning]
        reason = self.why_incomplete or ("tool_calls" if self.tool_calls else self.status)
        refusals = [refusal for content in contents for refusal in refusals_in(content)]
        said = said_by("\n".join(map(text_of, contents)), reason, refusals, usage)
        is_unfinished = said.ending is Ending.COMPLETE and (self.status == "incomplete" or self.tool_calls)
        return said._replace(
            ending=Ending.CUT_OFF if is_unfinished else said.ending,
            reasoning="\n".join(text for item in self.items if item.is_reasoning for text in item.texts),
        )


class AnthropicMessage(Shape):
    content: Content
    content_as_it_came: Annotated[Any, at("content")] = None
    stop_reason: str | None = None
    usage: Any = None

    def said(self) -> Said:
        inputs = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")
        usage = usage_in(self.usage, inputs, "output_tokens")
        said = said_by(text_of(self.content), self.stop_reason, [], usage)
        return said._replace(reasoning=stated_reasoning({"content": self.content_as_it_came}, "content"))
