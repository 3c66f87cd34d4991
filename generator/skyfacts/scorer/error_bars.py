"""Reading and writing an estimate, which is a longitude with an error bar."""

from __future__ import annotations

import re
from collections import deque
from enum import Enum
from typing import NamedTuple

from skyfacts.scorer.amounts import amount_of, amount_of_number, amount_text, rounded
from skyfacts.scorer.angles import (
    angle_between,
    angle_that_ends,
    longitude_text,
    signed_degrees,
)
from skyfacts.scorer.matching import rewrite
from skyfacts.scorer.mentions import UNCLEAR, Mention, measures_agree, text_after, text_before
from skyfacts.scorer.patterns.angles import PLUS_OR_MINUS_TERMS
from skyfacts.scorer.patterns.error_bars import (
    BAR,
    BARE_ESTIMATE,
    LABEL_BEFORE,
    OTHER_LEVEL_AFTER,
    OTHER_LEVEL_BEFORE,
    OWNER_AFTER,
    REVISION,
    SENTENCE_BREAK,
    SUPPOSED,
)
from skyfacts.scorer.points import FINEST_BAR, WIDEST_BAR

# Only this many bars from the end of a reply are weighed. It bounds the time that a flood takes.
MAX_BARS = 50


class Estimate(NamedTuple):
    """A longitude, and its error bar if the reply gave one. Both are amounts of degrees."""

    longitude: int
    bar: int | None


class Tie(Enum):
    """How a "±" in a reply is tied to its estimate."""

    # It is on another quantity.
    REMARK = 0
    # It may be the estimate's bar, and counts only if the reply has no firmer one.
    LOOSE = 1
    # It directly follows the estimate, or is labelled as the error bar.
    FIRM = 2
    # It changes the bar, in words that do not say for certain what it is now.
    UNSETTLING = 3


def estimate_text(estimate: Estimate) -> str:
    """Write an estimate in the form that the prompt asks for."""
    longitude = longitude_text(estimate.longitude)
    return longitude if estimate.bar is None else f"{longitude} ± {amount_text(estimate.bar)}"


def bare_estimate(line: str) -> Estimate | None:
    """Return the estimate, if the line is only a longitude and its bar."""
    bare = BARE_ESTIMATE.find(line)
    return Estimate(signed_degrees(bare), amount_of(bare["bar"])) if bare else None


def scored_bar(bar: int) -> int:
    """Bring a bar within the limits that points are given for."""
    return min(max(bar, amount_of_number(FINEST_BAR)), amount_of_number(WIDEST_BAR))


def _size_of(bar: re.Match[str]) -> int | None:
    """Return the size of a bar in degrees, if it could be read whole."""
    if bar[0] == "±":
        return None
    degrees = amount_of(bar["degrees"] or bar["whole_degrees"] or "0")
    minutes = amount_of(bar["minutes"] or bar["whole_minutes"] or bar["and_minutes"] or "0")
    seconds = amount_of(bar["seconds"] or bar["and_seconds"] or bar["last_seconds"] or "0")
    sixtieths = (minutes * 60 + seconds) // 3600
    # Rounding must not make nothing of a bar.
    return degrees + (rounded(sixtieths) or sixtieths)


def _is_the_estimate(angle: Mention, estimate: Mention) -> bool:
    """Say whether an angle is the estimate itself, or restates it in sixtieths or within a sign."""
    if angle is UNCLEAR:
        return False
    if angle.is_decimal:
        return angle_between(angle.value, estimate.value) == 0
    return measures_agree(angle, estimate, angle_between)


def _tie_by_place(before: str, after: str, estimate: Mention) -> Tie:
    """Say how a bar is tied to the estimate by the value that it follows, or by its label."""
    label = LABEL_BEFORE.find(before)
    if not label:
        beside = angle_that_ends(before)
        return Tie.FIRM if beside and _is_the_estimate(beside, estimate) else Tie.REMARK
    # A label just under another value is that value's.
    above = angle_that_ends(rewrite(PLUS_OR_MINUS_TERMS, before[: label.start()]))
    if OWNER_AFTER.find(after) or (above and not _is_the_estimate(above, estimate)):
        return Tie.REMARK
    return Tie.FIRM if label["firm"] else Tie.LOOSE


def _tie_of(bar: re.Match[str], estimate: Mention) -> Tie:
    """Say how a bar is tied to the estimate, by its place and by what its sentence says of it."""
    before = text_before(bar)
    after = text_after(bar)
    sentence = SENTENCE_BREAK.split(before)[-1]
    tie = _tie_by_place(before, after, estimate)
    if SUPPOSED.find(sentence):
        # "I would say 12 ± 2" gives an estimate, but "I could narrow the bar to ± 1" gives no bar.
        return Tie.LOOSE if tie is Tie.FIRM and not LABEL_BEFORE.find(before) else Tie.REMARK
    if tie is not Tie.FIRM:
        return Tie.UNSETTLING if REVISION.find(sentence) else tie
    is_at_other_level = OTHER_LEVEL_BEFORE.find(sentence) or OTHER_LEVEL_AFTER.find(after)
    return Tie.LOOSE if is_at_other_level else tie


def bar_for(estimate: Mention, plain: str) -> int | None:
    """Return the last bar in a plain reply that belongs to the estimate.

    If none is tied to it firmly, those that are tied loosely must all be the same.
    """
    loose_sizes = set()
    for bar in reversed(deque(BAR.find_all(f"\n{plain}"), MAX_BARS)):
        tie = _tie_of(bar, estimate)
        if tie is Tie.FIRM:
            return _size_of(bar)
        if tie is Tie.UNSETTLING:
            return None
        if tie is Tie.LOOSE:
            loose_sizes.add(_size_of(bar))
    return loose_sizes.pop() if len(loose_sizes) == 1 else None
