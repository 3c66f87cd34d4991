"""JSON in any arrangement: a record a line, an array of them, or an object from id to reply."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from skyfacts.base.errors import SkyfactsError, quoted
from skyfacts.base.files import Json
from skyfacts.replies import providers
from skyfacts.replies.columns import Wishes, choose_columns
from skyfacts.replies.damage import check_for_rewriting
from skyfacts.replies.matching import Ending, Reply
from skyfacts.replies.providers import Record
from skyfacts.scoring.s1.scorer import MAX_JSON_DEPTH, is_too_deep

# Between records: space, a mark left by joining files, a comma, a comment or a Markdown fence.
_FILLER = re.compile(r"(?:[\s\ufeff\x1e,]+|(?:#|//|```)[^\r\n]*)*")
_OPENING = re.compile(r'\{|\[\s*[\[\]{"\d]')


def _after_filler(text: str, start: int) -> int:
    filler = _FILLER.match(text, start)
    return filler.end() if filler else start


def looks_like_json(text: str) -> bool:
    return bool(_OPENING.match(text, _after_filler(text, 0)))


def _without_repeats(pairs: list[tuple[str, Any]]) -> Json:
    found = dict(pairs)
    if len(found) < len(pairs):
        repeated = Counter(name for name, _ in pairs).most_common(1)[0][0]
        raise ValueError(f"{quoted(repeated)} is given a second time in one object")
    return found


# pandas writes a missing reply as NaN.
_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats, parse_constant=lambda _: None)


def _values(text: str, name: str) -> Iterator[tuple[str, Any]]:
    """Each top-level value, and the line that it starts on."""
    if is_too_deep(text):
        raise SkyfactsError(f"{name}: JSON nested more than the limit of {MAX_JSON_DEPTH} deep")
    line, counted, end = 1, 0, 0
    while (start := _after_filler(text, end)) < len(text):
        line, counted = line + text.count("\n", counted, start), start
        try:
            value, end = _DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            # In a file of one record a line, a record that is cut short fails only on the next line.
            place = error.lineno if text[start : start + 2].rstrip() in ("[", "{", "[{") else line
            raise SkyfactsError(
                f"{name}:{place}: not valid JSON ({error.msg.removesuffix(' at')})"
            ) from error
        except (ValueError, RecursionError) as error:
            raise SkyfactsError(f"{name}:{line}: {error}") from error
        yield f"{name}:{line}", value


def _numbered(values: list[Any], name: str) -> list[tuple[str, Any]]:
    return [(f"{name}, record {number}", value) for number, value in enumerate(values, start=1)]


def _cells(column: Any) -> Json:
    if isinstance(column, list):
        return {str(number): cell for number, cell in enumerate(column)}
    return column if isinstance(column, dict) else {}


def _by_column(value: Json, wishes: Wishes) -> list[Json]:
    """The rows of a table that is stored a column at a time, as pandas does by default."""
    columns = {name: _cells(column) for name, column in value.items()}
    ids = next((cells for cells in columns.values() if any(map(wishes.knows, cells.values()))), {})
    return [{name: cells[row] for name, cells in columns.items() if row in cells} for row in ids]


def _holds_records(value: Any, wishes: Wishes) -> bool:
    if isinstance(value, list):
        return bool(value) and isinstance(value[0], dict)
    return isinstance(value, dict) and any(map(wishes.knows, value))


def _unpacked(where: str, value: Any, name: str, wishes: Wishes) -> list[tuple[str, Any]]:
    """The records in one top-level value."""
    if isinstance(value, list):
        return _numbered(value, name)
    if not isinstance(value, dict) or providers.reader_for(value) or any(map(wishes.knows, value.values())):
        return [(where, value)]
    if providers.is_inspect_log(value):
        return _numbered(list(_cells(value.get("samples")).values()), name)
    if any(map(wishes.knows, value)):
        fields = ((key, each if isinstance(each, dict) else {"reply": each}) for key, each in value.items())
        return [(f"{name}, {quoted(key)}", {"id": key} | each) for key, each in fields]
    wrapped = [each for each in value.values() if _holds_records(each, wishes)]
    if len(wrapped) == 1 and "reply" not in value:
        shared = {"set": value["set"]} if "set" in value else {}
        found = _unpacked(where, wrapped[0], name, wishes)
        return [(place, shared | each if isinstance(each, dict) else each) for place, each in found]
    return _numbered(_by_column(value, wishes), name) or [(where, value)]


def _plain_replies(records: list[Record], name: str, wishes: Wishes) -> Iterator[Reply]:
    heading = list(dict.fromkeys(key for _, record in records for key in record))
    # Our own format allows any extra fields, so its two names settle the matter.
    id_column, reply_column = wishes.id_column, wishes.reply_column
    if {"id", "reply"} <= set(heading):
        id_column, reply_column = id_column or "id", reply_column or "reply"
    chosen = replace(wishes, id_column=id_column, reply_column=reply_column)
    places = choose_columns(
        heading, lambda n: [record.get(heading[n]) for _, record in records], chosen, name
    )
    id_key, reply_key, set_key, prompt_key = ("" if place is None else heading[place] for place in places)
    for where, record in records:
        if not isinstance(record.get(id_key), str | int):
            raise SkyfactsError(f"{where}: {quoted(id_key)} is missing, or is not text")
        text, failed = record.get(reply_key), bool(record.get("error"))
        if not isinstance(text, str | None) or not (reply_key in record or failed):
            raise SkyfactsError(f"{where}: {quoted(reply_key)} must be text, or null for no reply")
        cut_off = record.get("cut_off") is True or record.get("finish_reason") == "length"
        ending = Ending.ERRORED if failed and not text else Ending.CUT_OFF if cut_off else Ending.COMPLETE
        yield Reply(str(record[id_key]), text, where, ending, record.get(set_key), record.get(prompt_key))


def json_replies(text: str, name: str, wishes: Wishes) -> list[Reply]:
    values = _values(text.replace("\r\n", "\n").replace("\r", "\n"), name)
    records = [record for where, value in values for record in _unpacked(where, value, name, wishes)]
    for where, record in records:
        if not isinstance(record, dict):
            raise SkyfactsError(f"{where}: expected an object with an id and a reply, not {quoted(record)}")
    if not records:
        return []
    reader = None if wishes.reply_column else providers.reader_for(records[0][1])
    replies = list(reader(records, wishes) if reader else _plain_replies(records, name, wishes))
    check_for_rewriting(replies, wishes, from_table=False)
    return replies
