"""The one error that users are meant to see."""

import difflib
import re
from collections.abc import Iterable

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class SkyfactsError(Exception):
    """Bad input or a broken installation. The message names the cause and needs no traceback."""


def printable(text: str) -> str:
    """`text` with control and direction characters spelt out, so that it cannot drive a terminal."""
    return _CONTROLS.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def printable_lines(text: str) -> str:
    """Like `printable`, but keeping the line breaks."""
    return "\n".join(map(printable, text.split("\n")))


def shorten(text: str, limit: int = 60) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def quoted(value: object) -> str:
    """A user's value, short and safe enough for a message."""
    return shorten(repr(value))


def suggestion(word: str, choices: Iterable[str], likeness: float = 0.6) -> str:
    """A sentence offering the choice nearest to `word`, or nothing if none is as like it as that, from 0 to 1."""
    by_lower = {choice.lower(): choice for choice in choices}
    nearest = difflib.get_close_matches(word.lower()[:100], by_lower, n=1, cutoff=likeness)
    return f" Did you mean {by_lower[nearest[0]]}?" if nearest else ""
