"""Marking one reply to one question."""

from collections.abc import Sequence

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.files import Json
from skyfacts.formats.reports import ReportRow, Status
from skyfacts.formats.runs import Ending
from skyfacts.formats.scores import Reading, Row
from skyfacts.scoring import scorer
from skyfacts.scoring.editions import NEWEST, released_scorer
from skyfacts.sets import Questions


def _scorer_named(questions: Questions) -> int:
    if (number := questions.files.items.scorer or 1) > NEWEST:
        raise SkyfactsError(f"{questions.files.place} names scorer {number}, which needs a newer skyfacts")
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
        raise SkyfactsError(f"{questions.files.place}, {item_id}: {error}") from error
    # For a set that names scorer 1, the strict and lenient readings stay that scorer's for good.
    is_scorer_ones = _scorer_named(questions) == 1 and not item.answer.is_measured
    return row | released_scorer(1).mark(*asked) if is_scorer_ones else row


def _status(row: Row, reply: str | None, ending: Ending, reading: Reading) -> Status:
    if row.is_right(reading):
        return Status.RIGHT
    if ending is not Ending.COMPLETE:
        return Status[ending.name]
    if reply is None:
        return Status.MISSING
    lacks_its_bar = row.is_graded and row.bar is None
    if row.answer_by(reading) is not None and not lacks_its_bar:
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
    """The points and the status follow the set's own reading, unless another is given."""
    fields, item = _read(questions, item_id, reply, ending is Ending.CUT_OFF), questions.by_id[item_id]
    row, reading = Row.model_validate(fields), reading or own_reading(questions)
    status = _status(row, reply, ending, reading)
    if row.points is None:
        fields["points"] = float(row.is_right(reading))
    elif reading is not Reading.FINAL:
        graded = _read(questions, item_id, row.answer_by(reading), cut_off=False)
        fields |= {name: graded[name] for name in ("error", "bar", "points")}
    asked = {"rung": item.rung, "tolerance": item.tolerance, "unit": scorer.UNIT_BY_KIND.get(item.answer)}
    return ReportRow.model_validate(fields | asked | {"outcome": status.outcome, "status": status})


def median_size(rows: Sequence[Row], field: str) -> float | None:
    """Return the median of the rows' errors or bars, without their signs, just as the scorers work it out."""
    return scorer.median_size(list(map(vars, rows)), field)
