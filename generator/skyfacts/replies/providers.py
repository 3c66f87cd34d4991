"""The records that providers' batch APIs and evaluation harnesses write."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.files import Json
from skyfacts.formats.runs import Ending, Usage
from skyfacts.formats.shape import Shape, at
from skyfacts.replies.complaints import Complaint, failure_in_words
from skyfacts.replies.cut_samples import cut_sample_warnings
from skyfacts.replies.found import Found, ReadOptions, Reply, split_id, stated_seconds, tagged_id
from skyfacts.replies.matching import of_epoch
from skyfacts.replies.paths import Record
from skyfacts.replies.reasoning import stated_reasoning
from skyfacts.replies.responses import (
    FAILED,
    AnthropicMessage,
    ChatCompletion,
    Content,
    OpenAiResponse,
    Said,
    refusals_in,
    refused_by,
    said_by,
    text_of,
    usage_in,
)

Reader = Callable[[list[Record], ReadOptions], Found]


class _OpenAiLine(Shape):
    custom_id: str | int
    status: Annotated[int, at("response", "status_code")] = 200
    body: Annotated[Any, at("response", "body")] = None
    error: Any = None
    model: Annotated[Any, at("response", "body", "model")] = None

    def _failure(self, complaint: Complaint, body: Json) -> str:
        status = "" if self.status == 200 else f"HTTP {self.status}"
        if self.error or complaint.is_stated:
            return failure_in_words(status, complaint.message)
        return failure_in_words(status, body.get("status"))

    def said(self, where: str) -> Said:
        complaint = Complaint.of(self.error or self.body)
        if complaint.is_refusal:
            return refused_by(complaint)
        body = self.body if isinstance(self.body, dict) else {}
        failed = self.error or body.get("error") or body.get("status") in ("failed", "cancelled")
        if failed or not isinstance(self.body, dict) or self.status != 200:
            return FAILED._replace(failure=self._failure(complaint, body))
        shape = OpenAiResponse if "output" in body else ChatCompletion
        return shape.parse(body, where).said()


class _AnthropicLine(Shape):
    custom_id: str | int
    type: Annotated[str, at("result", "type")]
    message: Annotated[Any, at("result", "message")] = None
    error: Annotated[Any, at("result", "error")] = None
    model: Annotated[Any, at("result", "message", "model")] = None

    def said(self, where: str) -> Said:
        if self.type != "succeeded":
            return FAILED._replace(failure=failure_in_words(self.error or self.type))
        return AnthropicMessage.parse(self.message, where).said()


def _name(model: object) -> str | None:
    return model if isinstance(model, str) and model.strip() else None


def _batch(shape: type[_OpenAiLine | _AnthropicLine], records: list[Record], options: ReadOptions) -> Found:
    lines = [(where, shape.parse(record, where)) for where, record in records]
    replies = [
        line.said(where).as_reply(line.custom_id, where)._replace(served_by=_name(line.model))
        for where, line in lines
    ]
    tag, item_id = split_id(replies[-1].id, options.questions)
    if tag or tagged_id(options.questions, item_id) == item_id:
        return Found(replies)
    return Found(
        replies, [f"the batch's ids do not name {options.questions.version}: was it made for this set?"]
    )


class _InspectSample(Shape):
    id: str | int
    epoch: int = 1
    input: Any = None
    set: Annotated[Any, at("metadata", "set")] = None
    completion: Annotated[str | None, at("output", "completion")] = None
    content: Annotated[Content, at("output", "choices", 0, "message", "content")] = None
    message: Annotated[Any, at("output", "choices", 0, "message")] = None
    stop_reason: Annotated[str | None, at("output", "choices", 0, "stop_reason")] = None
    last_turn_usage: Annotated[Any, at("output", "usage")] = None
    model: Annotated[Any, at("output", "model")] = None
    model_usage: Any = None
    # Without the time spent waiting on rate limits, as in a run.
    working_time: Any = None
    error: Any = None

    def _usage(self) -> Usage | None:
        """Return the tokens that the tested model used.

        `model_usage` has every turn of a tool loop, but where it names several models one is a grader.
        """
        by_model = list(self.model_usage.values()) if isinstance(self.model_usage, dict) else []
        inputs = ("input_tokens", "input_tokens_cache_read", "input_tokens_cache_write")
        return usage_in(by_model[0] if len(by_model) == 1 else self.last_turn_usage, inputs, "output_tokens")

    def _said(self) -> Said:
        if self.error or not (self.completion or self.stop_reason or self.content is not None):
            return FAILED._replace(
                usage=self._usage(), failure=failure_in_words(self.error or "the sample has no output")
            )
        text = text_of(self.completion or self.content)
        # Inspect writes "unknown" where the server gave no reason.
        reason = None if self.stop_reason == "unknown" else self.stop_reason
        said = said_by(text, reason, refusals_in(self.content), self._usage())
        return said._replace(reasoning=stated_reasoning(self.message, "content"))

    def reply(self, where: str) -> Reply:
        reply = self._said().as_reply(self.id, where)
        seconds = stated_seconds(self.working_time)
        return reply._replace(
            set=self.set, prompt=self.input, sample=self.epoch, seconds=seconds, served_by=_name(self.model)
        )


def is_inspect_log(value: Json) -> bool:
    return isinstance(value.get("eval"), dict) or (
        isinstance(value.get("samples"), list) and "id" not in value
    )


def _inspect(records: list[Record], options: ReadOptions) -> Found:
    samples = [_InspectSample.parse(record, where).reply(where) for where, record in records]
    return Found(of_epoch(samples, options.epoch, f"{samples[0].where}: the log"))


class _LmEvalSample(Shape):
    id: Annotated[str | int, at("doc", "id")]
    set: Annotated[Any, at("doc", "set")] = None
    prompt: Annotated[Any, at("doc", "prompt")] = None
    text: Annotated[str | None, at("resps", 0, 0)]
    token_limit: Annotated[Any, at("arguments", "gen_args_0", "arg_1", "max_gen_toks")] = None

    def reply(self, where: str) -> Reply:
        ending = Ending.ERRORED if self.text is None else Ending.COMPLETE
        return Reply(str(self.id), self.text, where, ending, self.set, self.prompt)


def _lm_eval(records: list[Record], options: ReadOptions) -> Found:
    # A task with several filters logs each sample once for each of them.
    _, first_record = records[0]
    samples = [
        (where, _LmEvalSample.parse(record, where))
        for where, record in records
        if record.get("filter") == first_record.get("filter")
    ]
    replies = [sample.reply(where) for where, sample in samples]
    _, first_sample = samples[0]
    return Found(replies, list(cut_sample_warnings(replies, first_sample.token_limit, options)))


def _unanswered(records: list[Record], options: ReadOptions) -> Found:
    where, _ = records[0]
    raise SkyfactsError(
        f"{where}: this is a batch of requests. Score the results that the provider sends back."
    )


def _has(record: Json, name: str, *fields: str) -> bool:
    """Say whether `name` is an object with any of `fields`."""
    return isinstance(record.get(name), dict) and any(field in record[name] for field in fields)


def reader_for(record: Json) -> Reader | None:
    """Return the reader for the provider or harness that wrote this record, if one did.

    Records that only share a name with a provider's would all be read as failures, so more must fit.
    """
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
    has_output = _has(record, "output", "choices", "completion")
    is_failed_sample = "epoch" in record and record.get("error") and not record.get("output")
    if "id" in record and (has_output or is_failed_sample):
        return _inspect
    return None
