"""The example in a question's instruction, which weak models copy and refusals quote."""

from __future__ import annotations

import re
from functools import lru_cache

from skyfacts.scorer.cleaning import flattened
from skyfacts.scorer.mentions import text_after, text_before
from skyfacts.scorer.patterns.examples import EXAMPLE, FIGURES, ONLY_PUNCTUATION, SPACES_AND_DEGREES
from skyfacts.scorer.reasoning import reply_proper


@lru_cache(maxsize=8)  # Every question of a kind has the same instruction.
def _example_in(instruction: str) -> str:
    return EXAMPLE.first_text(instruction)


def _may_hold_copy(text: str, example: str) -> bool:
    """Rule out most texts quickly: any copy has the example's first number."""
    return SPACES_AND_DEGREES.apply(example).partition("±")[0] in text


def _is_copy(figures: str, example: str) -> bool:
    return SPACES_AND_DEGREES.apply(figures) == SPACES_AND_DEGREES.apply(example)


def _is_alone_on_line(figures: re.Match[str]) -> bool:
    line_before = text_before(figures).rpartition("\n")[2]
    line_after = text_after(figures).partition("\n")[0]
    return bool(ONLY_PUNCTUATION.find(line_before + line_after))


def without_quoted_example(plain: str, instruction: str) -> str:
    """Put dots in the place of the example wherever it is within a sentence. Alone on its line, it is an answer."""
    example = _example_in(instruction)
    if not example or not _may_hold_copy(plain, example):
        return plain

    def kept(figures: re.Match[str]) -> str:
        is_quoted = _is_copy(figures[0], example) and not _is_alone_on_line(figures)
        return "…" if is_quoted else figures[0]

    return FIGURES.replace(plain, kept)


def example_fields(reply: str, final: str | None, instruction: str) -> dict[str, bool]:
    """Return what a row says of the example, if there is one: whether the reply has it, and no other answer."""
    example = _example_in(instruction)
    if not example:
        return {}
    is_whole = final is not None and ("±" in final or "±" not in example)
    given = str(final) if is_whole else flattened(reply_proper(reply), has_primes=False)
    return {"example": any(_is_copy(each, example) for each in FIGURES.all_texts(given))}
