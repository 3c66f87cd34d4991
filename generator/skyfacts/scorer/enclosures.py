"""Reading the boxes, tags and fields of JSON that enclose an answer."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from skyfacts.scorer.choosing import chosen
from skyfacts.scorer.cleaning import flattened, lower
from skyfacts.scorer.leads import Firmness
from skyfacts.scorer.mentions import UNCLEAR, text_after, text_before
from skyfacts.scorer.patterns.enclosures import (
    BRACE,
    ENCLOSURE,
    ENDS_IN_BAR,
    JSON_ESCAPE,
    JSON_VALUE,
    ONLY_A_HEDGE,
    SEQUEL,
)
from skyfacts.scorer.patterns.statements import LABEL
from skyfacts.scorer.query import Query, plain_text
from skyfacts.scorer.statements import Remark, Statement, statements_in, value_in


class Enclosed(NamedTuple):
    """What an enclosure holds, and what follows it. One that never closes holds all the rest."""

    inside: str
    rest: str


def _unescaped(escape: re.Match[str]) -> str:
    if escape["code"]:
        return chr(int(escape["code"], 16))
    return "\n" if escape["character"] == "n" else escape["character"]


def _in_field(text: str) -> Enclosed:
    value = JSON_VALUE.first_text(text)
    inside = lower(JSON_ESCAPE.replace(value, _unescaped))
    # The object's other fields only explain its answer, so they are passed over.
    rest = text[len(value) :].rpartition("}")[2]
    return Enclosed(inside, rest)


def _in_box(text: str) -> Enclosed:
    depth = 1
    for brace in BRACE.find_all(text):
        depth += 1 if brace[0] == "{" else -1
        if depth == 0:
            return Enclosed(text[: brace.start()], text[brace.end() :])
    return Enclosed(text, "")


def _enclosed_by(opener: re.Match[str], text: str) -> Enclosed:
    """Part the text that follows an opener at the place where the enclosure closes."""
    if opener["box"]:
        return _in_box(text)
    if opener["field"]:
        return _in_field(text)
    closer = f"</{opener['tag']}>" if opener["tag"] else "<|end_of_box|>"
    inside, _, rest = text.partition(closer)
    return Enclosed(inside, rest)


def _last_enclosed(openers: list[re.Match[str]], text: str, query: Query) -> Enclosed:
    """Return the last enclosure. If only "or" parts it from the one before, it holds both, as a choice."""
    last = _enclosed_by(openers[-1], text[openers[-1].end() :])
    if len(openers) == 1:
        return last
    previous = _enclosed_by(openers[-2], text[openers[-2].end() : openers[-1].start()])
    if ONLY_A_HEDGE.find(flattened(previous.rest, query.kind.has_primes)):
        return Enclosed(f"{previous.inside} or {last.inside}", last.rest)
    return last


def _holds_a_bar(opener: re.Match[str], query: Query) -> bool:
    """Say whether an enclosure holds only the error bar of an answer, as the second of two boxes may."""
    inside = _enclosed_by(opener, text_after(opener)).inside
    if "±" in plain_text(inside, query):
        return False
    return bool(ENDS_IN_BAR.find(plain_text(f"\n{text_before(opener)} {inside}", query)))


def _enclosed_statement(inside: str, sequel: str, query: Query) -> Statement:
    """Return the statement that an enclosure makes. Both texts are plain."""
    # One that has several lines or a label is read as a reply of its own.
    is_a_reply = "\n" in inside or LABEL.find(inside)
    own = chosen(statements_in(inside, query), query) if is_a_reply else None
    if own:
        return Statement(own.mention, "mark", Firmness.MARKED, own.words)
    words = inside + sequel
    return Statement(value_in(words, query) or UNCLEAR, "mark", Firmness.MARKED, words)


def statements_of_reply(text: str, query: Query) -> Iterator[Statement | Remark]:
    """Give each statement and each remark of a text that has not been cleaned, from its end upward.

    The last enclosure is a statement whatever it holds, so nothing above it matters.
    """
    openers = list(ENCLOSURE.find_all(text))
    if openers and _holds_a_bar(openers[-1], query):
        openers.pop()
    if not openers:
        yield from statements_in(plain_text(text, query), query)
        return
    enclosed = _last_enclosed(openers, text, query)
    inside = plain_text(f"\n{enclosed.inside}", query).strip(" \n")
    after = plain_text(enclosed.rest, query)
    sequel = query.fitted(SEQUEL).first_text(after)
    # The dots stand for the enclosure, so that the rest of its line is not taken for a line of its own.
    yield from statements_in(f"…{after[len(sequel) :]}", query)
    yield _enclosed_statement(inside, sequel, query)
