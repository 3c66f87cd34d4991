"""Marking one reply to one question."""

from collections.abc import Sequence

from skyfacts import scorer
from skyfacts.base.errors import SkyfactsError
from skyfacts.base.files import Json
from skyfacts.formats.reports import ReportRow, Status
from skyfacts.formats.runs import Ending
from skyfacts.formats.scores import Reading, Row
from skyfacts.kinds.kind import Kind
from skyfacts.scoring.editions import NEWEST, released_scorer
from skyfacts.sets import Questions

# The fields of a row that say how good its answer is, and not how it was read.
_GRADES = ("error", "bar", "points")


def _scorer_named(questions: Questions) -> int:
    number = questions.scorer_number
    if number > NEWEST:
        raise SkyfactsError(f"{questions.place} names scorer {number}, which needs a newer skyfacts")
    return number


def own_reading(questions: Questions) -> Reading:
    """Return the reading that gives the set's score."""
    return Reading.FINAL if _scorer_named(questions) > 1 else Reading.STRICT


def is_empty(reply: str) -> bool:
    """Say whether nothing is left once reasoning is set aside."""
    return not scorer.reply_proper(reply).strip()


def _read(questions: Questions, item_id: str, reply: str | None, cut_off: bool) -> Json:
    item = questions.by_id[item_id]
    asked = (item.as_json(), questions.instruction(item), questions.key[item_id].accepted, reply)
    try:
        row = scorer.mark(*asked, cut_off)
    except scorer.ScorerError as error:
        raise SkyfactsError(f"{questions.place}, {item_id}: {error}") from error
    # For a set that names scorer 1, the strict and lenient readings stay that scorer's for good.
    is_scorer_ones = _scorer_named(questions) == 1 and item.answer in released_scorer(1).ANSWERS_BY_KIND
    return row | released_scorer(1).mark(*asked) if is_scorer_ones else row


def _status(row: Row, kind: Kind, reply: str | None, ending: Ending, reading: Reading) -> Status:
    if row.is_right(reading):
        return Status.RIGHT
    if ending is not Ending.COMPLETE:
        return Status[ending.name]
    if reply is None:
        return Status.MISSING
    answer = row.answer_by(reading)
    if answer is not None and kind.is_whole(answer):
        return Status.WRONG
    if row.final_value is not None:
        return Status.OFF_FORM
    return Status.EMPTY if is_empty(reply) else Status.NO_ANSWER


def mark(
    questions: Questions,
    item_id: str,
    reply: str | None,
    ending: Ending = Ending.COMPLETE,
    reading: Reading | None = None,
) -> ReportRow:
    """Mark a reply. The points and the status follow the set's own reading, unless another is given."""
    item = questions.by_id[item_id]
    reading = reading or own_reading(questions)
    fields = _read(questions, item_id, reply, ending is Ending.CUT_OFF)
    row = Row.model_validate(fields)
    status = _status(row, item.kind, reply, ending, reading)
    if row.points is None:
        fields["points"] = float(row.is_right(reading))
    elif reading is not Reading.FINAL:
        # The scorer grades only a final answer, so it is given this reading's answer as a whole reply.
        regraded = _read(questions, item_id, row.answer_by(reading), cut_off=False)
        fields |= {name: value for name, value in regraded.items() if name in _GRADES}
    fields |= {"kind": item.kind, "rung": item.rung, "tolerance": item.tolerance, "unit": item.kind.unit}
    return ReportRow.model_validate(fields | {"outcome": status.outcome, "status": status})


def median_size(rows: Sequence[Row], field: str) -> float | None:
    """Return the median of the rows' errors or bars, without their signs, just as the scorers work it out."""
    return scorer.median_size(list(map(vars, rows)), field)
