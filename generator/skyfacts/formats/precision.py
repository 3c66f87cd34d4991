"""A precision, as people are told it."""

from skyfacts.base.quantities import rung_name
from skyfacts.formats.reports import Part
from skyfacts.formats.scores import FamilyPrecision, HeadlinePrecision, PrecisionStatus

PRECISION_RULE = (
    "A family's precision is the finest rung down to which each of its rungs is at least half right. "
    "The overall precision is that of the weakest family that has any reply."
)


def precision_figure(found: FamilyPrecision | HeadlinePrecision) -> str:
    """Return the rung that was reached, or the words that stand in its place."""
    status = found.precision_detail.status if found.precision_detail else PrecisionStatus.NOT_MEASURED
    if found.precision is None:
        return "none" if status is PrecisionStatus.NONE else "not measured"
    return rung_name(found.precision) + (" or finer" if status is PrecisionStatus.AT_LEAST else "")


def families_covered(found: HeadlinePrecision) -> str:
    """Return words to put after a precision that rests on only some of the families, and otherwise nothing."""
    detail = found.precision_detail
    if not (detail and detail.covers and detail.left_out):
        return ""
    return f" in {len(detail.covers)} of {len(detail.covers) + len(detail.left_out)} families"


def precision_cell(found: HeadlinePrecision) -> str:
    return precision_figure(found) + families_covered(found)


def precision_grounds(found: HeadlinePrecision, part: Part | None = None) -> str:
    """Say what the figure alone does not: why it is no finer, in which families, and which it leaves out."""
    detail = found.precision_detail
    if not (detail and detail.covers):
        return "no question has a reply"
    grounds = []
    where = f" in {', '.join(detail.weakest)}" if detail.weakest else ""
    if detail.status is PrecisionStatus.FOUND or detail.stopped_at is None:
        if where:
            grounds.append(f"weakest{where}")
    elif detail.status is PrecisionStatus.NONE:
        grounds.append(f"under half right at {rung_name(detail.stopped_at)}{where}")
    elif part and detail.stopped_at in part.rungs_left_out:
        grounds.append(f"{rung_name(detail.stopped_at)} was not asked")
    else:
        grounds.append(f"too little was asked at {rung_name(detail.stopped_at)}{where}")
    if detail.left_out:
        grounds.append(f"without {', '.join(detail.left_out)}")
    return "; ".join(grounds)


def precision_in_words(found: HeadlinePrecision, part: Part | None = None) -> str:
    has_none = found.precision_detail and found.precision_detail.status is PrecisionStatus.NONE
    words = "no precision" if has_none else f"precision {precision_cell(found)}"
    grounds = precision_grounds(found, part)
    return f"{words} ({grounds})" if grounds else words
