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
    return ["", *steps(path)][-1]


def value_at(record: object, path: str) -> object:
    """A field whose own name is `path` comes first. `ABSENT` where the path leads nowhere."""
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


def texts_of_parts(name: str, value: object) -> list[str] | None:
    """Of a message in several parts, those that are not reasoning. None for any other value."""
    if not (name in ("content", "parts") and isinstance(value, list)):
        return None
    if not all(isinstance(part, dict) for part in value):
        return None
    said = (p for p in value if not p.get("thought") and p.get("type", "text") in ("text", "output_text"))
    return [part["text"] for part in said if isinstance(part.get("text"), str)]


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
