"""Writing a set's folder, once."""

from collections.abc import Iterator

from skyfacts.base.files import downloads_folder
from skyfacts.base.writing import write_new_folder
from skyfacts.questions.documents import drawn_set
from skyfacts.questions.plan import Plan
from skyfacts.releases.checksums import with_checksums
from skyfacts.releases.tool_answers import TOOL_ANSWERS, tool_answers
from skyfacts.scoring.editions import scorer_files
from skyfacts.sets import ITEMS, KEY, Questions
from skyfacts.versions import VERSIONS


def set_files(questions: Questions, scorer: int) -> dict[str, bytes]:
    files = questions.files
    return {ITEMS: files.items_data, KEY: files.key_data or b"", **scorer_files(scorer)}


def freeze_missing_versions() -> Iterator[str]:
    for version, rules in VERSIONS.items():
        if not (downloads_folder() / version).exists():
            questions = drawn_set(Plan.of_version(rules))
            contents = set_files(questions, rules.scorer) | {TOOL_ANSWERS: tool_answers(questions).as_bytes()}
            write_new_folder(downloads_folder() / version, with_checksums(contents))
            yield version
