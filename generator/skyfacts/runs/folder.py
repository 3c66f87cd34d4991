"""Writing a run's folder, as its only writer, so that any interruption loses no reply."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock, Timeout

from skyfacts.base.errors import SkyfactsError, quoted
from skyfacts.base.files import jsonl_bytes
from skyfacts.base.writing import require_folder_or_nothing, write_atomically
from skyfacts.formats.runs import Asking, RunLine, RunOrigin, RunRecord
from skyfacts.replies.run_folder import RECORD, RunFolder, file_for

_LOCK = ".lock"
# The fields of the record that make two runs the same run. Only `samples` may grow.
_IDENTITY = ("set", "model", "settings", "system", "tools", "samples")


def now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


class RunWriter(RunFolder):
    def mend(self) -> None:
        for file, lines in self._lines.items():
            if file in self.files:
                write_atomically(self.folder / file, b"".join(line + b"\n" for line in lines))

    def add(self, row: RunLine) -> None:
        with (self.folder / file_for(row)).open("ab") as file:
            file.write(jsonl_bytes([row.as_json()]))
            file.flush()
            os.fsync(file.fileno())
        self._take(row, file_for(row))

    def add_error(self, asking: Asking, message: str) -> None:
        self.record.errors[asking.label] = message
        self.save()

    def save(self) -> None:
        self.record.last_reply = max((row.at for row in self.stored.values() if row.at), default=None)
        self.record.totals = self.totals
        write_atomically(self.folder / RECORD, self.record.as_bytes())


def _open(folder: Path, wanted: RunRecord) -> RunWriter:
    # A folder with no reply yet has nothing to lose, so a mistyped model name can simply be corrected.
    if not ((folder / RECORD).exists() and (run := RunWriter(folder)).stored):
        write_atomically(folder / RECORD, wanted.as_bytes())
        return RunWriter(folder)
    if run.record.origin is RunOrigin.IMPORTED:
        raise SkyfactsError(
            f"{folder} holds an imported result, which no run can add to. Choose another --out."
        )
    run.record.samples = max(run.record.samples, wanted.samples)
    for name in _IDENTITY:
        stored, given = (record.model_dump()[name] for record in (run.record, wanted))
        if stored != given:
            raise SkyfactsError(
                f"{folder} holds a run with the {name} {quoted(stored)}, not {quoted(given)}. "
                "Repeat its command to resume it, or choose another --out."
            )
    run.record.endpoint, run.record.set_folder = wanted.endpoint, wanted.set_folder
    run.record.note = run.record.note if wanted.note is None else wanted.note
    return run


@contextmanager
def writing(folder: Path, wanted: RunRecord) -> Iterator[RunWriter]:
    """Start or resume the run that `wanted` describes."""
    require_folder_or_nothing(folder)
    if not (folder / RECORD).exists() and any(folder.glob("[!.]*")):
        raise SkyfactsError(f"{folder} exists and is not a run's folder. Choose another --out.")
    folder.resolve().mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / _LOCK).acquire(blocking=False)
    except Timeout as error:
        raise SkyfactsError(f"another run is writing to {folder}") from error
    with lock:
        run = _open(folder, wanted)
        run.mend()
        # Now, so that after a kill the record still allows every sample that is on disk.
        run.save()
        try:
            yield run
        finally:
            run.save()
