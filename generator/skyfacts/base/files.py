"""Finding the project's data, and reading and writing files without losing anything."""

import csv
import hashlib
import io
import json
import os
import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from skyfacts.base.errors import SkyfactsError, printable_lines

# JSON on its way in or out. Between layers, data has a type from `formats`.
Json = dict[str, Any]
DEFAULT_SET = "v0"


def project_root() -> Path:
    """The folder with `downloads/`, `docs/` and `site_src/`: inside a wheel, or else the checkout."""
    package = Path(__file__).resolve().parents[1]
    return package / "_data" if (package / "_data").is_dir() else package.parents[1]


def downloads_folder() -> Path:
    return project_root() / "downloads"


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def json_bytes(value: object) -> bytes:
    return (json.dumps(value, indent=1, ensure_ascii=False, allow_nan=False) + "\n").encode()


def jsonl_bytes(rows: Iterable[object]) -> bytes:
    """In ASCII, so that any text survives and none can drive a terminal."""
    return "".join(json.dumps(row) + "\n" for row in rows).encode()


def csv_text(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe, and controls are spelt out."""
    buffer = io.StringIO()
    csv.writer(buffer).writerows([list(map(_inert, row)) for row in (heading, *rows)])
    return buffer.getvalue()


def _inert(cell: object) -> object:
    if isinstance(cell, bool):
        return json.dumps(cell)
    if not isinstance(cell, str):
        return cell
    text = printable_lines(cell.replace("\r\n", "\n"))
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise SkyfactsError(f"cannot read {path}: {error.strerror}") from error


def _scratch_beside(path: Path) -> Path:
    """A hidden name on the same file system, so that renaming it into place is atomic."""
    path.parent.mkdir(parents=True, exist_ok=True)
    return path.with_name(f".{path.name}.{os.urandom(4).hex()}")


def write_atomically(path: Path, data: bytes) -> None:
    scratch = _scratch_beside(path)
    try:
        scratch.write_bytes(data)
        scratch.replace(path)
    except OSError as error:
        raise SkyfactsError(f"cannot write {path}: {error.strerror}") from error
    finally:
        scratch.unlink(missing_ok=True)


@contextmanager
def scratch_folder(beside: Path) -> Iterator[Path]:
    """An empty folder that is gone afterwards, unless it was renamed into place."""
    scratch = _scratch_beside(beside)
    try:
        scratch.mkdir()
        yield scratch
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def is_vacant(folder: Path) -> bool:
    return not folder.exists() or (folder.is_dir() and not any(folder.iterdir()))


def write_files(folder: Path, contents: Mapping[str, bytes]) -> None:
    for name, data in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def write_new_folder(folder: Path, contents: Mapping[str, bytes]) -> None:
    """Make `folder` whole or not at all. The rename fails if something has filled it meanwhile."""
    folder = folder.resolve()
    with scratch_folder(folder) as scratch:
        write_files(scratch, contents)
        if folder.is_dir():
            folder.rmdir()
        scratch.rename(folder)
