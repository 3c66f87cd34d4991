"""Choosing which of a reply's statements is its final answer."""

from __future__ import annotations

from collections.abc import Iterable

from skyfacts.scorer.leads import Firmness
from skyfacts.scorer.mentions import UNCLEAR
from skyfacts.scorer.patterns.statements import CORRECTION, EXPLANATION
from skyfacts.scorer.query import Query
from skyfacts.scorer.statements import Remark, Statement

# A hint counts only near the end of a reply, with no more remarks than this below it.
MAX_REMARKS_BELOW_HINT = 2


def _is_firmer(earlier: Statement, later: Statement, later_is_explanation: bool) -> bool:
    """Say whether an earlier statement is the answer, and a later one only a note on it."""
    # Under a heading such as "Check:", whatever falls short of a conclusion explains an answer above it.
    if later_is_explanation:
        return later.firmness < Firmness.CONCLUDED
    # Elsewhere the later one stands, unless it is weak and the earlier one is strong. One that is NAMED is neither.
    later_is_weak = later.firmness <= Firmness.PLACED
    earlier_is_strong = earlier.firmness >= Firmness.CONCLUDED
    return later_is_weak and earlier_is_strong


def _is_restated(earlier: Statement, later: Statement, query: Query) -> bool:
    """Say whether a firm measure is only said again by a later statement, and no more exactly."""
    is_as_fine = 0 < earlier.mention.step <= later.mention.step
    is_firm = earlier.firmness == Firmness.MARKED or earlier.firmness > later.firmness
    return is_firm and is_as_fine and query.kind.agree(earlier.mention, later.mention)


def _is_contested(earlier: Statement, remark_on_it: str, later: Statement, query: Query) -> bool:
    """Say whether a weak statement, which may be an aside, contradicts one that was fit to be the answer."""
    if later.firmness > Firmness.PLACED or UNCLEAR in (earlier.mention, later.mention):
        return False
    has_margin = "±" in earlier.words + remark_on_it
    was_fit = has_margin or earlier.firmness == Firmness.NAMED
    return was_fit and not query.kind.agree(earlier.mention, later.mention)


def chosen(upward: Iterable[Statement | Remark], query: Query) -> Statement | None:
    """Take the first statement from the end, unless one above it is firmer or says the same more exactly.

    If it is weak and one above it says otherwise, there is no telling which is the answer.
    """
    best = None
    remarks_below = 0
    last_remark = ""
    best_is_explanation = False
    for each in upward:
        if isinstance(each, Remark):
            remarks_below += 1
        elif best is None:
            if each.firmness > Firmness.HINTED or remarks_below <= MAX_REMARKS_BELOW_HINT:
                best = each
        elif _is_firmer(each, best, best_is_explanation) or _is_restated(each, best, query):
            best = each
        elif _is_contested(each, last_remark, best, query):
            best = best._replace(mention=UNCLEAR)
        last_remark = each.words if isinstance(each, Remark) else ""

        if best is None:
            continue
        # Nothing beats a marked statement, and whatever is above a correction has been taken back.
        if best.firmness == Firmness.MARKED or CORRECTION.find(each.words):
            break
        if EXPLANATION.find(each.words):
            best_is_explanation = True
    return best
