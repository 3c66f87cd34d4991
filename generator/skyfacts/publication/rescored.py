"""What scorer 4 changed in the published results, for the errata."""

from collections.abc import Iterable
from statistics import fmean
from typing import NamedTuple

from skyfacts.formats.reports import ShownRow, Status
from skyfacts.formats.scores import Reading
from skyfacts.publication.result import Result
from skyfacts.scoring.editions import released_scorer
from skyfacts.sets import Questions, published_set


class MovedScore(NamedTuple):
    """A result's score by the final reading, with scorer 3 and now."""

    result: Result
    before: float
    now: float


def _points_by_scorer_3(row: ShownRow, questions: Questions) -> float:
    item = questions.by_id[row.id]
    is_cut_off = row.status is Status.CUT_OFF
    marked = released_scorer(3).mark(
        item.as_json(), questions.instruction(item), row.accepted, row.reply, is_cut_off
    )
    return float(marked.get("points", marked["final"]))


def _moved_score(result: Result) -> MovedScore:
    questions = published_set(result.version)
    before = fmean(_points_by_scorer_3(row, questions) for row in result.rows)
    now = fmean(row.points if result.report.reading is Reading.FINAL else row.final for row in result.rows)
    return MovedScore(result, before, now)


def moved_scores(results: Iterable[Result]) -> list[MovedScore]:
    return [each for each in map(_moved_score, results) if each.before != each.now]
