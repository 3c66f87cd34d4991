"""What the search for statements needs to know about one sort of value."""

from collections.abc import Sequence
from typing import NamedTuple

from skyfacts.scorer.matching import Pattern, Rewrite


class Grammar(NamedTuple):
    """How a sentence gives one sort of value. `patterns/grammars.py` has one for each sort."""

    # The part that matches how a value opens. It takes the place of `VALUE` in other patterns.
    opening: str
    # It drops every word that a line may have and still be only an answer.
    line_words: Rewrite
    # The words up to a value, where they name the very thing that was asked for.
    naming: Pattern
    # The words up to a value, where they only say where or when something is.
    placing: Pattern
    # A sentence is about something else if it names some of one of these, and none that the question names.
    topics: Sequence[Pattern]
    # A sentence that shares one of these with the question is about the question, whatever else it names.
    deciding_topics: Sequence[Pattern] = ()
    # Whether the words after a value may say what it is about, as in "on 3 May Venus turns".
    topic_may_follow: bool = False
