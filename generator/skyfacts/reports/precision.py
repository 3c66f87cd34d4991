"""A report's precision, by the scorer's rule."""

from collections.abc import Sequence

from skyfacts import scorer
from skyfacts.formats.reports import ReportRow
from skyfacts.formats.scores import Precisions
from skyfacts.replies.matching import Replies
from skyfacts.sets import Questions


def _was_left_unasked(item_id: str, replies: Replies) -> bool:
    """Say whether a question that has no reply was never asked. Only a run can tell, so what a file lacks is wrong."""
    is_outside_plan = replies.plan is not None and item_id not in replies.plan
    return is_outside_plan or replies.is_surely_unfinished


def precisions_of(questions: Questions, rows: Sequence[ReportRow], replies: Replies) -> Precisions:
    """Find the precision on these questions. It is counted down from the coarsest rung of the whole set."""
    whole = questions.whole
    if not whole.rungs:
        return Precisions(families={})
    marks = []
    for row in rows:
        given = replies.samples_of(row.id)
        answered = any(reply.text is not None for reply in given)
        share = row.mean_points if given or not _was_left_unasked(row.id, replies) else None
        marks.append({"family": row.family, "rung": row.rung, "answered": answered, "share": share})
    families = list(dict.fromkeys(item.family for item in whole.items if item.rung))
    return Precisions.model_validate(scorer.find_precision(marks, families, whole.rungs))
