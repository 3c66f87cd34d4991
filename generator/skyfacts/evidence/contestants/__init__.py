"""Methods that answer a version from what its prompts give, to show what a score means."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from skyfacts.base.errors import SkyfactsError
from skyfacts.evidence.contestants.formulas import FORMULAS
from skyfacts.evidence.contestants.libraries import libraries
from skyfacts.evidence.references import conformance_folder
from skyfacts.formats.evidence import Contestant, Contestants
from skyfacts.formats.sets import Item
from skyfacts.questions.method import BeyondMethodError, Method
from skyfacts.sets import SetFolder
from skyfacts.versions import FAMILIES

# Another processor can tip the rounding of an answer's last digit. In degrees, and in seconds.
_LAST_DIGIT = {"degrees": 1.5e-6, "instant": 1.5}


def record_path(questions: SetFolder) -> Path:
    return conformance_folder() / f"contestants-{questions.version}.json"


def answers_of(method: Method, questions: SetFolder) -> dict[str, str]:
    answers = {}
    for item in questions.items:
        with suppress(BeyondMethodError):
            answers[item.id] = FAMILIES[item.family].baseline(questions.key[item.id].facts, method)
    return answers


def compete(questions: SetFolder) -> Contestants:
    formulas = [
        Contestant(name=each.name, kind="formula", edition="", answers=answers_of(each, questions))
        for each in FORMULAS
    ]
    others = [
        Contestant(name=each.name, kind="library", edition=each.edition, answers=answers_of(each, questions))
        for each in libraries()
    ]
    return Contestants(items_sha256=questions.identity.sha256, contestants=formulas + others)


def recorded(questions: SetFolder) -> Contestants:
    """The stored answers, which must be to these very questions."""
    path = record_path(questions)
    if not path.exists() or (record := Contestants.read(path)).items_sha256 != questions.identity.sha256:
        raise SkyfactsError(f"{path} is missing, or answers other questions. Run `make record-evidence`.")
    return record


def _same(item: Item, old: str | None, new: str | None) -> bool:
    if old and new and item.answer.is_measured:
        return item.answer.gap(old, new) < _LAST_DIGIT[item.answer]
    return old == new


def changes(questions: SetFolder, stored: Contestants, fresh: Contestants) -> Iterator[str]:
    before = {each.name: each.answers for each in stored.contestants}
    if list(before) != [each.name for each in fresh.contestants]:
        yield "the contestants are not those on record"
        return
    for each in fresh.contestants:
        for item in questions.items:
            if not _same(item, old := before[each.name].get(item.id), new := each.answers.get(item.id)):
                yield f"{item.id}: {each.name} now answers {new}, not {old}"
