"""Making a publishable result of replies, however they were got."""

from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.files import Json, downloads_holding
from skyfacts.base.writing import is_vacant, write_new_folder
from skyfacts.formats.runs import NO_USAGE, Asking, Ending, RunLine, RunOrigin, RunRecord, Totals
from skyfacts.releases.checksums import seal
from skyfacts.releases.published_runs import NAME_RULE, is_result_name
from skyfacts.replies.found import Reply
from skyfacts.replies.matching import Replies
from skyfacts.replies.run_folder import RunFolder
from skyfacts.runs.public_copy import public_copy, run_files
from skyfacts.sets import SetFolder, published_set, published_versions


class Declaration(NamedTuple):
    """What the importer says of how the replies were got, by the names of the record's fields."""

    model: str | None
    system: str | None
    settings: Json
    tools: bool
    note: str | None
    name: str | None


class Imported(NamedTuple):
    record: RunRecord
    lines: list[RunLine]


def require_publishable(questions: SetFolder, out: Path) -> None:
    version = questions.version
    place = out.resolve()
    downloads = downloads_holding(out)
    if version not in published_versions() or questions.identity != published_set(version).identity:
        raise SkyfactsError(
            f"only a result on a published version can be published, not on {questions.folder}"
        )
    if not is_vacant(out):
        raise SkyfactsError(f"{out} already exists, and a result is never overwritten. Choose another --out.")
    if place == Path.cwd():
        raise SkyfactsError("--out must be a new folder, not the working directory")
    if downloads and place.parent != downloads / "results":
        raise SkyfactsError(f"in downloads/, a result belongs in results/NAME, not {out}")
    if not is_result_name(place.name):
        raise SkyfactsError(f"{out} cannot be published: {NAME_RULE}")


def _is_failure(reply: Reply) -> bool:
    return reply.text is None and reply.ending is Ending.ERRORED


def _is_missing(reply: Reply) -> bool:
    return reply.text is None and reply.ending is not Ending.ERRORED


def require_complete(source: Path, questions: SetFolder, replies: Replies, *, allow_errors: bool) -> None:
    """Refuse replies with a gap, which would be published as the model's failure."""
    given = {name: replies.samples_of(name) for name in questions.by_id}
    most = max(map(len, given.values()))
    lacking = [
        name
        for name, samples in given.items()
        # In a run, only what an engine cannot compute is missing, and that is its own result.
        if len(samples) < most or (not replies.run and any(map(_is_missing, samples)))
    ]
    if lacking:
        what = "a reply" if most == 1 else f"some of their {most} samples"
        raise SkyfactsError(
            f"{source} is incomplete: {len(lacking)} of the {len(given)} questions of {questions.version} lack "
            f"{what}, such as {lacking[0]}"
        )
    failed = [name for name, samples in given.items() if any(map(_is_failure, samples))]
    if len(failed) == len(given) or (failed and not allow_errors):
        alternative = "" if allow_errors else ", or give --allow-errors to score them zero"
        raise SkyfactsError(
            f"{source} is incomplete: the request failed for {len(failed)} of the {len(given)} questions, such as "
            f"{failed[0]}. Ask them again{alternative}."
        )


def _line(asking: Asking, reply: Reply, version: str) -> RunLine:
    return RunLine(
        id=asking.id,
        reply=reply.text or "",
        sample=asking.sample,
        finish_reason=reply.reason or str(reply.ending),
        served_by=reply.served_by,
        usage=reply.usage or NO_USAGE,
        seconds=reply.seconds,
        cut_off=reply.ending is Ending.CUT_OFF,
        refused=reply.ending is Ending.REFUSED,
        refusal=reply.refusal,
        reasoning=reply.reasoning,
        set=version,
    )


def from_replies(questions: SetFolder, replies: Replies, stated: Declaration) -> Imported:
    given = {
        Asking(name, number): reply
        for name in questions.by_id
        for number, reply in enumerate(replies.samples_of(name), start=1)
    }
    lines = [
        _line(asking, reply, questions.version) for asking, reply in given.items() if reply.text is not None
    ]
    now = datetime.now(UTC).replace(microsecond=0)
    record = RunRecord(
        format=1,
        set=questions.identity,
        origin=RunOrigin.IMPORTED,
        samples=max(asking.sample for asking in given),
        endpoint="",
        started=now,
        errors={asking.label: "the request failed" for asking, reply in given.items() if reply.text is None},
        last_reply=now,
        totals=Totals.of(lines),
        **stated._asdict(),
    )
    return Imported(record, lines)


def from_run(stored: RunFolder, stated: Declaration) -> Imported:
    """Make a result of a run. It becomes self-reported if what is stated changes more than its name or note."""
    if stored.samples_not_asked:
        raise SkyfactsError(
            f"{stored.folder} is incomplete: it has yet to ask {stored.samples_not_asked} samples"
        )
    run = public_copy(stored)
    record = run.record
    lines = list(run.stored.values())
    changes = {
        name: value for name, value in stated._asdict().items() if value and value != getattr(record, name)
    }
    if changes.keys() - {"note", "name"}:
        changes["origin"] = RunOrigin.IMPORTED
    # A run that was killed after its last reply has not recorded these.
    last_reply = max((line.at for line in lines if line.at), default=record.last_reply or record.started)
    return Imported(
        record.model_copy(update={**changes, "last_reply": last_reply, "totals": run.totals}), lines
    )


def write_result(out: Path, result: Imported) -> bool:
    """Write a result's folder. Return whether it lies in a clone's `downloads/`, whose checksums now cover it."""
    write_new_folder(out, run_files(result.record, result.lines))
    return seal(out)
