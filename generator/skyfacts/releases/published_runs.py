"""The published runs: each is a folder in `downloads/results/`."""

import re
from collections.abc import Iterator

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.files import downloads_folder
from skyfacts.replies.run_folder import RECORD, REPLIES, RunFolder
from skyfacts.sets import published_set, published_versions


def _faults(run: RunFolder) -> Iterator[str]:
    record = run.record
    if not re.fullmatch("[a-z0-9][a-z0-9._-]*", run.folder.name):
        yield "its name must be lower-case letters, digits, dots and hyphens"
    if not (record.model.strip() and record.last_reply):
        yield "it names no model, or has no reply"
    if record.totals != run.totals:
        yield f"the totals in {RECORD} are not those of {REPLIES}"
    if record.set.version not in published_versions():
        yield "it is not a run on a published version"
        return
    questions = published_set(record.set.version)
    if odd := sorted(set(run.replies(questions).by_id) ^ set(questions.by_id)):
        yield f"it must cover exactly the questions of {questions.version}, and differs at {odd[0]}"


def published_runs() -> list[RunFolder]:
    runs = [RunFolder(folder) for folder in sorted((downloads_folder() / "results").glob("[!.]*"))]
    for run in runs:
        for fault in _faults(run):
            raise SkyfactsError(
                f"{run.folder} cannot be published: {fault}. Finish or repeat the run, or remove it."
            )
    return runs
