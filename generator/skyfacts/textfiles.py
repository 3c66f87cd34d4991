"""Users' text files, in whatever encoding they were saved."""

import codecs
import re
import sys
from pathlib import Path

from skyfacts.errors import SkyfactsError

MOST_FILE_BYTES = 500_000_000
STANDARD_INPUT = "-"
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LINE_END = re.compile(r"\r\n|\r|\n")


def read_input(path: Path) -> bytes:
    too_large = SkyfactsError(f"{path} is larger than the limit of {MOST_FILE_BYTES // 10**6} MB")
    try:
        if str(path) == STANDARD_INPUT:
            data = sys.stdin.buffer.read(MOST_FILE_BYTES + 1)
        elif path.stat().st_size > MOST_FILE_BYTES:
            raise too_large
        else:
            with path.open("rb") as file:
                data = file.read(MOST_FILE_BYTES + 1)
    except OSError as error:
        raise SkyfactsError(f"cannot read {path}: {error.strerror}") from error
    if len(data) > MOST_FILE_BYTES:
        raise too_large
    return data


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero that pads each Latin letter.
    zeros = [data[offset:200:2].count(0) for offset in (0, 1)]
    return ("utf-16-be", "utf-16-le")[zeros[1] > zeros[0]] if max(zeros) > min(len(data), 200) / 4 else None


def _narrow_line(line: bytes) -> str:
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="replace")


def decode(data: bytes, name: str) -> str:
    """UTF-8, UTF-16 or UTF-32, or else Windows-1252, line by line so that one stray byte spoils no more."""
    try:
        text = data.decode(_wide_encoding(data) or "utf-8")
    except UnicodeDecodeError as error:
        if error.encoding != "utf-8":
            raise SkyfactsError(f"{name} starts as {error.encoding.upper()} text, but is damaged") from error
        text = "".join(map(_narrow_line, data.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)))
    # Old DOS tools end a file with Ctrl-Z.
    return text.lstrip("\ufeff").rstrip("\x1a\x00")


def numbered_lines(text: str) -> list[tuple[int, str]]:
    """The lines that are not blank. Only CR and LF end one: JSON may hold U+2028 as it is."""
    lines = (line.strip().lstrip("\ufeff") for line in _LINE_END.split(text))
    return [(number, line) for number, line in enumerate(lines, start=1) if line]
