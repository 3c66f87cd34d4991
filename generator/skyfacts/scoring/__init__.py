"""Scoring replies with the scorer that a set names. It is always the package's copy, never the folder's."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

from skyfacts.base.errors import SkyfactsError
from skyfacts.formats.scores import Row, Scores, Tally
from skyfacts.sets import SetFolder

SCORER_FILES = ("scorer.mjs", "scorer.py")


def scorer_folder(number: int) -> Path:
    return Path(__file__).with_name(f"s{number}")


@lru_cache(maxsize=1)
def _scorer(questions: SetFolder) -> ModuleType:
    number = questions.document.scorer
    if not scorer_folder(number).is_dir():
        raise SkyfactsError(f"{questions.folder} names scorer {number}, which needs a newer skyfacts")
    return import_module(f"{__name__}.s{number}.scorer")


def score(questions: SetFolder, replies: Mapping[str, str | None]) -> Scores:
    scorer = _scorer(questions)
    answers = [{"id": entry.id, "accepted": entry.accepted} for entry in questions.key.values()]
    key = {"name": questions.name, "version": questions.version, "items": answers}
    try:
        return Scores.model_validate(scorer.score(questions.document.as_json(), key, replies))
    except scorer.ScorerError as error:
        raise SkyfactsError(f"{questions.folder}: {error}") from error


def mark(questions: SetFolder, item_id: str, reply: str | None) -> Row:
    """One reply at a time, as harnesses do."""
    item, accepted = questions.by_id[item_id], questions.key[item_id].accepted
    instruction = questions.document.instructions[item.answer]
    return Row.model_validate(_scorer(questions).mark(item.as_json(), instruction, accepted, reply))


def tally(questions: SetFolder, rows: Sequence[Row]) -> Tally:
    return Tally.model_validate(_scorer(questions).tally([vars(row) for row in rows]))
