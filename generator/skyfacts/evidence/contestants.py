"""Formulas and libraries that answer a version from what its prompts give, to show what a score means."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from skyfacts.base.errors import SkyfactsError
from skyfacts.engines import UnsupportedError
from skyfacts.engines.formulas import FORMULAS, MainTerms
from skyfacts.engines.libraries import AstronomyEngine, PyEphem, PyMeeus, SwissEphemerisFromFiles
from skyfacts.evidence.references import conformance_folder
from skyfacts.formats.evidence import Contestant, Contestants
from skyfacts.formats.sets import Item
from skyfacts.questions.solver import Solver
from skyfacts.sets import Questions, SetFolder
from skyfacts.versions import FAMILIES

# Another processor can tip the rounding of an answer's last digit. In degrees, and in seconds.
_LAST_DIGIT = {"degrees": 1.5e-6, "instant": 1.5}


def record_path(questions: SetFolder) -> Path:
    return conformance_folder() / f"contestants-{questions.version}.json"


def answers_of(solver: Solver, questions: Questions) -> dict[str, str]:
    answers = {}
    for item in questions.items:
        with suppress(UnsupportedError):
            answers[item.id] = FAMILIES[item.family].baseline(questions.key[item.id].facts, solver)
    return answers


def compete(questions: SetFolder) -> Contestants:
    libraries = (PyEphem(), PyMeeus(), AstronomyEngine(), SwissEphemerisFromFiles())
    solvers = [*map(Solver, FORMULAS), *(Solver(each, rough_engine=MainTerms()) for each in libraries)]
    contestants = [
        Contestant(
            name=each.engine.name,
            kind="library" if each.engine.edition else "formula",
            edition=each.engine.edition,
            answers=answers_of(each, questions),
        )
        for each in solvers
    ]
    return Contestants(items_sha256=questions.identity.sha256, contestants=contestants)


def recorded(questions: SetFolder) -> Contestants:
    """Read the stored answers, which must be to these very questions."""
    path = record_path(questions)
    if not path.exists() or (record := Contestants.read(path)).items_sha256 != questions.identity.sha256:
        raise SkyfactsError(f"{path} is missing, or answers other questions. Run `make record-evidence`.")
    return record


def _same(item: Item, old: str | None, new: str | None) -> bool:
    if old and new and item.answer.is_measured:
        return item.answer.gap(old, new) < _LAST_DIGIT[item.answer]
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
