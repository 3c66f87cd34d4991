"""The records that providers' batch APIs and evaluation harnesses write."""

from collections.abc import Callable, Iterator
from typing import Any

from skyfacts.errors import SkyfactsError
from skyfacts.files import Json, well_formed
from skyfacts.reports.replies import Ending, Reply, split_id, tagged_id
from skyfacts.reports.sources.columns import Reading

# Where a record is, and the record.
Record = tuple[str, Json]
Shape = Callable[[list[Record], Reading], Iterator[Reply]]
_Said = tuple[str | None, Ending]
_FAILED: _Said = (None, Ending.ERRORED)


def _text(content: Any, part_type: str = "text") -> str:
    """A message's content is text, null, or a list of parts, of which reasoning is not reply."""
    if content is None or isinstance(content, str):
        return content or ""
    return "".join(part["text"] for part in content if part["type"] == part_type)


def _ending(cut_off: bool) -> Ending:
    return Ending.CUT_OFF if cut_off else Ending.COMPLETE


def _openai(record: Json) -> _Said:
    response = record.get("response")
    if record.get("error") or not response or response.get("status_code", 200) != 200:
        return _FAILED
    body = response["body"]
    if body.get("error") or body.get("status") in ("failed", "cancelled"):
        return _FAILED
    if "choices" in body:
        choice = body["choices"][0]
        return _text(choice["message"].get("content")), _ending(choice.get("finish_reason") == "length")
    messages = [_text(item["content"], "output_text") for item in body["output"] if item["type"] == "message"]
    return "\n".join(messages), _ending(body.get("status") == "incomplete")


def _anthropic(record: Json) -> _Said:
    if record["result"]["type"] != "succeeded":
        return _FAILED
    message = record["result"]["message"]
    return _text(message["content"]), _ending(
        message.get("stop_reason") in ("max_tokens", "model_context_window_exceeded")
    )


def _batch(said_in: Callable[[Json], _Said]) -> Shape:
    def replies(records: list[Record], reading: Reading) -> Iterator[Reply]:
        for where, record in records:
            with well_formed(where):
                text, ending = said_in(record)
                yield Reply(str(record["custom_id"]), text, where, ending)
        tag, item_id = split_id(str(records[0][1]["custom_id"]))
        if not tag and tagged_id(reading.questions, item_id) != item_id:
            reading.warnings.append(
                f"the batch's ids do not name {reading.questions.version}: was it made for this set?"
            )

    return replies


def is_inspect_log(value: Json) -> bool:
    return isinstance(value.get("eval"), dict) or (
        isinstance(value.get("samples"), list) and "id" not in value
    )


def _one_epoch(records: list[Record], wanted: int | None) -> list[Record]:
    epochs = sorted({str(sample.get("epoch", 1)) for _, sample in records})
    if (wanted is None and len(epochs) > 1) or (wanted is not None and str(wanted) not in epochs):
        raise SkyfactsError(
            f"{records[0][0]}: the log has the epochs {', '.join(epochs)}. Choose one with --epoch."
        )
    return [(where, s) for where, s in records if wanted is None or str(s.get("epoch", 1)) == str(wanted)]


def _inspect_output(sample: Json) -> _Said:
    output = sample.get("output") or {}
    choice = (output.get("choices") or [{}])[0]
    if sample.get("error") or not (choice or output.get("completion")):
        return _FAILED
    text = _text(output.get("completion") or choice.get("message", {}).get("content"))
    return text, _ending(choice.get("stop_reason") in ("max_tokens", "model_length"))


def _inspect(records: list[Record], reading: Reading) -> Iterator[Reply]:
    for where, sample in _one_epoch(records, reading.epoch):
        with well_formed(where):
            text, ending = _inspect_output(sample)
            recorded_set = (sample.get("metadata") or {}).get("set")
            yield Reply(str(sample["id"]), text, where, ending, recorded_set, sample.get("input"))


def _lm_eval(records: list[Record], _: Reading) -> Iterator[Reply]:
    # A task with several filters logs each sample once for each of them.
    first_filter = records[0][1].get("filter")
    for where, sample in records:
        if sample.get("filter") == first_filter:
            with well_formed(where):
                doc, text = sample["doc"], sample["resps"][0][0]
                if not isinstance(text, str | None) or isinstance(sample["resps"][0], str):
                    raise TypeError("resps[0][0] is not generated text")
                ending = Ending.ERRORED if text is None else Ending.COMPLETE
                yield Reply(str(doc["id"]), text, where, ending, doc.get("set"), doc.get("prompt"))


def _unanswered(records: list[Record], _: Reading) -> Iterator[Reply]:
    raise SkyfactsError(
        f"{records[0][0]}: this is a batch of requests. Score the results that the provider sends back."
    )


def shape_of(record: Json) -> Shape | None:
    if "reply" in record:
        return None
    if "custom_id" in record:
        if isinstance(record.get("result"), dict):
            return _batch(_anthropic)
        if "body" in record or "params" in record:
            return _unanswered
        if not isinstance(record.get("response"), str) and ("response" in record or "error" in record):
            return _batch(_openai)
    if "doc" in record and "resps" in record:
        return _lm_eval
    return (
        _inspect
        if "id" in record and (isinstance(record.get("output"), dict) or {"epoch", "error"} <= set(record))
        else None
    )
