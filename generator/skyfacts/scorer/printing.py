"""Writing JSON, in the same bytes in both ports."""

from __future__ import annotations

import json
from decimal import Decimal
from typing import Any

# The ports spell numbers alike only below this size, so no larger one is taken from a file.
LARGEST_NUMBER = 1e15


def number_text(number: float) -> str:
    """Spell a number as JavaScript does: 0.00001 and 1e-7, where Python has 1e-05 and 1e-07."""
    if number == int(number):
        return str(int(number))
    notation = "f" if abs(number) >= 1e-6 else "e"
    return format(Decimal(repr(number)), notation)


def json_text(value: object, line_start: str = "\n") -> str:
    """Spell JSON in printable ASCII, so that no id can send a command to a terminal."""
    indented = line_start + "  "
    if isinstance(value, float):
        return number_text(value)
    if isinstance(value, dict) and value:
        fields = (
            f"{indented}{json.dumps(name)}: {json_text(each, indented)}" for name, each in value.items()
        )
        return "{" + ",".join(fields) + line_start + "}"
    if isinstance(value, list) and value:
        members = (indented + json_text(each, indented) for each in value)
        return "[" + ",".join(members) + line_start + "]"
    return json.dumps(value)


def render(result: dict[str, Any]) -> str:
    """Return the text that the command prints for a result, with its final line end."""
    return json_text(result) + "\n"
