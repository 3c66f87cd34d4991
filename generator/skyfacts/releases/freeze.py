"""Writing a version's folder, once."""

from collections.abc import Callable
from pathlib import Path

from skyfacts import scoring
from skyfacts.errors import SkyfactsError
from skyfacts.files import Json, downloads_folder, json_bytes, scratch_folder, write_files, write_new_folder
from skyfacts.questions.documents import items_document, key_document
from skyfacts.questions.draw import draw
from skyfacts.questions.plan import Plan
from skyfacts.questions.rules import VERSIONS, Rules
from skyfacts.releases.checksums import with_checksums
from skyfacts.releases.tool_answers import TOOL_ANSWERS, tool_answers
from skyfacts.sets import QuestionSet
from skyfacts.sky import engine
from skyfacts.sky.kernel import verify_kernel

SCORERS = ("scorer.mjs", "scorer.py")
SCORING_FOLDER = Path(scoring.__file__).parent


def draw_documents(plan: Plan, advance: Callable[[], object] = lambda: None) -> tuple[Json, Json]:
    """The contents of `items.json` and `key.json`."""
    if not plan.private and engine.IDENTITY["version"] != plan.rules.engine:
        raise SkyfactsError(
            f"{plan.rules.version} belongs to engine {plan.rules.engine}, and this is engine "
            f"{engine.IDENTITY['version']}. Restore its files from git; a new engine needs a new version."
        )
    drawn = draw(plan, advance)
    return items_document(plan, drawn), key_document(plan, drawn)


def freeze(rules: Rules, folder: Path) -> None:
    verify_kernel()
    items, key = draw_documents(Plan.of_version(rules))
    contents = {"items.json": json_bytes(items), "key.json": json_bytes(key)}
    contents |= {name: (SCORING_FOLDER / name).read_bytes() for name in SCORERS}
    with scratch_folder(folder) as draft:
        write_files(draft, contents)
        contents[TOOL_ANSWERS] = json_bytes(tool_answers(QuestionSet(draft)))
    write_new_folder(folder, with_checksums(contents))


def freeze_missing_versions() -> list[str]:
    missing = [version for version in VERSIONS if not (downloads_folder() / version).exists()]
    for version in missing:
        freeze(VERSIONS[version], downloads_folder() / version)
    return missing
