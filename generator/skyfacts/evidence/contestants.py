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
from skyfacts.formats.evidence import RecordedAnswers, RecordedMethod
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


def _edition_and_answers(questions: Questions, engine: Engine) -> tuple[str, dict[str, str]]:
    return engine.edition, answers_of(solver_for(engine), questions)


def compete(questions: SetFolder) -> RecordedAnswers:
    # Every library gets nearly all of the right-or-wrong questions, so only a few are asked those.
    is_measured = all(item.kind.unit for item in questions.items)
    libraries = [each for each in LIBRARIES if each.is_reference or is_measured]
    methods = []
    for formula in FORMULAS:
        answers = answers_of(Solver(formula), questions)
        methods.append(RecordedMethod(name=formula.name, kind="formula", edition="", answers=answers))
    results = ask_each(libraries, partial(_edition_and_answers, questions))
    for library, (edition, answers) in zip(libraries, results, strict=True):
        methods.append(RecordedMethod(name=library.name, kind="library", edition=edition, answers=answers))
    return RecordedAnswers(items_sha256=questions.identity.sha256, contestants=methods)


def recorded(questions: SetFolder) -> RecordedAnswers:
    """Read the stored answers, which must be to these very questions."""
    path = record_path(questions)
    record = RecordedAnswers.read(path) if path.exists() else None
    if record is None or record.items_sha256 != questions.identity.sha256:
        raise SkyfactsError(f"{path} is missing, or answers other questions. Run `make record-evidence`.")
    return record


def _same(item: Item, old: str | None, new: str | None) -> bool:
    if old and new:
        return item.kind.is_same_but_for_rounding(old, new)
    return old == new


def changes(questions: Questions, stored: RecordedAnswers, fresh: RecordedAnswers) -> Iterator[str]:
    before = {each.name: each.answers for each in stored.contestants}
    if list(before) != [each.name for each in fresh.contestants]:
        yield "the contestants are not those on record"
        return
    for each in fresh.contestants:
        for item in questions.items:
            old = before[each.name].get(item.id)
            new = each.answers.get(item.id)
            if not _same(item, old, new):
                yield f"{item.id}: {each.name} now answers {new}, not {old}"
