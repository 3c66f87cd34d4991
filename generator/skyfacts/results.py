"""Runs as replies to score, and the published ones: each is a folder in `downloads/results/`."""

import re
from collections.abc import Iterator
from pathlib import Path

from skyfacts.errors import SkyfactsError
from skyfacts.files import Json, downloads_folder, well_formed
from skyfacts.reports.replies import GIVE_THE_SET, Ending, Replies, Reply, match_to_set
from skyfacts.reports.report import build_report
from skyfacts.runs.folder import RECORD, REPLIES, RunFolder, set_identity, totals
from skyfacts.sets import QuestionSet, published_set, published_versions

_FOLDER_NAME = re.compile(r"[a-z0-9][a-z0-9._-]*")


def replies_of(run: RunFolder, questions: QuestionSet) -> Replies:
    with well_formed(run.folder / RECORD):
        if run.record["set"] != set_identity(questions):
            version = run.record["set"]["version"]
            raise SkyfactsError(
                f"{run.folder} was run on other questions, those of {version}. {GIVE_THE_SET}"
            )
    where = str(run.folder / REPLIES)
    given = (
        Reply(
            str(name),
            row["reply"],
            where,
            Ending.CUT_OFF if row.get("cut_off") else Ending.COMPLETE,
            row.get("set"),
        )
        for name, row in run.rows.items()
    )
    failed = (Reply(name, None, where, Ending.ERRORED) for name in run.errors)
    return match_to_set([*given, *failed], questions, where)


def run_summary(run: RunFolder) -> Json:
    """What a report adds about a run. Some servers ignore tools in silence, so it counts their real use."""
    return {"model": run.record["model"], "tools": run.record["tools"], **totals(list(run.rows.values()))}


def report_of(run: RunFolder, questions: QuestionSet) -> Json:
    return build_report(questions, replies_of(run, questions)) | {"run": run_summary(run)}


def _faults(run: RunFolder) -> Iterator[str]:
    record = run.record
    if not _FOLDER_NAME.fullmatch(run.folder.name):
        yield "its name must be lower-case letters, digits, dots and hyphens"
    if not (isinstance(record["model"], str) and record["model"].strip() and record["lastReply"]):
        yield "it names no model, or has no reply"
    if record["totals"] != totals(list(run.rows.values())):
        yield f"the totals in {RECORD} are not those of {REPLIES}"
    if record["set"]["version"] not in published_versions():
        yield "it is not a run on a published version"
        return
    questions = published_set(record["set"]["version"])
    if odd := sorted(set(replies_of(run, questions).by_id) ^ set(questions.by_id)):
        yield f"it must cover exactly the questions of {questions.version}, and differs at {odd[0]}"


def _published_run(folder: Path) -> RunFolder:
    run = RunFolder(folder)
    with well_formed(folder / RECORD):
        for fault in _faults(run):
            raise SkyfactsError(
                f"{folder} cannot be published: {fault}. Finish or repeat the run, or remove it."
            )
    return run


def published_runs() -> list[RunFolder]:
    return [_published_run(folder) for folder in sorted((downloads_folder() / "results").glob("[!.]*"))]
