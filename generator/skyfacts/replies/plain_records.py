"""JSON records in no provider's known form: an id and a reply, side by side or at some path."""

from skyfacts.base.errors import SkyfactsError, quoted
from skyfacts.base.files import Json
from skyfacts.formats.runs import Ending, Usage
from skyfacts.replies.bars import ReplyTable, with_bars_joined
from skyfacts.replies.choosing import options_that_fit, require_one_record_an_id
from skyfacts.replies.columns import choose_columns
from skyfacts.replies.complaints import failure_in_words
from skyfacts.replies.endings import stated_ending, stated_errors, stated_reason
from skyfacts.replies.found import Found, ReadOptions, Reply, as_text, stated_seconds
from skyfacts.replies.paths import ABSENT, Record, children, last_step, steps, texts_of_parts, value_at
from skyfacts.replies.reasoning import stated_reasoning


def _heading(records: list[Record], options: ReadOptions) -> list[str]:
    """List the fields, and any paths that were asked for and lead somewhere."""
    asked = (path for path in (options.id_column, options.reply_column, options.bar_column) if path)
    paths = [path for path in asked if any(value_at(record, path) is not ABSENT for _, record in records)]
    return list(dict.fromkeys([*(key for _, record in records for key in record), *paths]))


def _given(record: object, path: str) -> object:
    value = value_at(record, path)
    return None if value is ABSENT else value


def _require_whole_message(where: str, record: object, path: str) -> None:
    """Refuse a path to one part of a message, which may be its reasoning, or only its beginning."""
    # Such a path ends in a part's number and its field, as in `content.0.text`.
    whole = ".".join(steps(path)[:-2])
    parts = texts_of_parts(last_step(whole), value_at(record, whole))
    if parts is not None and "".join(parts) != (_given(record, path) or ""):
        raise SkyfactsError(
            f"{where}: {quoted(path)} is not the whole of the reply. Give --reply-column {whole}, "
            "which joins its parts and leaves out reasoning."
        )


def _said(where: str, record: object, path: str) -> tuple[str | None, Ending]:
    _require_whole_message(where, record, path)
    value = as_text(value_at(record, path))
    parts = texts_of_parts(last_step(path), value)
    if parts is not None:
        value = "".join(parts)
    text = value if isinstance(value, str) else None
    ending = stated_ending(record, path, text)
    if value is None and ending is Ending.REFUSED:
        return "", ending
    if isinstance(value, str | None):
        return text, ending or Ending.COMPLETE
    # Providers leave out a message that failed, or that the token limit left empty.
    if value is ABSENT and (ending or len(steps(path)) > 1):
        return (None, Ending.ERRORED) if ending in (None, Ending.ERRORED) else ("", ending)
    raise SkyfactsError(f"{where}: {quoted(path)} must be text, a number, or null for no reply.")


def _with_details(reply: Reply, record: Json) -> Reply:
    """Add the details that a run writes beside a reply, under the same names."""
    usage = record.get("usage")
    refusal = record.get("refusal")
    counts = usage if isinstance(usage, dict) else {}
    return reply._replace(
        refusal=refusal if isinstance(refusal, str) and reply.ending is Ending.REFUSED else "",
        usage=Usage.stated(*map(counts.get, Usage.model_fields)),
        seconds=stated_seconds(record.get("seconds")),
    )


def _paths_beside(path: str, records: list[Record]) -> list[str]:
    """List the fields of the object that holds a nested reply."""
    holder = ".".join(steps(path)[:-1])
    if not holder:
        return []
    return [f"{holder}.{field}" for _, record in records for field, _ in children(value_at(record, holder))]


def _replies(records: list[Record], name: str, options: ReadOptions) -> Found:
    heading = _heading(records, options)

    def values(place: int) -> list[object]:
        return [_given(record, heading[place]) for _, record in records]

    places, doubts = choose_columns(heading, values, options, name, is_ours={"id", "reply"} <= set(heading))
    id_path = heading[places.id]
    reply_path = heading[places.reply]
    prompt_key = "" if places.prompt is None else heading[places.prompt]
    set_beside_the_id = ".".join([*steps(id_path)[:-1], "set"])
    set_path = set_beside_the_id if places.set is None else heading[places.set]
    replies = []
    for where, record in records:
        id_ = value_at(record, id_path)
        if not isinstance(id_, str | int):
            raise SkyfactsError(f"{where}: {quoted(id_path)} is missing, or is not text.")
        text, ending = _said(where, record, reply_path)
        reply = Reply(str(id_), text, where, ending, _given(record, set_path), record.get(prompt_key))
        reply = reply._replace(
            reason=stated_reason(record, reply_path), reasoning=stated_reasoning(record, reply_path)
        )
        if ending is Ending.ERRORED:
            failure = failure_in_words(*stated_errors(record, reply_path))
            reply = reply._replace(
                failure=failure or ("" if text else f"the record has no {quoted(reply_path)}")
            )
        replies.append(_with_details(reply, record))
    paths = dict.fromkeys([*heading, *_paths_beside(reply_path, records)])
    others = [
        (path, [_given(record, path) for _, record in records])
        for path in paths
        if steps(path) not in (steps(id_path), steps(reply_path))
    ]
    joined, about_bars = with_bars_joined(ReplyTable(name, reply_path, replies, others), options)
    if (id_path, reply_path) == ("id", "reply") and joined != replies:
        doubts.append(
            f"{name}: took error bars from a field of their own, which the standalone scorers do not read. "
            "For those, write the file again with score --format replies."
        )
    return Found(joined, [*doubts, *about_bars])


def plain_replies_in(placed: list[Record], name: str, options: ReadOptions) -> Found:
    records = [record for _, record in placed]
    try:
        found = _replies(placed, name, options)
    except SkyfactsError as error:
        raise SkyfactsError(f"{error}{options_that_fit(records, options)}") from error
    has_ids = any(options.knows(reply.id) for reply in found.replies)
    if not has_ids and (hint := options_that_fit(records, options)):
        raise SkyfactsError(f"{name}: no id matches a question.{hint}")
    require_one_record_an_id(records, [reply.id for reply in found.replies], name)
    return found
