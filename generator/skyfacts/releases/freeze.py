"""Writing a set's folder, once."""

from collections.abc import Iterator

from skyfacts.base.files import downloads_folder, read_bytes
from skyfacts.base.writing import write_new_folder
from skyfacts.formats.sets import ItemsFile, KeyFile
from skyfacts.questions.documents import draw_documents
from skyfacts.questions.plan import Plan
from skyfacts.releases.checksums import with_checksums
from skyfacts.releases.tool_answers import TOOL_ANSWERS, tool_answers
from skyfacts.scoring import SCORER_FILES, scorer_folder
from skyfacts.sets import ITEMS, KEY
from skyfacts.versions import VERSIONS


def set_files(items: ItemsFile, key: KeyFile) -> dict[str, bytes]:
    scorers = {name: read_bytes(scorer_folder(items.scorer) / name) for name in SCORER_FILES}
    return {ITEMS: items.as_bytes(), KEY: key.as_bytes(), **scorers}


def freeze_missing_versions() -> Iterator[str]:
    for version, rules in VERSIONS.items():
        if not (downloads_folder() / version).exists():
            items, key = draw_documents(Plan.of_version(rules))
            contents = set_files(items, key) | {TOOL_ANSWERS: tool_answers(key).as_bytes()}
            write_new_folder(downloads_folder() / version, with_checksums(contents))
            yield version
