"""JSON in any arrangement: a record a line, an array of them, or an object from id to reply."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from skyfacts.base.errors import SkyfactsError, quoted
from skyfacts.base.files import Json
from skyfacts.replies.damage import rewriting_warnings
from skyfacts.replies.found import Found, ReadOptions
from skyfacts.replies.plain_records import plain_replies_in
from skyfacts.scorer.files import MAX_JSON_DEPTH, is_too_deep

# Between records: space, a mark left by joining files, a comma, a comment or a Markdown fence.
_FILLER = re.compile(r"(?:[\s\ufeff\x1e,]+|(?:#|//|```)[^\r\n]*)*")
_OPENING = re.compile(r'\{|\[\s*(?:[\[\]{"]|\d+\s*,)')


def _after_filler(text: str, start: int) -> int:
    filler = _FILLER.match(text, start)
    return filler.end() if filler else start


def looks_like_json(text: str) -> bool:
    return bool(_OPENING.match(text, _after_filler(text, 0)))


def _without_repeats(pairs: list[tuple[str, Any]]) -> Json:
    found = dict(pairs)
    if len(found) < len(pairs):
        counts = Counter(name for name, _ in pairs)
        repeated = max(counts, key=counts.__getitem__)
        raise ValueError(f"{quoted(repeated)} is given a second time in one object")
    return found


# pandas writes a missing reply as NaN.
_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats, parse_constant=lambda _: None)


def _values(text: str, name: str) -> Iterator[tuple[str, Any]]:
    """Give each top-level value, and the line that it starts on."""
    if is_too_deep(text):
        raise SkyfactsError(f"{name}: JSON nested more than the limit of {MAX_JSON_DEPTH} deep")
    line = 1
    counted_to = 0
    end = 0
    while (start := _after_filler(text, end)) < len(text):
        line += text.count("\n", counted_to, start)
        counted_to = start
        try:
            value, end = _DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            # In a file of one record a line, a record that is cut short fails only on the next line.
            spans_lines = text[start : start + 2].rstrip() in ("[", "{", "[{")
            place = error.lineno if spans_lines else line
            raise SkyfactsError(
                f"{name}:{place}: not valid JSON ({error.msg.removesuffix(' at')})"
            ) from error
        except (ValueError, RecursionError) as error:
            raise SkyfactsError(f"{name}:{line}: {error}") from error
        yield f"{name}:{line}", value


def _is_ours(value: Any) -> bool:
    if not (isinstance(value, dict) and "id" in value and "reply" in value):
        return False
    return isinstance(value["reply"], str | None)


def _replies(values: list[tuple[str, Any]], name: str, options: ReadOptions) -> Found:
    if not options.where and all(_is_ours(value) for _, value in values):
        return plain_replies_in(values, name, options)
    # The providers' shapes are slow to load, and our own format must score quickly.
    from skyfacts.replies.arrangements import record_replies, records_in

    records = [record for where, value in values for record in records_in(where, value, name, options)]
    return record_replies(records, name, options)


def json_replies(text: str, name: str, options: ReadOptions) -> Found:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    found = _replies(list(_values(text, name)), name, options)
    warnings = rewriting_warnings(found.replies, options, from_table=False)
    return Found(found.replies, [*found.warnings, *warnings])
