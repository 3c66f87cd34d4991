"""Finding the records in a JSON value: a list, an object by id, a table by column, or a wrapper around one."""

from collections.abc import Iterator
from itertools import compress
from typing import Any

from skyfacts.base.errors import SkyfactsError, quoted
from skyfacts.base.files import Json
from skyfacts.replies import providers
from skyfacts.replies.choosing import options_that_fit, picked
from skyfacts.replies.columns import KEY_NOT_REPLIES, id_candidates, names_a_key
from skyfacts.replies.found import Found, ReadOptions, as_text
from skyfacts.replies.paths import ABSENT, texts_within, value_at
from skyfacts.replies.plain_records import plain_replies_in


def _numbered(values: list[Any], name: str) -> list[tuple[str, Any]]:
    return [(f"{name}, record {number}", value) for number, value in enumerate(values, start=1)]


def _cells(column: Any) -> Json:
    if isinstance(column, list):
        return {str(number): cell for number, cell in enumerate(column)}
    return column if isinstance(column, dict) else {}


def _by_column(value: Json, options: ReadOptions) -> list[Json]:
    """Return the rows of a table that is stored a column at a time, as pandas does by default."""
    columns = {name: _cells(column) for name, column in value.items()}
    ids = next((cells for cells in columns.values() if any(map(options.knows, cells.values()))), {})
    # A table has at least one other column with the same rows as that of the ids.
    full_columns = [cells for cells in columns.values() if cells.keys() == ids.keys()]
    if len(full_columns) < 2:
        return []
    return [{name: cells[row] for name, cells in columns.items() if row in cells} for row in ids]


def _is_by_id(value: Any, options: ReadOptions) -> bool:
    return isinstance(value, dict) and any(map(options.knows, value))


def _is_list_of_records(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)


def _holds_objects(value: Json) -> bool:
    return any(isinstance(each, dict) for each in value.values())


def _mentions_an_id(records: list[Any], options: ReadOptions) -> bool:
    return any(options.knows(text) for record in records for _, text in texts_within(record))


def _collections(value: Json, options: ReadOptions) -> Iterator[tuple[str, Any]]:
    """Find the lists and objects, however deep, that hold records with the set's ids, each with its path."""
    for name, inner in value.items():
        if _is_by_id(inner, options):
            yield name, inner
        elif isinstance(inner, dict):
            yield from ((f"{name}.{path}", found) for path, found in _collections(inner, options))
        elif _is_list_of_records(inner) and _mentions_an_id(inner, options):
            yield name, inner


def _chosen_collection(found: dict[str, Any], name: str, options: ReadOptions) -> Any:
    """Choose the collection that holds the replies. promptfoo, for one, lists its tests as well as their results."""
    if column := options.reply_column:
        lists = {path: each for path, each in found.items() if isinstance(each, list)}
        fitting = [each for each in lists.values() if any(value_at(r, column) is not ABSENT for r in each)]
        candidates = fitting or list(found.values())
    else:
        candidates = [each for path, each in found.items() if not names_a_key(path)]
    if len(candidates) == 1:
        return candidates[0]
    if not candidates:
        raise SkyfactsError(f"{name}: by its name, {quoted(next(iter(found)))} {KEY_NOT_REPLIES}")
    records = [record for each in candidates if isinstance(each, list) for record in each]
    hint = options_that_fit(records, options)
    raise SkyfactsError(f"{name}: {' and '.join(map(quoted, found))} could each hold the replies.{hint}")


def _wrapped(value: Json, name: str, options: ReadOptions) -> Any:
    """Return what holds the records, if `value` is only a wrapper around them."""
    found = dict(_collections(value, options))
    if found and all(isinstance(value.get(path), dict) for path in found):
        columns = {path: each for path, each in found.items() if not _holds_objects(each)}
        if len(columns) > 1 or any(map(names_a_key, columns)):
            # A table by column, with the ids as its rows' labels.
            ids = dict.fromkeys(key for each in columns.values() for key in each)
            return [{"id": key} | {path: each.get(key) for path, each in columns.items()} for key in ids]
    if found:
        return _chosen_collection(found, name, options)
    # Records with other ids, so that the message can say so.
    lists = [
        each for each in value.values() if _is_list_of_records(each) and id_candidates([*each[0]], options)
    ]
    return lists[0] if len(lists) == 1 and not id_candidates([*value], options) else None


def _is_record(value: Json, options: ReadOptions) -> bool:
    ids = [*value.values(), value_at(value, options.id_column or "id")]
    return (
        isinstance(as_text(value.get("reply")), str)
        or bool(providers.reader_for(value))
        or any(map(options.knows, ids))
    )


def records_in(where: str, value: Any, name: str, options: ReadOptions) -> list[tuple[str, Any]]:
    """Return the records in one top-level value."""
    if isinstance(value, list):
        return _numbered(value, name)
    if not isinstance(value, dict) or _is_record(value, options):
        return [(where, value)]
    if {"tool", "checks", "answers"} <= set(value) and not options.reply_column:  # tool-answers.json
        raise SkyfactsError(f"{name} {KEY_NOT_REPLIES}")
    if providers.is_inspect_log(value):
        return _numbered(list(_cells(value.get("samples")).values()), name)
    if _is_by_id(value, options):
        fields = ((key, each if isinstance(each, dict) else {"reply": each}) for key, each in value.items())
        return [(f"{name}, {quoted(key)}", {"id": key} | each) for key, each in fields]
    if rows := _by_column(value, options):
        return _numbered(rows, name)
    if wrapped := _wrapped(value, name, options):
        shared = {"set": value["set"]} if "set" in value else {}
        found = records_in(where, wrapped, name, options)
        return [(place, shared | each if isinstance(each, dict) else each) for place, each in found]
    return [(where, value)]


def record_replies(records: list[tuple[str, Any]], name: str, options: ReadOptions) -> Found:
    records = list(compress(records, picked([record for _, record in records], options, name)))
    for where, record in records:
        if not isinstance(record, dict):
            raise SkyfactsError(f"{where}: expected an object with an id and a reply, not {quoted(record)}")
    if not records:
        return Found([])
    reader = None if options.reply_column else providers.reader_for(records[0][1])
    if not reader:
        return plain_replies_in(records, name, options)
    options.require_no_bar_column(name, "a provider's or a harness's output")
    return reader(records, options)
