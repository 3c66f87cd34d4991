"""Setting aside all that is not reply: reasoning, special tokens, code fences and invented turns."""

from __future__ import annotations

from skyfacts.scorer.cleaning import searchable
from skyfacts.scorer.matching import rewrite
from skyfacts.scorer.patterns.reasoning import NEXT_TURN, REASONING_ENDS, REASONING_OPENS, SPECIAL_TOKENS
from skyfacts.scorer.patterns.words import SPACES


def after_thinking(reply: str) -> str:
    """Return the text for the strict and lenient readings, to which only <think> marks reasoning."""
    text = searchable(reply).rpartition("</think>")[2]
    return "" if "<think>" in text else text


def reply_proper(reply: str) -> str:
    """Return the text for the final reading, with no reasoning, special tokens or code fences.

    It is in lower case, and follows a line end. Reasoning that opens and never closes leaves nothing.
    """
    text = REASONING_ENDS.split(searchable(reply))[-1]
    if REASONING_OPENS.find(text):
        return ""
    return rewrite(SPECIAL_TOKENS, f"\n{text}")


def before_invented_turn(text: str) -> str | None:
    """Return the model's own turn, if it went on to invent another. A question that opens the text is only an echo."""
    turns = NEXT_TURN.split(text.lstrip(SPACES + "\n"))
    return f"\n{turns[0]}" if len(turns) > 1 else None
