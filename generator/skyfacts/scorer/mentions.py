"""The places where a text names an answer, and whether several of them name the same one."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from skyfacts.scorer.amounts import ONE

# A text with more numbers to weigh than this names no one answer. It bounds the time that a flood takes.
MAX_MENTIONS = 200
# How many characters on each side of a number can change what it means.
CONTEXT_LENGTH = 80


class Mention(NamedTuple):
    """An answer, as one place in a text gives it. Only an angle or an instant has more than a value."""

    # A word, a date or an amount, according to the kind.
    value: Any
    # What its last digit is worth.
    step: int = 0
    # Whether it is in decimal degrees, and not in sixtieths or within a sign.
    is_decimal: bool = False
    # Whether it is joined to another number, as in a range or a choice.
    is_linked: bool = False


# What a text names if it has a range, a choice or an impossible value. A text that names nothing gives None.
UNCLEAR = Mention(None)


def is_clear(mention: Mention | None) -> bool:
    """Say whether a text named exactly one answer."""
    return mention is not None and mention is not UNCLEAR


def only_one(answers: set[str]) -> Mention | None:
    """Return what a text names, given the distinct answers in it."""
    if len(answers) > 1:
        return UNCLEAR
    return Mention(min(answers)) if answers else None


def text_before(match: re.Match[str]) -> str:
    return match.string[max(0, match.start() - CONTEXT_LENGTH) : match.start()]


def text_after(match: re.Match[str]) -> str:
    return match.string[match.end() : match.end() + CONTEXT_LENGTH]


def measures_agree(one: Mention, other: Mention, difference: Callable[[int, int], int]) -> bool:
    """Say whether the coarser of two mentions is only the finer one said again."""
    fine, coarse = (one, other) if one.step <= other.step else (other, one)
    gap = difference(fine.value, coarse.value)
    # Two in the same form are rivals if they are equally fine, or are joined as in "123° or 123.4°".
    are_rivals = one.step == other.step or one.is_linked or other.is_linked
    if one.is_decimal == other.is_decimal and are_rivals:
        return gap == 0
    is_rounded = 2 * abs(gap) <= coarse.step
    # People leave off minutes and seconds without rounding, so 14:21:50 is also "14:21".
    is_cut_short = not coarse.is_decimal and 0 < gap < coarse.step
    return is_rounded or is_cut_short


def one_measure(mentions: Iterable[Mention], agree: Callable[[Mention, Mention], bool]) -> Mention | None:
    """Return the best of some mentions of an angle or an instant, provided that they all agree."""
    finest_first: list[Mention] = []
    for mention in mentions:
        if mention is UNCLEAR or (finest_first and not agree(finest_first[0], mention)):
            return UNCLEAR
        finest_first.append(mention)
        finest_first.sort(key=lambda each: each.step)
    # Decimal degrees are what is asked for, so another form only restates them.
    for mention in finest_first:
        if mention.is_decimal and mention.step < ONE:
            return mention
    return finest_first[0] if finest_first else None
