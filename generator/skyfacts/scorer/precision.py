"""How far down the ladder a contestant gets: in each family, and in its weakest."""

from __future__ import annotations

import math
from typing import Any

# Shares such as thirds can add up to a hair under a half that they really reach.
ROUNDING_SLACK = 1e-9
# Of two families that reach one rung, that which failed the next is weaker than that which was not asked it.
WEAKEST_FIRST = ("none", "not-measured", "found", "at-least")


def _is_half_right(shares: list[float | None]) -> bool | None:
    """Judge one rung of one family. Return None if the verdict turns on questions that were not asked."""
    if not shares:
        return None
    half = len(shares) / 2 - ROUNDING_SLACK
    right = sum(share for share in shares if share is not None)
    if right >= half:
        return True
    return None if right + shares.count(None) >= half else False


def _finding(precision: float | None, status: str, stopped_at: float | None) -> dict[str, Any]:
    return {"precision": precision, "precisionDetail": {"status": status, "stoppedAt": stopped_at}}


def _descend(marks: list[dict[str, Any]], rungs: list[float]) -> dict[str, Any]:
    """Go down one family's rungs for as long as each is at least half right."""
    reached = None
    for rung in rungs:
        is_half_right = _is_half_right([each["share"] for each in marks if each["rung"] == rung])
        if is_half_right is None:
            return _finding(reached, "at-least" if reached else "not-measured", rung)
        if not is_half_right:
            return _finding(reached, "found" if reached else "none", rung)
        reached = rung
    return _finding(reached, "found", None)


def _strength(finding: dict[str, Any]) -> tuple[float, int]:
    """Order findings from the weakest."""
    return -(finding["precision"] or math.inf), WEAKEST_FIRST.index(finding["precisionDetail"]["status"])


def find_precision(marks: list[dict[str, Any]], families: list[str], rungs: list[float]) -> dict[str, Any]:
    """Return the precision of the weakest family that has any reply, with each family's own in `families`.

    A mark is one question's `family`, its `rung`, whether it was `answered`, and the `share` of its samples that
    are right, which is None if it was not asked. `families` and `rungs` are the whole set's, the coarsest first.
    """
    unanswered = _finding(None, "not-measured", None)
    findings = dict.fromkeys(families, unanswered)
    covered = []
    for family in families:
        own_marks = [each for each in marks if each["family"] == family]
        if any(each["answered"] for each in own_marks):
            findings[family] = _descend(own_marks, rungs)
            covered.append(family)

    headline = min((findings[family] for family in covered), key=_strength, default=unanswered)
    weakest = [family for family in covered if _strength(findings[family]) == _strength(headline)]
    detail = {
        **headline["precisionDetail"],
        "weakest": weakest if weakest != covered else [],
        "covers": covered,
        "leftOut": [family for family in families if family not in covered],
    }
    return {"precision": headline["precision"], "precisionDetail": detail, "families": findings}
