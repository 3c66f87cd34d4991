"""Summing up rows: for a whole set, for each family and for each rung."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from skyfacts.scorer.errors import ScorerError
from skyfacts.scorer.kinds import KINDS
from skyfacts.scorer.precision import find_precision

# Points have six decimals, so they are added up as whole millionths.
MILLION = 10**6
# No array in JavaScript has an index as large as this.
NOT_AN_INDEX = 2**32 - 1


def fraction(correct: int, count: int) -> float:
    """Return a score to four decimals, with halves up. 0 and 1 are integers, which is how JavaScript prints them."""
    if not count:
        return 0
    ten_thousandths = (correct * 20000 + count) // (2 * count)
    return ten_thousandths / 10000 if ten_thousandths % 10000 else ten_thousandths // 10000


def _points_of(rows: list[dict[str, Any]]) -> dict[str, float]:
    """Add up points. A row of a kind that is not graded earns one for a right final answer."""
    millionths = sum(round(row.get("points", row["final"]) * MILLION) for row in rows)
    return {"total": millionths / MILLION, "score": fraction(millionths, len(rows) * MILLION)}


def tally(rows: list[dict[str, Any]]) -> dict[str, Any]:
    """Count and score some rows, under each reading and by any points that they have."""
    result: dict[str, Any] = {"count": len(rows)}
    for reading in ("strict", "lenient", "final"):
        correct = sum(row[reading] for row in rows)
        result[reading] = {"correct": correct, "score": fraction(correct, len(rows))}
    if any("points" in row for row in rows):
        result["points"] = _points_of(rows)
    readings = [row["reading"] for row in rows]
    result["readings"] = {name: readings.count(name) for name in ("strict", "lenient", "unparsed")}
    return result


def _grouped(rows: list[dict[str, Any]], group_of: Callable[[dict[str, Any]], Any]) -> dict[Any, Any]:
    groups: dict[Any, list[dict[str, Any]]] = {}
    for row in rows:
        groups.setdefault(group_of(row), []).append(row)
    return groups


def _family_tally(rows: list[dict[str, Any]], questions: dict[str, Any]) -> dict[str, Any]:
    """Tally one family, with whatever the kinds of its questions add."""
    kinds = dict.fromkeys(KINDS[questions[row["id"]]["answer"]] for row in rows)
    units = {kind.unit for kind in kinds if kind.unit}
    if len(units) > 1:
        raise ScorerError("items.json: a family mixes degrees and instants")
    result = tally(rows)
    for kind in kinds:
        result |= kind.family_fields(rows)
    return result


def _javascript_order(name: str) -> int:
    """Sort keys as a JavaScript object lists them: array indices first, by value, and then the rest as added."""
    is_short_number = name.isascii() and name.isdigit() and len(name) <= len(str(NOT_AN_INDEX))
    is_index = is_short_number and str(int(name)) == name
    return min(int(name), NOT_AN_INDEX) if is_index else NOT_AN_INDEX


def _family_tallies(rows: list[dict[str, Any]], questions: dict[str, Any]) -> dict[str, Any]:
    """Return the tally of each family, by its name. The questions are by id."""
    families = _grouped(rows, lambda row: row["family"])
    return {
        name: _family_tally(families[name], questions) for name in sorted(families, key=_javascript_order)
    }


def breakdown(rows: list[dict[str, Any]], questions: dict[str, Any], answered: set[str]) -> dict[str, Any]:
    """Return the tally of each family and, if any question is on a rung, those of the rungs and the precisions.

    The questions are by id, and `answered` has the ids of those with a reply.
    """
    families = _family_tallies(rows, questions)
    on_rungs = [row for row in rows if KINDS[questions[row["id"]]["answer"]].has_rungs]
    if not on_rungs:
        return {"families": families}
    by_rung = _grouped(on_rungs, lambda row: questions[row["id"]]["rung"])
    rungs = sorted(by_rung, reverse=True)
    marks = [
        {
            "family": row["family"],
            "rung": questions[row["id"]]["rung"],
            "answered": row["id"] in answered,
            "share": int(row["final"]),
        }
        for row in on_rungs
    ]
    found = find_precision(marks, list(dict.fromkeys(row["family"] for row in on_rungs)), rungs)
    for name, finding in found["families"].items():
        families[name] |= finding
    return {
        "families": families,
        "rungs": [{"rung": rung, **tally(by_rung[rung])} for rung in rungs],
        "precision": found["precision"],
        "precisionDetail": found["precisionDetail"],
    }
