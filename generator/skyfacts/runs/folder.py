"""Writing a run's folder, as its only writer, so that any interruption loses no reply."""

import os
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from filelock import FileLock, Timeout

from skyfacts.base.errors import SkyfactsError, quoted
from skyfacts.base.files import downloads_holding, jsonl_bytes
from skyfacts.base.secrets import without_secrets
from skyfacts.base.writing import require_folder_or_nothing, write_atomically
from skyfacts.formats.runs import Asking, Interface, RunLine, RunOrigin, RunRecord, Usage
from skyfacts.replies.run_folder import RECORD, RunFolder, file_for
from skyfacts.runs.public_copy import Censor
from skyfacts.sets import Questions

_LOCK = ".lock"
# The fields of the record that make two runs the same run. Only `samples` may grow.
_IDENTITY = ("set", "model", "settings", "system", "tools", "samples", "interface")


def now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


def _censor_for(folder: Path, record: RunRecord) -> Censor | None:
    """Return a censor if the folder is in `downloads/`, since whatever is written there is published."""
    return Censor(record) if downloads_holding(folder) else None


def _write_record(folder: Path, record: RunRecord) -> None:
    censor = _censor_for(folder, record)
    if censor:
        record = censor.record(record)
    write_atomically(folder / RECORD, record.as_bytes())


class RunWriter(RunFolder):
    def extend_plan(self, ids: Collection[str], whole: Questions) -> None:
        """Add ids to the plan. It never shrinks, or a later `--limit` would make a trial of a run that broke off."""
        self.record.plan = recorded_plan(self.planned_ids(whole).union(ids), whole)
        self.save()

    def add_command(self, command: str) -> None:
        if command not in self.record.commands:
            self.record.commands.append(command)
            self.save()

    def mend(self) -> None:
        """Rewrite the files of replies without a last line that a kill tore in two."""
        for file, lines in self._lines.items():
            if file in self.files:
                write_atomically(self.folder / file, b"".join(line + b"\n" for line in lines))

    def add(self, row: RunLine) -> None:
        if not self.stored:
            self.save()  # the interface may have changed, and is settled by the first reply
        censor = _censor_for(self.folder, self.record)
        row = censor.line(row) if censor else row
        with (self.folder / file_for(row)).open("ab") as file:
            file.write(jsonl_bytes([row.as_json()]))
            file.flush()
            os.fsync(file.fileno())
        self._take(row, file_for(row))

    def add_error(self, asking: Asking, message: str, usage: Usage) -> None:
        self.record.unsupported.pop(asking.label, None)
        self.record.errors[asking.label] = message
        if usage.prompt_tokens or usage.completion_tokens:
            self.record.spent_in_vain[asking.label] = usage
        self.save()

    def add_unsupported(self, asking: Asking, reason: str) -> None:
        self.record.errors.pop(asking.label, None)
        self.record.unsupported[asking.label] = reason

    def save(self) -> None:
        self.record.last_reply = max((row.at for row in self.stored.values() if row.at), default=None)
        self.record.totals = self.totals
        _write_record(self.folder, self.record)


def recorded_plan(ids: Collection[str], whole: Questions) -> Literal["all"] | list[str]:
    """Spell some ids as a record's `plan`."""
    planned = [name for name in whole.by_id if name in ids]
    return "all" if len(planned) == len(whole.items) else planned


def _open(folder: Path, wanted: RunRecord, any_api: bool) -> RunWriter:
    run = RunWriter(folder) if (folder / RECORD).exists() else None
    # A folder with no reply yet has nothing to lose, so a mistyped model name can simply be corrected.
    if not (run and run.stored):
        if run and (run.record.set, run.record.model) == (wanted.set, wanted.model):
            wanted.spent_in_vain = run.record.spent_in_vain
        _write_record(folder, wanted)
        run = RunWriter(folder)
        run.record = wanted
        return run
    if run.record.origin is RunOrigin.IMPORTED:
        raise SkyfactsError(
            f"{folder} holds an imported result, which no run can add to. Choose another --out."
        )
    run.record.samples = max(run.record.samples, wanted.samples)
    # An older run may have a key among its settings, which can no longer be given there.
    run.record.settings = without_secrets(run.record.settings)
    if any_api and run.record.interface is Interface.RESPONSES:
        wanted.interface = Interface.RESPONSES
    for name in _IDENTITY:
        stored = run.record.model_dump(mode="json")[name]
        given = wanted.model_dump(mode="json")[name]
        if stored != given:
            raise SkyfactsError(
                f"{folder} holds a run with the {name} {quoted(stored)}, not {quoted(given)}. "
                "Repeat its command to resume it, or choose another --out."
            )
    run.record.endpoint = wanted.endpoint
    run.record.set_folder = wanted.set_folder
    if wanted.note is not None:
        run.record.note = wanted.note
    run.record.prices = wanted.prices or run.record.prices
    run.record.release = wanted.release
    return run


@contextmanager
def writing(folder: Path, wanted: RunRecord, *, any_api: bool = False) -> Iterator[RunWriter]:
    """Start or resume the run that `wanted` describes. With `any_api`, a run goes on with the API that it found."""
    require_folder_or_nothing(folder)
    if not (folder / RECORD).exists() and any(folder.glob("[!.]*")):
        raise SkyfactsError(f"{folder} exists and is not a run's folder. Choose another --out.")
    folder.resolve().mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / _LOCK).acquire(blocking=False)
    except Timeout as error:
        raise SkyfactsError(f"another run is writing to {folder}") from error
    with lock:
        run = _open(folder, wanted, any_api)
        run.mend()
        # Now, so that after a kill the record still allows every sample that is on disk.
        run.save()
        try:
            yield run
        finally:
            run.save()
