"""Regular expressions that carry their own examples, and that behave alike in both ports.

They are compiled only when they are first used, since compiling them all takes longer than scoring most files.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

# The end of the text. Python's "$" would also match before a last line end.
TEXT_END = r"\Z"
# Within a class, the characters that JavaScript holds as two, and either half of such a pair.
BEYOND_16_BITS = r"\ud800-\udfff\U00010000-\U0010ffff"
# In a pattern, this stands for the opening of a value of whatever kind was asked for. See `Pattern.for_value`.
VALUE = "§"


class Pattern:
    """Something to search for. Put in another pattern's source, it stands for its own.

    Each text in `takes` has its first match between « and », or is matched whole. No text in `leaves` has a match.
    """

    def __init__(self, source: str, *, takes: list[str], leaves: list[str]) -> None:
        self.source = source
        self.takes = takes
        self.leaves = leaves
        self._by_opening: dict[str, Pattern] = {}

    def __str__(self) -> str:
        return self.source

    @cached_property
    def _compiled(self) -> re.Pattern[str]:
        return re.compile(self.source)

    def for_value(self, opening: str) -> Pattern:
        """Return this pattern with the opening of one sort of value in the place of `VALUE`."""
        if opening not in self._by_opening:
            self._by_opening[opening] = Pattern(self.source.replace(VALUE, opening), takes=[], leaves=[])
        return self._by_opening[opening]

    def find(self, text: str) -> re.Match[str] | None:
        """Return the first match."""
        return self._compiled.search(text)

    def find_all(self, text: str) -> Iterator[re.Match[str]]:
        """Give each match in turn. After an empty one, go on from the next character, as JavaScript does."""
        place = 0
        while place <= len(text) and (match := self._compiled.search(text, place)):
            yield match
            place = max(match.end(), match.start() + 1)

    def first_text(self, text: str) -> str:
        """Return the text of the first match, or an empty text."""
        match = self.find(text)
        return match[0] if match else ""

    def all_texts(self, text: str, group: str | int = 0) -> list[str]:
        """Return the text of each match, or of one of its groups."""
        return [match[group] for match in self._compiled.finditer(text)]

    def split(self, text: str) -> list[str]:
        """Return the pieces between the matches. The pattern must have no group."""
        return self._compiled.split(text)

    def replace(self, text: str, replacement_for: Callable[[re.Match[str]], str]) -> str:
        """Replace each match with what a function makes of it."""
        return self._compiled.sub(replacement_for, text)


class Rewrite:
    """A pattern, and what replaces each of its matches.

    `takes` has some texts, each with what it becomes. The texts in `leaves` stay as they are.
    """

    def __init__(self, source: str, replacement: str, *, takes: dict[str, str], leaves: list[str]) -> None:
        self.source = source
        self.replacement = replacement
        self.takes = takes
        self.leaves = leaves

    @cached_property
    def _compiled(self) -> re.Pattern[str]:
        return re.compile(self.source)

    def apply(self, text: str) -> str:
        return self._compiled.sub(self.replacement, text)


def rewrite(steps: Iterable[Rewrite], text: str) -> str:
    """Apply each step to what the one before it left."""
    for step in steps:
        text = step.apply(text)
    return text
