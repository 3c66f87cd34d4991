"""Places inside a JSON record, written `a.0.b` or `a[0].b`."""

import re
from collections.abc import Iterable, Iterator

from skyfacts.base.files import Json

# Where a record is, and the record.
Record = tuple[str, Json]
ABSENT = object()
# Longer lists hold tokens or probabilities, and nothing that anyone names.
_MOST_LISTED = 10


def children(value: object) -> Iterable[tuple[str, object]]:
    if isinstance(value, list):
        return ((str(number), each) for number, each in enumerate(value[:_MOST_LISTED]))
    return value.items() if isinstance(value, dict) else ()


def steps(path: str) -> list[str]:
    return re.findall(r"[^.\[\]]+", path)


def last_step(path: str) -> str:
    every_step = steps(path)
    return every_step[-1] if every_step else ""


def value_at(record: object, path: str) -> object:
    """Return what the path leads to, or else `ABSENT`. A field whose own name is `path` comes first."""
    if isinstance(record, dict) and path in record:
        return record[path]
    for step in steps(path) or [path]:
        if isinstance(record, list) and re.fullmatch("[0-9]{1,9}", step) and int(step) < len(record):
            record = record[int(step)]
        elif isinstance(record, dict) and step in record:
            record = record[step]
        else:
            return ABSENT
    return record


def reply_texts(parts: Iterable[Json]) -> list[str]:
    """Return the texts of those parts of a message that are reply, and not reasoning, a refusal or a call.

    Gemini's and Bedrock's parts have no type, and Gemini marks its reasoning with `thought`.
    """
    return [
        part["text"]
        for part in parts
        if part.get("type", "text") in ("text", "output_text")
        and not part.get("thought")
        and isinstance(part.get("text"), str)
    ]


def texts_of_parts(name: str, value: object) -> list[str] | None:
    """Return the reply's texts if this field holds a message in several parts, and otherwise None."""
    if not (name in ("content", "parts") and isinstance(value, list)):
        return None
    if not all(isinstance(part, dict) for part in value):
        return None
    return reply_texts(value)


def texts_within(value: object, path: str = "") -> Iterator[tuple[str, str]]:
    """Each text, and its path."""
    for name, inner in children(value):
        place = f"{path}.{name}" if path else name
        if isinstance(inner, str):
            yield place, inner
        elif parts := texts_of_parts(name, inner):
            yield place, "".join(parts)
        else:
            yield from texts_within(inner, place)
