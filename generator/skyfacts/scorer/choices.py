"""Reading YES, NO and DEPENDS."""

from __future__ import annotations

from collections.abc import Callable

from skyfacts.scorer.matching import rewrite
from skyfacts.scorer.patterns.choices import (
    CHOICE_LIST,
    DEPENDS,
    ON_ITS_OWN,
    OPENS_BEFORE_BRACKET,
    QUALIFIED,
    WORD_SPELLINGS,
)


def with_plain_choices(text: str) -> str:
    """Respell an answer that runs into its reason, and a hedge between two answers."""
    return rewrite(WORD_SPELLINGS, text)


def named_yes_or_no(text: str) -> set[str]:
    """Return those of YES and NO that a plain text names."""
    words = ON_ITS_OWN.all_texts(text, "word") + OPENS_BEFORE_BRACKET.all_texts(text, "word")
    if words:
        words += QUALIFIED.all_texts(text, "word")
    return {word.upper() for word in words}


def named_with_depends(text: str, named_others: Callable[[str], set[str]]) -> set[str]:
    """Return the answers that a plain text names, where DEPENDS is allowed beside some others."""
    if "or" in text or "/" in text:
        text = CHOICE_LIST.apply(text)
    named = named_others(text)
    if "depends" in text and DEPENDS.find(text):
        named.add("DEPENDS")
    return named
