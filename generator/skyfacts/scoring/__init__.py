"""Scoring replies with the scorer that a set names. It is always the package's copy, never the folder's."""

from collections.abc import Sequence
from pathlib import Path

from skyfacts.base.errors import SkyfactsError
from skyfacts.formats.scores import Errors, Reading, Row, RungTally, Tally
from skyfacts.scoring.s1 import scorer as s1
from skyfacts.scoring.s2 import scorer as s2
from skyfacts.sets import SetFolder

SCORER_FILES = ("scorer.mjs", "scorer.py")
_HEADLINES = {1: Reading.STRICT, 2: Reading.FINAL}


def scorer_folder(number: int) -> Path:
    return Path(__file__).with_name(f"s{number}")


def headline(questions: SetFolder) -> Reading:
    """The reading that gives the set's score."""
    if (number := questions.document.scorer) not in _HEADLINES:
        raise SkyfactsError(f"{questions.folder} names scorer {number}, which needs a newer skyfacts")
    return _HEADLINES[number]


def mark(questions: SetFolder, item_id: str, reply: str | None, *, cut_off: bool = False) -> Row:
    item, accepted = questions.by_id[item_id], questions.key[item_id].accepted
    instruction = questions.document.instructions[item.answer]
    try:
        if headline(questions) is Reading.FINAL:
            return Row.model_validate(s2.mark(item.as_json(), instruction, accepted, reply, cut_off))
        # The set's own scorer gives its score. Scorer 2 only adds the final answer beside it.
        row = s1.mark(item.as_json(), instruction, accepted, reply)
        final = None if cut_off else s2.read_final(reply, item.answer, item.prompt, instruction)
    except (s1.ScorerError, s2.ScorerError) as error:
        raise SkyfactsError(f"{questions.folder}, {item_id}: {error}") from error
    return Row(**row, final_value=final, final=final in accepted)


def tally(rows: Sequence[Row]) -> Tally:
    return Tally.model_validate(s2.tally([vars(row) for row in rows]))


def errors(questions: SetFolder, rows: Sequence[Row]) -> Errors:
    """Of the rows of one family."""
    if not (unit := s2.UNIT_BY_KIND.get(questions.by_id[rows[0].id].answer)):
        return Errors()
    return Errors.model_validate(
        {"medianError": s2.median_error([vars(row) for row in rows]), "errorUnit": unit}
    )


def precision(rungs: Sequence[RungTally], reading: Reading) -> float | None:
    return s2.precision_of(
        [{"rung": each.rung, "count": each.count, "final": dict(each.by(reading))} for each in rungs]
    )


def is_empty(reply: str) -> bool:
    """Whether nothing is left once reasoning is set aside."""
    return not s2.reply_proper(reply).strip()
