"""Checking the contents of items.json and key.json."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from skyfacts.scorer.errors import ScorerError
from skyfacts.scorer.kinds import KINDS
from skyfacts.scorer.printing import LARGEST_NUMBER, json_text


def _is_size(value: object) -> bool:
    return isinstance(value, (int, float)) and not isinstance(value, bool) and 0 < value < LARGEST_NUMBER


def _is_question(entry: dict[str, Any]) -> bool:
    has_texts = all(isinstance(entry.get(field), str) for field in ("family", "answer", "prompt"))
    if not has_texts or entry["answer"] not in KINDS:
        return False
    if KINDS[entry["answer"]].has_rungs:
        return _is_size(entry.get("rung")) and _is_size(entry.get("tolerance"))
    return True


def _is_key_entry(entry: dict[str, Any]) -> bool:
    accepted = entry.get("accepted")
    return isinstance(accepted, list) and bool(accepted) and all(isinstance(each, str) for each in accepted)


def _entries_by_id(document: Any, name: str, is_entry: Callable[[dict[str, Any]], bool]) -> dict[str, Any]:
    if not isinstance(document, dict) or not isinstance(document.get("items"), list):
        raise ScorerError(f'{name}: expected an object with a list of "items"')
    entries: dict[str, Any] = {}
    for number, entry in enumerate(document["items"], start=1):
        if not (isinstance(entry, dict) and isinstance(entry.get("id"), str) and is_entry(entry)):
            raise ScorerError(f"{name}: item {number} is malformed")
        if entry["id"] in entries:
            raise ScorerError(f"{name}: item {number} repeats the id {json_text(entry['id'])}")
        entries[entry["id"]] = entry
    return entries


def checked_entries(items: dict[str, Any], key: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """Return the questions and the key's entries, each by id, provided that the two files are sound and match."""
    questions = _entries_by_id(items, "items.json", _is_question)
    key_entries = _entries_by_id(key, "key.json", _is_key_entry)
    for field in ("name", "version"):
        if not isinstance(items.get(field), str):
            raise ScorerError(f'items.json: "{field}" must be text')
        if key.get(field) != items[field]:
            raise ScorerError(f'key.json: "{field}" differs from that of items.json')
    if questions.keys() != key_entries.keys():
        raise ScorerError("key.json: its ids differ from those of items.json")
    return questions, key_entries


def instruction_for(items: dict[str, Any], kind_name: str) -> str:
    """Return the instruction that ends each prompt of one kind."""
    instructions = items.get("instructions")
    instruction = instructions.get(kind_name) if isinstance(instructions, dict) else None
    if not isinstance(instruction, str):
        raise ScorerError(f'items.json: no instruction for the kind "{kind_name}"')
    return instruction
