"""Reading the files that users name, which may be large, piped, or in any usual encoding."""

import re
import sys
from functools import partial
from itertools import islice
from pathlib import Path

from skyfacts.base.errors import SkyfactsError

MEGABYTE = 10**6
MOST_FILE_BYTES = 500 * MEGABYTE
STANDARD_INPUT = "-"
# Left to choose among all that it knows, the library misreads Windows-1252.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_LIKELIEST = {"utf_8": 0, "cp1252": 1}
LINE_END = re.compile(r"\r\n|\r|\n")


def read_input(path: Path) -> bytes:
    too_large = SkyfactsError(f"{path} is larger than the limit of {MOST_FILE_BYTES // MEGABYTE} MB")
    try:
        with sys.stdin.buffer if str(path) == STANDARD_INPUT else path.open("rb") as file:
            if path.is_file() and path.stat().st_size > MOST_FILE_BYTES:
                raise too_large
            # In pieces, since one read of the limit would reserve that much memory.
            pieces = iter(partial(file.read, MEGABYTE), b"")
            data = b"".join(islice(pieces, MOST_FILE_BYTES // MEGABYTE))
            if file.read(1):
                raise too_large
    except OSError as error:
        raise SkyfactsError(f"cannot read {path}: {error.strerror}") from error
    return data


def decode(data: bytes, name: str) -> str:
    from charset_normalizer import from_bytes

    # All of it must decode, but only the opening is judged, and mildly: symbols would pass for noise.
    readings = from_bytes(
        data, steps=1, chunk_size=64, threshold=2, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    )
    # The library's own favourite for short text with Markdown and arrows is often a rarer encoding.
    text = min(readings, key=lambda reading: _LIKELIEST.get(reading.encoding, len(_LIKELIEST)), default=None)
    if text is None:
        raise SkyfactsError(f"{name} is not text in UTF-8, UTF-16, UTF-32 or Windows-1252")
    # Old DOS tools end a file with Ctrl-Z.
    return str(text).rstrip("\x1a\x00")


def numbered_lines(text: str) -> list[tuple[int, str]]:
    """The lines that are not blank. Only CR and LF end one: JSON may hold U+2028 as it is."""
    lines = (line.strip().lstrip("\ufeff").strip() for line in LINE_END.split(text))
    return [(number, line) for number, line in enumerate(lines, start=1) if line]
