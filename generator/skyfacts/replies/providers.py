"""The records that providers' batch APIs and evaluation harnesses write."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Annotated, Any

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.files import Json
from skyfacts.formats.shape import Shape, at
from skyfacts.replies.columns import Wishes
from skyfacts.replies.endings import is_length_limit
from skyfacts.replies.matching import Ending, Reply, split_id, tagged_id
from skyfacts.replies.paths import Record
from skyfacts.replies.responses import (
    FAILED,
    AnthropicMessage,
    ChatCompletion,
    Content,
    OpenAiResponse,
    Said,
    text_of,
)

Reader = Callable[[list[Record], Wishes], Iterator[Reply]]


class _OpenAiLine(Shape):
    custom_id: str | int
    status: Annotated[int, at("response", "status_code")] = 200
    body: Annotated[Any, at("response", "body")] = None
    error: Any = None

    def said(self, where: str) -> Said:
        body = self.body if isinstance(self.body, dict) else {}
        failed = self.error or body.get("error") or body.get("status") in ("failed", "cancelled")
        if failed or self.body is None or self.status != 200:
            return FAILED
        return (OpenAiResponse if "output" in body else ChatCompletion).parse(body, where).said()


class _AnthropicLine(Shape):
    custom_id: str | int
    type: Annotated[str, at("result", "type")]
    message: Annotated[Any, at("result", "message")] = None

    def said(self, where: str) -> Said:
        return AnthropicMessage.parse(self.message, where).said() if self.type == "succeeded" else FAILED


def _batch(
    shape: type[_OpenAiLine | _AnthropicLine], records: list[Record], wishes: Wishes
) -> Iterator[Reply]:
    for where, record in records:
        line = shape.parse(record, where)
        text, ending = line.said(where)
        yield Reply(str(line.custom_id), text, where, ending)
    tag, item_id = split_id(str(line.custom_id))
    if not tag and tagged_id(wishes.questions, item_id) != item_id:
        wishes.warnings.append(
            f"the batch's ids do not name {wishes.questions.version}: was it made for this set?"
        )


class _InspectSample(Shape):
    id: str | int
    epoch: int = 1
    input: Any = None
    set: Annotated[Any, at("metadata", "set")] = None
    completion: Annotated[str | None, at("output", "completion")] = None
    content: Annotated[Content, at("output", "choices", 0, "message", "content")] = None
    stop_reason: Annotated[str | None, at("output", "choices", 0, "stop_reason")] = None
    error: Any = None

    def said(self) -> Said:
        if self.error or not (self.completion or self.stop_reason or self.content is not None):
            return FAILED
        return Said.of(text_of(self.completion or self.content), cut_off=is_length_limit(self.stop_reason))


def is_inspect_log(value: Json) -> bool:
    return isinstance(value.get("eval"), dict) or (
        isinstance(value.get("samples"), list) and "id" not in value
    )


def _inspect(records: list[Record], wishes: Wishes) -> Iterator[Reply]:
    samples = [(where, _InspectSample.parse(record, where)) for where, record in records]
    epochs = sorted({sample.epoch for _, sample in samples})
    if wishes.epoch not in epochs and (wishes.epoch or len(epochs) > 1):
        listed = ", ".join(map(str, epochs))
        raise SkyfactsError(f"{records[0][0]}: the log has the epochs {listed}. Choose one with --epoch.")
    for where, sample in samples:
        if wishes.epoch in (None, sample.epoch):
            text, ending = sample.said()
            yield Reply(str(sample.id), text, where, ending, sample.set, sample.input)


class _LmEvalSample(Shape):
    id: Annotated[str | int, at("doc", "id")]
    set: Annotated[Any, at("doc", "set")] = None
    prompt: Annotated[Any, at("doc", "prompt")] = None
    text: Annotated[str | None, at("resps", 0, 0)]


def _lm_eval(records: list[Record], _: Wishes) -> Iterator[Reply]:
    # A task with several filters logs each sample once for each of them.
    for where, record in records:
        if record.get("filter") == records[0][1].get("filter"):
            sample = _LmEvalSample.parse(record, where)
            ending = Ending.ERRORED if sample.text is None else Ending.COMPLETE
            yield Reply(str(sample.id), sample.text, where, ending, sample.set, sample.prompt)


def _unanswered(records: list[Record], _: Wishes) -> Iterator[Reply]:
    raise SkyfactsError(
        f"{records[0][0]}: this is a batch of requests. Score the results that the provider sends back."
    )


def _has(record: Json, name: str, *fields: str) -> bool:
    """Whether `name` is an object with any of `fields`."""
    return isinstance(record.get(name), dict) and any(field in record[name] for field in fields)


def reader_for(record: Json) -> Reader | None:
    """Records that only share a name with a provider's would all be read as failures, so more must fit."""
    if "reply" in record:
        return None
    if "custom_id" in record:
        if _has(record, "result", "type"):
            return partial(_batch, _AnthropicLine)
        if "body" in record or "params" in record:
            return _unanswered
        failed = record.get("response") is None and isinstance(record.get("error"), dict)
        if failed or _has(record, "response", "body", "status_code"):
            return partial(_batch, _OpenAiLine)
    if "doc" in record and "resps" in record:
        return _lm_eval
    is_sample = _has(record, "output", "choices", "completion") or (
        {"epoch", "error"} <= set(record) and bool(record["error"]) and not record.get("output")
    )
    return _inspect if "id" in record and is_sample else None
