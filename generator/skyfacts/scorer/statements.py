"""Going through a plain text from its end, and telling the statements of the answer from the remarks."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from skyfacts.scorer.leads import Firmness, Lead, first_clause, is_off_topic, leads_in
from skyfacts.scorer.mentions import CONTEXT_LENGTH, UNCLEAR, Mention, is_clear
from skyfacts.scorer.patterns.clauses import DENIAL, EQUALS, GUESS, SENTENCE_END
from skyfacts.scorer.patterns.cleaning import DOUBLE_SPACES
from skyfacts.scorer.patterns.statements import (
    ANSWER_LABEL,
    ASIDE_IN_LINE,
    BREAK_BEFORE_GUESS,
    FIELD_NAME,
    ITEM_NUMBER,
    LABEL,
    LEAD_IN,
    OPENS_WITH_CONTRAST,
    OPENS_WITH_VALUE,
    TWO_ESTIMATES,
    UNFINISHED_LINE,
    VALUE_OR_ANSWER,
)
from skyfacts.scorer.patterns.topics import OTHER_QUANTITY
from skyfacts.scorer.query import Query

# These bound the time that a flood takes: the lines of a text, the sentences of a line, and their characters.
MAX_LINES = 300
MAX_SENTENCES = 300
MAX_SENTENCE_LENGTH = 1000
# How many of the lines or sentences below a statement may hold more of it.
LINES_BELOW = 3
# "Answer:" with fewer characters than this after it, and no value, says that there is none.
SHORT_NON_ANSWER = 30


class Statement(NamedTuple):
    """Some words that give the answer, or that hedge between answers."""

    mention: Mention
    # The sort of statement, as a row's `finalBy` names it: "line", "mark" or "sentence".
    by: str
    firmness: Firmness
    words: str


class Remark(NamedTuple):
    """A sentence that does not give the answer."""

    words: str


def value_in(words: str, query: Query) -> Mention | None:
    """Return the answer in some words that stand where it is expected.

    If they name several and do not hedge, drop asides, then later clauses, then all but an equation's last term.
    """
    if DENIAL.find(words):
        return UNCLEAR
    named = query.named_as_answer(words)
    if named is not UNCLEAR or query.fitted(GUESS).find(words):
        return named
    without_asides = DOUBLE_SPACES.apply(query.kind.aside.apply(words))
    clause = first_clause(without_asides, query)
    last_term = query.fitted(EQUALS).split(clause)[-1]
    for fewer_words in (without_asides, clause, last_term):
        named = query.named_as_answer(fewer_words)
        if is_clear(named):
            return named
    return UNCLEAR


def _under_heading(below: list[str]) -> str:
    """Return the line that a heading introduces. One line that only leads in to it may come between."""
    for line in below[:2]:
        if not UNFINISHED_LINE.find(line):
            return line
    return ""


def _statement_after(lead: Lead, below: list[str], query: Query) -> Statement | None:
    """Return the statement that a lead begins, if an answer follows it."""
    words = lead.before + lead.words + lead.after
    rest = lead.after
    is_label = lead.firmness == Firmness.MARKED
    if is_label and not rest.strip(" :.…"):
        rest = f" {_under_heading(below)}"
        words += rest
    elif not is_label and not query.kind.spans_clauses:
        clause = first_clause(rest, query)
        # A later clause matters only if it has a second guess at a value that the first one gives.
        if not query.fitted(GUESS).find(rest) or not query.named_as_answer(clause):
            rest = clause

    named = query.named_in_prose(words) if query.kind.spans_clauses else None
    if not is_clear(named):
        named = value_in(rest, query)
    if named and TWO_ESTIMATES.find(words):
        named = UNCLEAR
    says_there_is_none = len(rest) < SHORT_NON_ANSWER and ANSWER_LABEL.find(lead.words)
    if not named and not says_there_is_none:
        return None

    by = "mark" if is_label or FIELD_NAME.find(lead.before + lead.words) else "sentence"
    return Statement(named or UNCLEAR, by, lead.firmness, words)


def _sentence_statement(sentence: str, below: list[str], query: Query) -> Statement | None:
    if not query.fitted(VALUE_OR_ANSWER).find(sentence):
        return None
    for lead in leads_in(sentence, query):
        if statement := _statement_after(lead, below, query):
            return statement
    return None


def _line_value(line: str, query: Query) -> Mention | None:
    """Return what a line names, if it has no other words outside an aside."""
    line_words = query.kind.grammar.line_words
    start = line[:MAX_SENTENCE_LENGTH]
    if not line_words.apply(start):
        return query.named_as_answer(line)
    if "(" in start and not line_words.apply(ASIDE_IN_LINE.apply(start)):
        return value_in(line, query)
    return None


def _introduces_other_quantity(line: str) -> bool:
    """Say whether a line ends as "the latitude is" does, so that the value below it is not the answer."""
    lead_in = LEAD_IN.first_text(line[-CONTEXT_LENGTH:])
    return bool(OTHER_QUANTITY.find(lead_in)) and not LABEL.find(lead_in)


def _line_statement(line: str, above: str, further_up: str, query: Query) -> Statement | None:
    """Return the statement of a line that is only an answer."""
    named = _line_value(line, query)
    if not named or _introduces_other_quantity(above):
        return None
    # Two such lines that differ are a list of candidates, if they are together or only a contrast parts them.
    rival = _line_value(further_up if OPENS_WITH_CONTRAST.find(above) else above, query) or UNCLEAR
    if is_clear(named) and is_clear(rival) and not query.kind.agree(rival, named):
        named = UNCLEAR
    return Statement(named, "line", Firmness.MARKED, line)


def _sentences_upward(line: str, below: list[str], query: Query) -> Iterator[Statement | Remark]:
    sentences = query.fitted(SENTENCE_END).split(line)[-MAX_SENTENCES:]
    for place in reversed(range(len(sentences))):
        sentence = sentences[place][-MAX_SENTENCE_LENGTH:]
        following = (sentences[place + 1 :] + below)[:LINES_BELOW]
        yield _sentence_statement(sentence, following, query) or Remark(sentence)


def _lines_of(plain: str, query: Query) -> list[str]:
    joined = " ".join(query.fitted(BREAK_BEFORE_GUESS).split(plain))
    lines = ITEM_NUMBER.apply(joined).strip(" \n").split("\n")
    return [line.strip(" ") for line in lines]


def statements_in(plain: str, query: Query) -> Iterator[Statement | Remark]:
    """Give each statement and each remark of a plain text, from its end upward."""
    lines = _lines_of(plain, query)
    for place in reversed(range(len(lines))[-MAX_LINES:]):
        above = lines[place - 1] if place > 0 else ""
        further_up = lines[place - 2] if place > 1 else ""
        below = lines[place + 1 : place + 1 + LINES_BELOW]
        if statement := _line_statement(lines[place], above, further_up, query):
            yield statement
        else:
            yield from _sentences_upward(lines[place], below, query)

    # A reply that opens with a value has given its answer at once, so it is read as if a lead came first.
    first = query.fitted(SENTENCE_END).split(lines[0][:MAX_SENTENCE_LENGTH])[0]
    if query.fitted(OPENS_WITH_VALUE).find(first) and not is_off_topic(first, query):
        below = lines[1 : 1 + LINES_BELOW]
        yield _sentence_statement(f"so it is {first}", below, query) or Remark(first)
