"""The published runs: each is a folder in `downloads/results/`."""

import re
from collections.abc import Iterator
from pathlib import Path

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.files import downloads_folder
from skyfacts.replies.run_folder import RECORD, REPLIES, RunFolder
from skyfacts.sets import published_set, published_versions

NAME_RULE = "its name must be lower-case letters, digits, dots and hyphens"


def is_result_name(name: str) -> bool:
    return bool(re.fullmatch("[a-z0-9][a-z0-9._-]*", name))


def _faults(run: RunFolder) -> Iterator[str]:
    record = run.record
    if not is_result_name(run.folder.name):
        yield NAME_RULE
    if not (record.model.strip() and record.last_reply):
        yield "it names no model, or has no reply"
    if record.totals != run.totals:
        yield f"the totals in {RECORD} are not those of {REPLIES}"
    if run.samples_not_asked:
        yield f"it has yet to ask {run.samples_not_asked} of its samples"
    if record.set.version not in published_versions():
        yield "it is not a run on a published version"
        return
    questions = published_set(record.set.version)
    answered = set(run.replies(questions).samples)
    if odd := sorted(answered.symmetric_difference(questions.by_id)):
        yield f"it must cover exactly the questions of {questions.version}, and differs at {odd[0]}"


def _run_folders(results: Path | None) -> list[Path]:
    if results and not results.is_dir():
        raise SkyfactsError(f"{results} is not a folder. Give the one that holds a folder for each result.")
    if results and (results / RECORD).exists():
        raise SkyfactsError(f"{results} is one run. Give the folder that holds it.")
    return sorted((results or downloads_folder() / "results").glob("[!.]*"))


def published_runs(results: Path | None = None) -> list[RunFolder]:
    """Read the runs in `results`, or else the project's own."""
    runs = [RunFolder(folder) for folder in _run_folders(results)]
    for run in runs:
        if fault := next(_faults(run), None):
            raise SkyfactsError(
                f"{run.folder} cannot be published: {fault}. Finish or repeat the run, or remove it."
            )
    return runs
