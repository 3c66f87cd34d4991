"""Reading the signs of the zodiac."""

from __future__ import annotations

from skyfacts.scorer.patterns.signs import ASSISTANT, SIGN, SIGN_NAMES, VARIATION_SELECTOR

SIGNS = [name.capitalize() for name in SIGN_NAMES.split("|")]
SIGN_BY_NAME = {sign.lower(): sign for sign in SIGNS}
SIGN_BY_SYMBOL = {chr(ord("♈") + place): sign for place, sign in enumerate(SIGNS)}
SIGN_BY_SPELLING = SIGN_BY_NAME | SIGN_BY_SYMBOL


def bare_sign(line: str) -> str | None:
    """Return the sign, if the line is only its name or its symbol."""
    return SIGN_BY_SPELLING.get(VARIATION_SELECTOR.apply(line))


def named_signs(text: str) -> set[str]:
    """Return the signs that a plain text names."""
    if "gemini" in text:
        text = ASSISTANT.apply(text)
    return {SIGN_BY_SPELLING[spelling] for spelling in SIGN.all_texts(text)}
