"""A question as reading sees it, and the steps of reading that depend on the question."""

from __future__ import annotations

from functools import lru_cache
from typing import Any, NamedTuple

from skyfacts.scorer.answer_kind import AnswerKind
from skyfacts.scorer.cleaning import flattened, without_prompt
from skyfacts.scorer.errors import ScorerError
from skyfacts.scorer.examples import without_quoted_example
from skyfacts.scorer.kinds import KINDS
from skyfacts.scorer.matching import Pattern
from skyfacts.scorer.mentions import Mention
from skyfacts.scorer.printing import json_text


class Query(NamedTuple):
    """All that reading knows of a question. The key is no part of it."""

    kind: AnswerKind[Any, Any]
    prompt: str
    instruction: str

    def fitted(self, pattern: Pattern) -> Pattern:
        """Return a pattern that has `VALUE` in it, fitted to the kind that is asked for."""
        return pattern.for_value(self.kind.grammar.opening)

    def named_in_prose(self, text: str) -> Mention | None:
        """Return what a plain text names, where it may be about anything."""
        return self.kind.named_in(text, self.prompt, is_expected=False)

    def named_as_answer(self, text: str) -> Mention | None:
        """Return what a plain text names, where it stands in the place of the answer."""
        return self.kind.named_in(text, self.prompt, is_expected=True)


def query_for(kind_name: str, prompt: str, instruction: str) -> Query:
    if kind_name not in KINDS:
        raise ScorerError(f"unknown answer kind {json_text(kind_name)}")
    return Query(KINDS[kind_name], prompt, instruction)


@lru_cache(maxsize=2)  # The lenient and the final reading usually need the same one.
def plain_text(text: str, query: Query) -> str:
    """Return a text with no typesetting and no copy of the prompt, and with one spelling of each value."""

    def clean(each: str) -> str:
        return flattened(each, query.kind.has_primes)

    cleaned = without_prompt(text, query.prompt, query.instruction, clean)
    return without_quoted_example(query.kind.respell(cleaned, query.prompt), query.instruction)
