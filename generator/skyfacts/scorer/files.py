"""Turning the bytes of a file into text, JSON and replies."""

from __future__ import annotations

import json
from typing import Any

from skyfacts.scorer.errors import ScorerError
from skyfacts.scorer.matching import rewrite
from skyfacts.scorer.patterns.files import JSON_BRACKET, JSON_STRINGS
from skyfacts.scorer.patterns.words import SPACES
from skyfacts.scorer.printing import LARGEST_NUMBER, json_text, number_text

# Python's parser gives up at a depth that varies, and JavaScript's never does.
MAX_JSON_DEPTH = 200
ENCODING_BY_MARK = {b"\xff\xfe": "utf-16le", b"\xfe\xff": "utf-16be"}


def decode(data: bytes, name: str) -> str:
    """Return the text of a file, which is UTF-8, or UTF-16 with a byte-order mark."""
    encoding = ENCODING_BY_MARK.get(data[:2], "utf-8")
    try:
        return data.decode(encoding).lstrip("\ufeff")
    except UnicodeDecodeError:
        raise ScorerError(f"{name}: not valid {encoding.upper()} text") from None


def is_too_deep(text: str) -> bool:
    """Say whether a text of JSON is nested more deeply than is allowed, without parsing it."""
    depth = 0
    for bracket in JSON_BRACKET.all_texts(rewrite(JSON_STRINGS, text)):
        depth += 1 if bracket in "[{" else -1
        if depth > MAX_JSON_DEPTH:
            return True
    return False


def parse_json(text: str, where: str) -> Any:
    """Parse JSON as JavaScript does: every number is a float, and NaN and Infinity are errors."""
    if is_too_deep(text):
        raise ScorerError(f"{where}: JSON nested more than {MAX_JSON_DEPTH} deep")
    try:
        # `int` is what refuses those constants.
        return json.loads(text, parse_int=float, parse_constant=int)
    except ValueError:
        raise ScorerError(f"{where}: not valid JSON") from None


def _reply_text(record: dict[str, Any], where: str) -> str | None:
    if "reply" not in record:
        raise ScorerError(f'{where}: "reply" is missing; write null for no reply')
    reply = record["reply"]
    if reply is None or isinstance(reply, str):
        return reply
    if isinstance(reply, float) and abs(reply) < LARGEST_NUMBER:
        return number_text(reply)
    raise ScorerError(f'{where}: "reply" must be text, a number or null')


def _parse_record(line: str, where: str) -> tuple[str, Any]:
    """Return the id and the reply of one line. A reply that was cut off is a record that says so."""
    record = parse_json(line, where)
    if not isinstance(record, dict):
        raise ScorerError(f'{where}: expected an object with "id" and "reply"')
    if not isinstance(record.get("id"), str):
        raise ScorerError(f'{where}: "id" must be text')
    text = _reply_text(record, where)
    cut_off = record.get("cut_off")
    if cut_off is not None and not isinstance(cut_off, bool):
        raise ScorerError(f'{where}: "cut_off" must be true or false')
    reply = {"reply": text, "cut_off": True} if cut_off else text
    return record["id"], reply


def parse_replies(text: str, name: str) -> dict[str, Any]:
    """Return a file's replies by id, in the file's order. The name is for error messages."""
    replies: dict[str, Any] = {}
    line_numbers: dict[str, int] = {}
    for number, padded in enumerate(text.split("\n"), start=1):
        line = padded.strip(SPACES + "\r")
        if not line:
            continue
        where = f"{name}:{number}"
        reply_id, reply = _parse_record(line, where)
        if reply_id in replies:
            first = line_numbers[reply_id]
            raise ScorerError(
                f"{where}: a second reply to {json_text(reply_id)}; the first is on line {first}"
            )
        replies[reply_id] = reply
        line_numbers[reply_id] = number
    return replies
