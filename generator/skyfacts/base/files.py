"""Finding the project's data, reading it, and the bytes of the files that are written."""

import csv
import hashlib
import io
import json
import math
import re
from collections.abc import Iterable, Sequence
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


def downloads_holding(path: Path) -> Path | None:
    """Return the `downloads/` that a path lies in: the package's own, or that of any clone of the project."""
    for folder in (path.resolve(), *path.resolve().parents):
        in_a_clone = (
            folder.name == "downloads" and folder.with_name("generator").joinpath("skyfacts").is_dir()
        )
        if in_a_clone or folder == downloads_folder().resolve():
            return folder
    return None


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def json_bytes(value: object) -> bytes:
    text = json.dumps(value, indent=1, ensure_ascii=False, allow_nan=False) + "\n"
    # UTF-8 has no form for half of a surrogate pair, and Python's escape for one is also JSON's.
    return text.encode(errors="backslashreplace")


def _finite_or_text(number: str) -> float | str:
    return float(number) if math.isfinite(float(number)) else number


def well_formed(text: str) -> str:
    """Return the text with U+FFFD for each half of a surrogate pair."""
    return re.sub("[\ud800-\udfff]", "\ufffd", text)


def _with_well_formed_names(fields: Json) -> Json:
    if all(map(str.isascii, fields)):
        return fields
    return {well_formed(name): value for name, value in fields.items()}


def json_value(text: str | bytes) -> Any:
    """Parse JSON into a value that can be written again.

    NaN and 1e999 stay text, and names are made well formed, as pydantic needs.
    """
    return json.loads(
        text, parse_float=_finite_or_text, parse_constant=str, object_hook=_with_well_formed_names
    )


def jsonl_bytes(rows: Iterable[object]) -> bytes:
    """Return a line of JSON for each row. It is ASCII, so that any text survives and none can drive a terminal."""
    return "".join(json.dumps(row) + "\n" for row in rows).encode()


def csv_text(heading: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    """Return a table as CSV that is safe to open.

    Text that a spreadsheet would run as a formula gets a leading apostrophe, and controls are spelt out.
    """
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
