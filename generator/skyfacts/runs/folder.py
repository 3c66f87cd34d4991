"""A run's folder: `replies.jsonl`, which grows a line at a time, and `run.json`, which describes it."""

import json
import os
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from skyfacts.errors import SkyfactsError, quoted
from skyfacts.files import Json, json_bytes, jsonl_bytes, read_bytes, read_json, well_formed, write_atomically
from skyfacts.sets import QuestionSet
from skyfacts.times import iso

FORMAT = 1
RECORD, REPLIES, _LOCK = "run.json", "replies.jsonl", ".lock"
# The fields of the record that make two runs the same run.
_IDENTITY = ("set", "model", "settings", "tools")


def now() -> str:
    return iso(datetime.now(UTC).replace(microsecond=0))


def set_identity(questions: QuestionSet) -> Json:
    return {"name": questions.name, "version": questions.version, "sha256": questions.sha256}


def totals(rows: list[Json]) -> Json:
    return {
        "answered": len(rows),
        "promptTokens": sum(row["usage"]["prompt_tokens"] for row in rows),
        "completionTokens": sum(row["usage"]["completion_tokens"] for row in rows),
        "finishReasons": dict(sorted(Counter(str(row["finish_reason"]) for row in rows).items())),
        "questionsWithToolCalls": sum(bool(row.get("tool_calls")) for row in rows),
    }


def _is_whole(line: bytes) -> bool:
    try:
        json.loads(line)
    except ValueError:
        return False
    return True


class RunFolder:
    """What a folder holds. A last line that a kill tore in two is left out."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.record = read_json(folder / RECORD)
        with well_formed(folder / RECORD):
            if self.record["format"] != FORMAT:
                raise SkyfactsError(f"{folder / RECORD} is in a format that needs a newer skyfacts")
            self.identity = {name: self.record[name] for name in _IDENTITY}
            self.errors: dict[str, str] = dict(self.record["errors"])
        self._lines = read_bytes(folder / REPLIES).split(b"\n") if (folder / REPLIES).exists() else [b""]
        if not _is_whole(self._lines[-1]):
            self._lines.pop()
        self.rows: dict[str, Json] = {}
        for number, line in enumerate(self._lines, start=1):
            if line.strip():
                self._read_row(line, f"{folder / REPLIES}:{number}")

    def _read_row(self, line: bytes, where: str) -> None:
        with well_formed(where):
            row = json.loads(line)
            totals([row])
            if not isinstance(row["reply"], str) or row["id"] in self.rows:
                raise ValueError("its reply is not text, or is the second to its id")
        self.rows[row["id"]] = row
        self.errors.pop(row["id"], None)

    def mend(self) -> None:
        write_atomically(self.folder / REPLIES, b"".join(line + b"\n" for line in self._lines))

    def add(self, row: Json) -> None:
        with (self.folder / REPLIES).open("ab") as file:
            file.write(jsonl_bytes([row]))
            file.flush()
            os.fsync(file.fileno())
        self.rows[row["id"]] = row
        self.errors.pop(row["id"], None)

    def add_error(self, item_id: str, message: str) -> None:
        self.errors[item_id] = message
        self.save()

    def save(self) -> None:
        rows = list(self.rows.values())
        last = max((row["at"] for row in rows if "at" in row), default=None)
        self.record |= {"lastReply": last, "totals": totals(rows), "errors": self.errors}
        write_atomically(self.folder / RECORD, json_bytes(self.record))


def _require_same_run(run: RunFolder, wanted: Json) -> None:
    for name in _IDENTITY:
        if run.identity[name] != wanted[name]:
            raise SkyfactsError(
                f"{run.folder} holds a run with the {name} {quoted(run.identity[name])}, not {quoted(wanted[name])}. "
                "Repeat its command to resume it, or choose another --out."
            )


def _open(folder: Path, description: Json) -> RunFolder:
    if (folder / RECORD).exists() and (run := RunFolder(folder)).rows:
        _require_same_run(run, description)
        run.record |= {name: value for name, value in description.items() if value is not None}
        return run
    # A folder with no reply yet has nothing to lose, so a mistyped model name can simply be corrected.
    write_atomically(
        folder / RECORD, json_bytes({"format": FORMAT, **description, "started": now(), "errors": {}})
    )
    return RunFolder(folder)


@contextmanager
def writing(folder: Path, description: Json) -> Iterator[RunFolder]:
    """Start or resume the run that `description` describes, as its only writer."""
    from filelock import FileLock, Timeout  # scoring a finished run should not wait for this import

    if folder.exists() and not (folder / RECORD).exists() and (folder.is_file() or any(folder.glob("[!.]*"))):
        raise SkyfactsError(f"{folder} exists and is not a run's folder. Choose another --out.")
    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / _LOCK).acquire(blocking=False)
    except Timeout as error:
        raise SkyfactsError(f"another run is writing to {folder}") from error
    with lock:
        run = _open(folder, description)
        run.mend()
        try:
            yield run
        finally:
            run.save()
