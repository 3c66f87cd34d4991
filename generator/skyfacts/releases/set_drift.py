"""Every way in which a set can differ from what was frozen, or from what the code makes today."""

from collections.abc import Iterator
from pathlib import Path

from skyfacts.base.differences import differences, without_additions
from skyfacts.base.errors import SkyfactsError
from skyfacts.base.files import Json, downloads_folder, read_bytes, sha256
from skyfacts.engines.own import OwnEngine
from skyfacts.evidence.audit import audit
from skyfacts.formats.evidence import ToolAnswers
from skyfacts.formats.sets import KeyFile
from skyfacts.questions.documents import draw_documents
from skyfacts.questions.plan import Plan
from skyfacts.releases.checksums import SUMS, checksum_faults
from skyfacts.releases.drift import Checked, Drift, disagreements
from skyfacts.releases.joined_scorer import SOURCE, joined_python
from skyfacts.releases.private import plan_of
from skyfacts.releases.tool_answers import TOOL_ANSWERS, contradictions, tool_answers
from skyfacts.scoring.editions import NEWEST, scorer_files, scorer_folder, scorer_to_ship
from skyfacts.sets import ITEMS, KEY, SetFolder, published_versions
from skyfacts.sky import engine
from skyfacts.versions import VERSIONS

_RESTORE = (
    "A frozen set never changes: restore its folder from git or from your copy, and remove extra files."
)
_NEW_SCORER = "A released scorer is never edited. Undo the change, or make it in a new scorer."
_UNDO = "Undo the change to the code or its libraries, or publish the change as a new version."
_RETIRE = "Undo the change to the engine, or raise its version and retire the old one in sky/engine.py."
_REDRAWN_OTHERWISE = (
    "If you edited the set, restore it. If not, this skyfacts draws it otherwise, which is a fault to report."
)


def all_versions() -> list[str]:
    """List the versions with rules and those with a folder: one without the other is drift."""
    return list(dict.fromkeys([*VERSIONS, *published_versions()]))


def _file_drift(folder: Path, pinned: str | None) -> list[Drift]:
    return [Drift(folder / name, problem, _RESTORE) for name, problem in checksum_faults(folder, pinned)]


def _other_scorers(folder: Path, number: int) -> list[str]:
    """Name the folder's scorers that differ from ours. They are never run, since they may hold any code."""
    return [name for name, data in scorer_files(number).items() if read_bytes(folder / name) != data]


def _scorer_drift(folder: Path, number: int) -> list[Drift]:
    return [
        Drift(scorer_folder(number) / name, f"differs from the frozen copy in {folder}", _NEW_SCORER)
        for name in _other_scorers(folder, number)
    ]


def newest_scorer_drift() -> list[Drift]:
    """Hold the scorer that the package runs to the one that visitors download. Only a test joins the JavaScript."""
    joined = scorer_folder(NEWEST) / "scorer.py"
    if joined_python() == read_bytes(joined):
        return []
    remedy = f"{_NEW_SCORER} If this one is not yet released, run `make scorer`."
    return [Drift(SOURCE, f"differs from the frozen copy in {joined}", remedy)]


def served_scorer_drift() -> list[Drift]:
    """Hold the files in `downloads/scorers/` to their checksums, and the newest to its source."""
    root = downloads_folder()
    faults = checksum_faults(root, pinned=None, apart_from=all_versions())
    damage = [
        Drift(root / name, problem, _NEW_SCORER) for name, problem in faults if name.startswith("scorers/")
    ]
    return damage or newest_scorer_drift()


def frozen_file_drift(version: str, folder: Path) -> list[Drift]:
    """Do the quick part of a version's check: its bytes, and those of the package's copy of its scorer."""
    rules = VERSIONS.get(version)
    if not rules:
        return [Drift(folder, "is not a version that this skyfacts has rules for", _RESTORE)]
    if not rules.digest and (folder / SUMS).is_file():
        problem = f"is new, and has the digest {sha256(read_bytes(folder / SUMS))}"
        return [Drift(folder / SUMS, problem, f"Put that digest in versions/{version}.py, which freezes it.")]
    return _file_drift(folder, rules.digest) or _scorer_drift(folder, rules.scorer)


def document_differences(stored: Json, fresh: Json, rows: str = "items") -> Iterator[str]:
    """List the differences between two documents, naming those in their `rows` by question."""
    yield from differences(stored | {rows: None}, fresh | {rows: None})
    stored_rows = {row["id"]: row for row in stored[rows]}
    fresh_rows = {row["id"]: row for row in fresh[rows]}
    for name in stored_rows | fresh_rows:
        for difference in differences(stored_rows.get(name, {}), fresh_rows.get(name, {})):
            yield f"{name}: {difference}"


def _lasting(key: KeyFile) -> Json:
    """Leave out the engine, which is compared on its own, and sentences that a later skyfacts may reword."""
    return key.as_json(exclude={"engine": True, "conventions": {"draw": {"gave_way"}}})


def _redraw_drift(questions: SetFolder, plan: Plan, remedy: str) -> Iterator[Drift]:
    items, key = draw_documents(plan)
    if items.as_bytes() != read_bytes(questions.folder / ITEMS):
        problems = list(document_differences(questions.document.as_json(), items.as_json()))
        for problem in problems or ["is laid out differently"]:
            yield Drift(questions.folder / ITEMS, f"{problem}, on a redraw", remedy)
    for problem in document_differences(_lasting(questions.key_document), _lasting(key)):
        yield Drift(questions.folder / KEY, f"{problem}, on a redraw", remedy)


def _engine_drift(questions: SetFolder) -> list[Drift]:
    may_change = {"skyfield", "tzdb"}
    then = questions.key_document.engine.as_json(exclude=may_change)
    now = engine.description().as_json(exclude=may_change)
    return [
        Drift(questions.folder / KEY, f"was drawn with another engine: {d}", _RETIRE)
        for d in differences(then, now)
    ]


def _audit_drift(questions: SetFolder) -> list[Drift]:
    return list(disagreements(questions, "dense sampling", audit(questions, OwnEngine())))


def tool_drift(questions: SetFolder) -> Iterator[Drift]:
    path = questions.folder / TOOL_ANSWERS
    # Receipts name library versions, which may change.
    receipts = {"answers": {"__all__": {"reply": {"receipt"}}}}
    stored = ToolAnswers.read(path).as_json(exclude=receipts)
    fresh = tool_answers(questions).as_json(exclude=receipts)
    # A later checker may add fields to its replies.
    fresh = without_additions(fresh, stored)
    return (Drift(path, problem, _UNDO) for problem in document_differences(stored, fresh, "answers"))


def _questions_affected(version: str, folder: Path) -> list[Drift]:
    """Name the questions that were edited in a damaged folder, or say why they cannot be read."""
    if version not in VERSIONS or not all((folder / name).is_file() for name in (ITEMS, KEY)):
        return []
    try:
        return list(_redraw_drift(SetFolder(folder), Plan.of_version(VERSIONS[version]), _RESTORE))
    except SkyfactsError as error:
        return [Drift(folder, str(error).removeprefix(f"{folder}/"), _RESTORE)]


def check_version(version: str, copy: Path | None = None) -> Checked:
    """Check the version's own folder, or a `copy` of it."""
    folder = copy or downloads_folder() / version
    if damage := frozen_file_drift(version, folder):
        return Checked(version, damage + _questions_affected(version, folder))
    questions = SetFolder(folder)
    found = _audit_drift(questions)
    found += (Drift(folder / KEY, problem, _UNDO) for problem in contradictions(questions))
    drawn_with = questions.key_document.engine.version
    if drawn_with in engine.RETIRED_VERSIONS:
        return Checked(
            version, found, f"its bytes and answers hold. Not redrawn: engine {drawn_with} is retired."
        )
    plan = Plan.of_version(VERSIONS[version])
    found += _engine_drift(questions) or [*_redraw_drift(questions, plan, _UNDO), *tool_drift(questions)]
    return Checked(version, found)


def check_private(questions: SetFolder) -> Checked:
    name = questions.name
    folder = questions.folder
    if damage := _file_drift(folder, pinned=None):
        return Checked(name, damage)
    plan = plan_of(questions)
    if sha256(plan.seed.encode()) != questions.document.seed_sha256:
        return Checked(
            name, [Drift(folder / KEY, f"has a seed whose hash is not the one in {ITEMS}", _RESTORE)]
        )
    problem = f"is not the scorer of {plan.rules.version}"
    # It may have been drawn before the newest scorer was released.
    editions = range(plan.rules.scorer, scorer_to_ship(plan.rules.scorer) + 1)
    others = min((_other_scorers(folder, number) for number in editions), key=len)
    found = [Drift(folder / file, problem, _RESTORE) for file in others]
    found += _audit_drift(questions)
    redrawn = list(_redraw_drift(questions, plan, _REDRAWN_OTHERWISE))
    drawn_with = questions.key_document.engine.version
    if drawn_with not in engine.RETIRED_VERSIONS:
        found += _engine_drift(questions) or redrawn
        return Checked(name, found)
    if not redrawn:
        return Checked(name, found)
    verdict = (
        "only partly verified. Its own checksums, its seed's hash and its scorers hold, and the audit confirms each "
        f"answer from the key's facts. NOT verified: that these are the seed's questions, or that each prompt asks "
        f"what its facts say. Engine {drawn_with} is retired, so an edit cannot be told from the change of engine. "
        f"Today's engine differs in {len(redrawn)} places, first at {redrawn[0].problem}."
    )
    return Checked(name, found, verdict)
