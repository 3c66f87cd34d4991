"""Finding the words that lead up to a value in a sentence, and how firmly they give it as the answer."""

from __future__ import annotations

from collections.abc import Iterator
from enum import IntEnum
from itertools import islice
from typing import NamedTuple

from skyfacts.scorer.cleaning import lower
from skyfacts.scorer.matching import Pattern
from skyfacts.scorer.patterns.clauses import ASIDE_FROM_TOPIC, CLAUSE_BREAK
from skyfacts.scorer.patterns.statements import (
    COMMITMENT,
    CONDITION,
    CUE,
    HINT,
    INFERENCE,
    LABEL,
    PUTTING,
    SCENE,
    VARIANT,
)
from skyfacts.scorer.patterns.topics import OTHER_QUANTITY
from skyfacts.scorer.query import Query

# Only this many leads of each sort are tried in one sentence. It bounds the time that a flood takes.
MAX_LEADS = 3


class Firmness(IntEnum):
    """How firmly some words give the answer, from the least firm to the most."""

    HINTED = 0  # "We get 123°."
    PLACED = 1  # "Mars is at 123°."
    NAMED = 2  # "The longitude is 123°."
    CONCLUDED = 3  # "So the longitude is 123°."
    MARKED = 4  # "Answer: 123°", a box, or a line that has nothing else.


class Lead(NamedTuple):
    """The words that lead up to a value, with the rest of their sentence on each side."""

    before: str
    words: str
    after: str
    firmness: Firmness


def first_clause(words: str, query: Query) -> str:
    return query.fitted(CLAUSE_BREAK).split(words)[0]


def is_off_topic(words: str, query: Query) -> bool:
    """Say whether some words are about another body, time or quantity than the question is."""
    grammar = query.kind.grammar
    names_another = False
    # Without the prompt there is nothing to hold a topic against.
    for topic in grammar.topics if query.prompt else ():
        named = set(topic.all_texts(words))
        if not named:
            continue
        if named.isdisjoint(topic.all_texts(lower(query.prompt))):
            names_another = True
        elif topic in grammar.deciding_topics:
            return False
    return names_another or bool(OTHER_QUANTITY.find(words))


def _topic_words(lead: Lead, query: Query) -> str:
    """Return the words that say what a lead's value is a value of."""
    # A label or a commitment speaks of the answer, whatever the rest of its sentence is about.
    if lead.firmness >= Firmness.CONCLUDED:
        return lead.words
    # An opening phrase, such as "Counting from the Sun,", matters only if it sets the scene.
    before = lead.before if SCENE.find(lead.before) else lead.before.rpartition(", ")[2]
    after = first_clause(lead.after, query) if query.kind.grammar.topic_may_follow else ""
    return before + lead.words + after


def _firmness_in_context(lead: Lead, pattern: Pattern) -> Firmness:
    """Raise a lead that follows a word such as "so", and lower one that names only a variant of the answer."""
    so_far = lead.before + lead.words
    # An inference has such a word by definition, so it gains nothing by it.
    if lead.firmness < Firmness.CONCLUDED and pattern is not INFERENCE and CUE.find(so_far):
        return Firmness.NAMED if lead.firmness == Firmness.HINTED else Firmness.CONCLUDED
    if lead.firmness == Firmness.NAMED and VARIANT.find(so_far):
        return Firmness.PLACED
    return lead.firmness


def leads_in(sentence: str, query: Query) -> Iterator[Lead]:
    """Give the leads of a sentence that bear on the question, starting with the firmest sort."""
    grammar = query.kind.grammar
    sorts = [
        (LABEL, Firmness.MARKED),
        (COMMITMENT, Firmness.CONCLUDED),
        (grammar.naming, Firmness.NAMED),
        (PUTTING, Firmness.NAMED),
        (grammar.placing, Firmness.PLACED),
        (HINT, Firmness.HINTED),
        (INFERENCE, Firmness.HINTED),
    ]
    for pattern, firmness in sorts:
        for match in islice(query.fitted(pattern).find_all(sentence), MAX_LEADS):
            lead = Lead(sentence[: match.start()], match[0], sentence[match.end() :], firmness)
            topic_words = ASIDE_FROM_TOPIC.apply(_topic_words(lead, query))
            if not is_off_topic(topic_words, query) and not CONDITION.find(lead.before):
                yield lead._replace(firmness=_firmness_in_context(lead, pattern))
