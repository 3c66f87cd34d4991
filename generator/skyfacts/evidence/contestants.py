"""Formulas and libraries that answer a version from what its prompts give, to show what a score means."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from skyfacts.base.errors import SkyfactsError
from skyfacts.engines import Engine, EngineError, UnsupportedError
from skyfacts.engines.formulas import FORMULAS
from skyfacts.evidence.board import LIBRARIES, ask_each
from skyfacts.evidence.references import conformance_folder
from skyfacts.formats.evidence import Contestant, Contestants
from skyfacts.formats.sets import Item
from skyfacts.questions.solver import Solver, solver_for
from skyfacts.sets import Questions, SetFolder
from skyfacts.versions import FAMILIES


def record_path(questions: SetFolder) -> Path:
    return conformance_folder() / f"contestants-{questions.version}.json"


def answers_of(solver: Solver, questions: Questions) -> dict[str, str]:
    answers = {}
    for item in questions.items:
        with suppress(UnsupportedError, EngineError):
            answers[item.id] = FAMILIES[item.family].baseline(questions.key[item.id].facts, solver)
    return answers


def _library(questions: Questions, engine: Engine) -> tuple[str, dict[str, str]]:
    return engine.edition, answers_of(solver_for(engine), questions)


def compete(questions: SetFolder) -> Contestants:
    # Every library gets nearly all of the right-or-wrong questions, so only a few are asked those.
    is_measured = all(item.kind.unit for item in questions.items)
    libraries = [each for each in LIBRARIES if each.is_reference or is_measured]
    formulas = [
        Contestant(name=each.name, kind="formula", edition="", answers=answers_of(Solver(each), questions))
        for each in FORMULAS
    ]
    results = zip(libraries, ask_each(libraries, partial(_library, questions)), strict=True)
    others = [Contestant(name=each.name, kind="library", edition=r[0], answers=r[1]) for each, r in results]
    return Contestants(items_sha256=questions.identity.sha256, contestants=[*formulas, *others])


def recorded(questions: SetFolder) -> Contestants:
    """Read the stored answers, which must be to these very questions."""
    path = record_path(questions)
    if not path.exists() or (record := Contestants.read(path)).items_sha256 != questions.identity.sha256:
        raise SkyfactsError(f"{path} is missing, or answers other questions. Run `make record-evidence`.")
    return record


def _same(item: Item, old: str | None, new: str | None) -> bool:
    if old and new:
        return item.kind.is_same_but_for_rounding(old, new)
    return old == new


def changes(questions: Questions, stored: Contestants, fresh: Contestants) -> Iterator[str]:
    before = {each.name: each.answers for each in stored.contestants}
    if list(before) != [each.name for each in fresh.contestants]:
        yield "the contestants are not those on record"
        return
    for each in fresh.contestants:
        for item in questions.items:
            if not _same(item, old := before[each.name].get(item.id), new := each.answers.get(item.id)):
                yield f"{item.id}: {each.name} now answers {new}, not {old}"
