"""All that the rest of the scorer may ask of a kind of answer. `kinds.py` has the kinds themselves."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from skyfacts.scorer.cleaning import last_line, unwrapped
from skyfacts.scorer.grammar import Grammar
from skyfacts.scorer.mentions import Mention
from skyfacts.scorer.patterns.clauses import ANY_ASIDE

Value = TypeVar("Value")
Key = TypeVar("Key")


class AnswerKind(ABC, Generic[Value, Key]):
    """How one kind of answer is read, written, judged and summed up.

    `Value` is the type of an answer that has been read, and `Key` the type of what it is judged against.
    A kind gives the abstract methods and its grammar, and overrides whatever else does not suit it.
    """

    # How a sentence gives a value.
    grammar: Grammar
    # It drops the asides from words that name several answers.
    aside = ANY_ASIDE
    # Whether a quotation mark after a digit is a unit of arc.
    has_primes = False
    # Whether the lenient reading sees through typesetting, as the final reading always does.
    lenient_sees_typesetting = False
    # Whether the parts of a value may be spread over a sentence, as a date and its time may.
    spans_clauses = False
    # The unit of a row's `error`, if it has one.
    unit: str | None = None
    # Whether each question has a `rung` and a `tolerance`.
    has_rungs = False

    # ---- Reading a line that is only the answer ----

    def bare_line(self, text: str) -> str:
        """Return the last line of a text, without what may be wrapped round an answer."""
        return unwrapped(last_line(text))

    @abstractmethod
    def read_bare(self, line: str) -> Value | None:
        """Return the value, if the line has just the form that the prompt asks for."""

    # ---- Reading an answer among other words ----

    def respell(self, text: str, prompt: str) -> str:
        """Rewrite the other spellings of a value as `named_in` would have them."""
        return text

    @abstractmethod
    def named_in(self, text: str, prompt: str, is_expected: bool) -> Mention | None:
        """Return what a plain text names. `is_expected` says that the text stands where the answer would."""

    def agree(self, one: Mention, other: Mention) -> bool:
        """Say whether two clear mentions give the same answer."""
        return bool(one.value == other.value)

    def value_from(self, mention: Mention, whole_reply: Callable[[], str]) -> Value:
        """Return the value of a clear mention.

        A kind whose value has a second part looks for it in the plain text that `whole_reply` makes.
        """
        value: Value = mention.value
        return value

    # ---- Writing, judging and summing up ----

    @abstractmethod
    def write(self, value: Value) -> str:
        """Write a value as a row shows it."""

    @abstractmethod
    def read_key(self, accepted: list[str]) -> Key | None:
        """Return what answers are judged against, or None if the key's entry is damaged."""

    @abstractmethod
    def is_right(self, value: Value, key: Key, question: dict[str, Any]) -> bool:
        """Say whether a value counts as right."""

    def row_fields(self, final: Value | None, key: Key) -> dict[str, Any]:
        """Return what a row also says of its final answer. A kind that is graded gives `points` here."""
        return {}

    def family_fields(self, rows: list[dict[str, Any]]) -> dict[str, Any]:
        """Return what the tally of a family also says of its rows."""
        return {}
