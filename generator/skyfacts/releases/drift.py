"""Every way in which a set can differ from what was frozen, or from what the code makes today."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from skyfacts.conformance.audit import Opinion, audit
from skyfacts.conformance.audit.own_engine import OwnEngine
from skyfacts.differences import differences
from skyfacts.errors import SkyfactsError
from skyfacts.files import Json, downloads_folder, json_bytes, read_bytes, read_json
from skyfacts.questions.plan import Plan
from skyfacts.questions.rules import VERSIONS
from skyfacts.releases.checksums import PINNED_DIGESTS, checksum_faults
from skyfacts.releases.freeze import draw_documents
from skyfacts.releases.scorer_drift import scorer_faults
from skyfacts.releases.tool_answers import TOOL_ANSWERS, contradictions, tool_answers, without_receipts
from skyfacts.sets import QuestionSet, published_versions
from skyfacts.sky import engine

_MOST_SHOWN = 8
RESTORE = "A frozen set never changes: restore its folder from git or from your copy, and remove extra files."
_UNDO = "Undo the change to the code or its libraries, or publish the change as a new version."
_RETIRE = "Undo the change to the engine, or raise its version and retire the old one in sky/engine.py."
_DISTRUST = "The key or the audit is wrong. Find out which before this set is used."


class Drift(NamedTuple):
    file: Path
    problem: str
    remedy: str


def describe(found: Sequence[Drift]) -> str:
    """The first few problems of each file, grouped under what to do about them."""
    grouped: dict[str, dict[Path, list[str]]] = {}
    for drift in found:
        grouped.setdefault(drift.remedy, {}).setdefault(drift.file, []).append(drift.problem)
    lines = []
    for remedy, files in grouped.items():
        for file, problems in files.items():
            lines += [f"{file}: {problem}" for problem in problems[:_MOST_SHOWN]]
            if len(problems) > _MOST_SHOWN:
                lines.append(f"{file}: and {len(problems) - _MOST_SHOWN} more")
        lines.append(remedy)
    return "\n".join(lines)


def file_drift(folder: Path, pinned: str | None) -> Iterator[Drift]:
    return (Drift(folder / name, problem, RESTORE) for name, problem in checksum_faults(folder, pinned))


def version_file_drift(version: str, folder: Path) -> Iterator[Drift]:
    if version not in VERSIONS:
        return iter([Drift(folder, "is not a version that this skyfacts has rules for", RESTORE)])
    return file_drift(folder, PINNED_DIGESTS.get(version, ""))


def all_versions() -> list[str]:
    """Those with rules and those with a folder: one without the other is drift."""
    return list(dict.fromkeys([*VERSIONS, *published_versions()]))


def document_differences(stored: Json, fresh: Json, rows: str = "items") -> Iterator[str]:
    """Differences between two documents, those in their `rows` named by question."""
    # The engine's identity is compared on its own, and its library versions may change.
    skipped = dict.fromkeys((rows, "engine"))
    yield from differences(stored | skipped, fresh | skipped)
    stored_rows, fresh_rows = ({row["id"]: row for row in document[rows]} for document in (stored, fresh))
    for name in stored_rows | fresh_rows:
        for difference in differences(stored_rows.get(name, {}), fresh_rows.get(name, {})):
            yield f"{name}: {difference}"


def _engine_is_retired(questions: QuestionSet) -> bool:
    return str(questions.key_document["engine"].get("version")) in engine.RETIRED_VERSIONS


def _without_prose(key: Json) -> Json:
    """Where the balance gave way is told in sentences, which a later skyfacts may word otherwise."""
    conventions = key["conventions"]
    return key | {"conventions": conventions | {"draw": conventions["draw"] | {"gaveWay": None}}}


def _redraw_drift(questions: QuestionSet, plan: Plan) -> Iterator[Drift]:
    if _engine_is_retired(questions):
        return
    items_path, key_path = questions.folder / "items.json", questions.folder / "key.json"
    drawn_with = {name: questions.key_document["engine"].get(name) for name in engine.IDENTITY}
    if changes := list(differences(drawn_with, engine.IDENTITY)):
        yield Drift(key_path, f"was drawn with another engine: {changes[0]}", _RETIRE)
        return
    items, key = draw_documents(plan)
    if json_bytes(items) != read_bytes(items_path):
        problems = list(document_differences(questions.document, items)) or ["is laid out differently"]
        yield from (Drift(items_path, f"{problem}, on a redraw", _UNDO) for problem in problems)
    for problem in document_differences(_without_prose(questions.key_document), _without_prose(key)):
        yield Drift(key_path, f"{problem}, on a redraw", _UNDO)


def disagreements(questions: QuestionSet, source: str, opinions: Iterable[Opinion]) -> Iterator[Drift]:
    for opinion in opinions:
        if not opinion.agrees:
            found, keyed = ", ".join(opinion.accepted) or "no answer", questions.key[opinion.id]["accepted"]
            problem = f"{opinion.id}: {source} gives {found}, and the key {', '.join(map(str, keyed))}"
            yield Drift(questions.folder / "key.json", problem, _DISTRUST)


def content_drift(questions: QuestionSet, plan: Plan) -> Iterator[Drift]:
    yield from _redraw_drift(questions, plan)
    yield from disagreements(questions, "dense sampling", audit(questions, OwnEngine()))


def tool_drift(questions: QuestionSet) -> Iterator[Drift]:
    path = questions.folder / TOOL_ANSWERS
    if not _engine_is_retired(questions):
        stored, fresh = without_receipts(read_json(path)), without_receipts(tool_answers(questions))
        yield from (Drift(path, problem, _UNDO) for problem in document_differences(stored, fresh, "answers"))
    yield from (Drift(questions.folder / "key.json", problem, _UNDO) for problem in contradictions(questions))


def version_drift(version: str, copy: Path | None = None) -> list[Drift]:
    """In the version's own folder, or in a `copy` of it."""
    folder = copy or downloads_folder() / version
    damage = list(version_file_drift(version, folder))
    if damage:
        return damage + _questions_affected(version, folder)
    questions = QuestionSet(folder)
    found = [*content_drift(questions, Plan.of_version(VERSIONS[version])), *tool_drift(questions)]
    return found + [Drift(path, problem, _UNDO) for path, problem in scorer_faults(folder)]


def _questions_affected(version: str, folder: Path) -> list[Drift]:
    """In a damaged folder, the questions that were edited, if its files can still be read."""
    try:
        found = _redraw_drift(QuestionSet(folder), Plan.of_version(VERSIONS[version]))
        return [drift._replace(remedy=RESTORE) for drift in found]
    except (SkyfactsError, KeyError, TypeError, AttributeError):
        return []
