"""The three readings of a reply: strict, lenient and final. None of them sees the key."""

from __future__ import annotations

from typing import Any, NamedTuple

from skyfacts.scorer.choosing import chosen
from skyfacts.scorer.cleaning import abridged, simplified, without_prompt
from skyfacts.scorer.enclosures import statements_of_reply
from skyfacts.scorer.leads import Firmness
from skyfacts.scorer.mentions import UNCLEAR
from skyfacts.scorer.patterns.statements import DECLINING, REFUSAL
from skyfacts.scorer.query import Query, plain_text, query_for
from skyfacts.scorer.reasoning import after_thinking, before_invented_turn, reply_proper
from skyfacts.scorer.statements import Statement

# A reply of up to this many characters needs no statement, if it names one answer.
MAX_SHORT_REPLY = 200
# A row shows this many characters from the end of the words that were read.
MAX_WORDS_SHOWN = 200


class Answer(NamedTuple):
    """The strict or lenient answer of a reply, or None, and its reading: "strict", "lenient" or "unparsed"."""

    value: Any
    reading: str


class FinalAnswer(NamedTuple):
    """The final answer of a reply, the sort of statement that gave it, and the words that were read.

    Words that hedge are kept, though they give no answer.
    """

    value: Any = None
    by: str | None = None
    words: str | None = None


def strict_or_lenient(reply: str | None, query: Query) -> Answer:
    """Read a reply strictly if it has the form that was asked for, and otherwise leniently."""
    kind = query.kind
    text = after_thinking(reply or "")
    bare = kind.read_bare(kind.bare_line(text))
    if bare is not None:
        return Answer(bare, "strict")

    if kind.lenient_sees_typesetting:
        plain = plain_text(f"\n{text}", query)
    else:
        plain = without_prompt(text, query.prompt, query.instruction, simplified)
    named = query.named_in_prose(plain)
    if named is None or named is UNCLEAR:
        return Answer(None, "unparsed")
    return Answer(kind.value_from(named, lambda: plain), "lenient")


def _answer_of(statement: Statement, text: str, query: Query) -> FinalAnswer:
    words = statement.words[-MAX_WORDS_SHOWN:]
    if statement.mention is UNCLEAR:
        return FinalAnswer(words=words)
    value = query.kind.value_from(statement.mention, lambda: plain_text(text, query))
    return FinalAnswer(value, statement.by, words)


def _stated_answer(text: str, query: Query) -> FinalAnswer | None:
    """Return the outcome of the statement that decides a text, if it has any statement."""
    line = query.kind.bare_line(text)
    bare = query.kind.read_bare(line)
    if bare is not None:
        return FinalAnswer(bare, "line", line[-MAX_WORDS_SHOWN:])
    statement = chosen(statements_of_reply(abridged(text), query), query)
    return _answer_of(statement, text, query) if statement else None


def _short_answer(text: str, query: Query) -> FinalAnswer | None:
    """Return the one answer that a short reply names, unless the reply is a refusal."""
    plain = plain_text(text, query).strip(" \n")
    if len(plain) > MAX_SHORT_REPLY or REFUSAL.find(plain):
        return None
    named = query.named_in_prose(plain)
    if named is None or named is UNCLEAR:
        return None
    return _answer_of(Statement(named, "sentence", Firmness.HINTED, plain), text, query)


def final_answer(reply: str | None, query: Query) -> FinalAnswer:
    """Return what a careful person would take as the final answer of a reply."""
    text = reply_proper(reply or "")
    own_turn = before_invented_turn(text)
    if own_turn is not None:
        answer = _stated_answer(own_turn, query)
        # If nothing is stated or declined before what looked like another turn, that was only the question restated.
        if answer or DECLINING.find(plain_text(own_turn, query)):
            return answer or FinalAnswer()
    return _stated_answer(text, query) or _short_answer(text, query) or FinalAnswer()


def value_text(value: Any, query: Query) -> str | None:
    """Write a value as a row shows it, if there is one."""
    return None if value is None else query.kind.write(value)


# ---- For programs that import the scorer. These take the name of a kind, and give values as text. ----


def read_reply(reply: str | None, kind: str, prompt: str = "", instruction: str = "") -> Answer:
    """Return the strict or lenient answer of a reply, and the reading that found it."""
    query = query_for(kind, prompt, instruction)
    answer = strict_or_lenient(reply, query)
    return Answer(value_text(answer.value, query), answer.reading)


def find_final(reply: str | None, kind: str, prompt: str = "", instruction: str = "") -> FinalAnswer:
    """Return the final answer of a reply, the sort of statement that gave it, and the words that were read."""
    query = query_for(kind, prompt, instruction)
    final = final_answer(reply, query)
    return FinalAnswer(value_text(final.value, query), final.by, final.words)


def read_final(reply: str | None, kind: str, prompt: str = "", instruction: str = "") -> str | None:
    """Return the final answer of a reply, if it has one."""
    query = query_for(kind, prompt, instruction)
    return value_text(final_answer(reply, query).value, query)
