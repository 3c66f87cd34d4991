"""Writing for a person at a terminal."""

import sys
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import TYPE_CHECKING, NoReturn

from skyfacts.base.errors import printable, printable_lines
from skyfacts.base.files import csv_text

if TYPE_CHECKING:
    from tqdm import tqdm


def note(message: str) -> None:
    """Print a remark on standard error. Only its own line breaks reach the terminal as controls."""
    print(printable_lines(message), file=sys.stderr)


def print_table(heading: Sequence[str], rows: Iterable[Sequence[object]], text_columns: int = 1) -> None:
    """Print aligned columns. The first `text_columns` are aligned left, and the rest, being figures, right."""
    lines = [[printable(str(cell)) for cell in row] for row in (heading, *rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        cells = [
            cell.ljust(widths[column]) if column < text_columns else cell.rjust(widths[column])
            for column, cell in enumerate(line)
        ]
        print("  ".join(cells).rstrip())


def print_csv(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    # Some lines at a time, to spare memory. As bytes, or Windows would add a second CR to each line end.
    lines = chain([heading], rows)
    for first in lines:
        sys.stdout.buffer.write(csv_text(first, islice(lines, 1_000)).encode())


def progress_bar(total: int, unit: str, done: int = 0) -> "tqdm[NoReturn]":
    """Show progress on standard error: live at a terminal, and as an occasional line in a log."""
    from tqdm import tqdm

    live = sys.stderr.isatty()
    return tqdm(
        total=total, initial=done, unit=unit, delay=0.5, leave=False, mininterval=0.1 if live else 5.0
    )
