"""CSV and TSV."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.user_files import LINE_END, MOST_FILE_BYTES
from skyfacts.replies.found import Found, ReadOptions
from skyfacts.replies.tables import BOTH_COLUMNS, HEADING_WITHIN_ROWS, TableRow, fitness, table_replies

_DELIMITERS = ",;\t|"
_SAMPLE_CHARACTERS = 1_000_000
_EXCEL_HINT = re.compile(r'^"?sep=."?(?=[\r\n])')


class Layout(NamedTuple):
    delimiter: str
    has_ids: bool
    has_heading: bool


def _rows(
    text: str, name: str, delimiter: str, *, strict: bool = False, quotes: bool = True
) -> Iterator[TableRow]:
    csv.field_size_limit(MOST_FILE_BYTES)
    reader = csv.reader(
        io.StringIO(_EXCEL_HINT.sub("", text), newline=""),
        delimiter=delimiter,
        skipinitialspace=True,
        strict=strict,
        quoting=csv.QUOTE_MINIMAL if quotes else csv.QUOTE_NONE,
    )
    line = 1
    try:
        for cells in reader:
            row = TableRow(f"{name}:{line}", cells)
            if row.width:
                yield row
            line = reader.line_num + 1
    except csv.Error as error:
        raise SkyfactsError(
            f"{name}:{line}: a quoted cell is not closed, or has a lone quote in it ({error})"
        ) from error


def _require_no_swallowed_row(rows: list[TableRow], delimiter: str, options: ReadOptions) -> None:
    """Refuse a cell that holds another question's row.

    A reply that opens with a quote, and a later one that ends with one, look like a single quoted cell.
    """
    own = {options.bare_id(cell) for row in rows for cell in row.cells if options.knows(cell)}
    for row in rows:
        spanning = (cell for cell in row.cells if "\n" in cell or "\r" in cell)
        lines = (line for cell in spanning for line in LINE_END.split(cell) if delimiter in line)
        pieces = (piece for line in lines for piece in line.split(delimiter) if options.knows(piece))
        ids = (options.bare_id(piece) for piece in pieces)
        if swallowed := next((each for each in ids if each not in own), None):
            raise SkyfactsError(
                f"{row.where}: a quote opens a cell here that takes in the row of {swallowed}. If the quote is "
                "part of the reply, double it and put the reply in quotes; if not, give that id a row."
            )


def _all_rows(text: str, name: str, delimiter: str, options: ReadOptions) -> list[TableRow]:
    try:
        rows = list(_rows(text, name, delimiter, strict=True))
        _require_no_swallowed_row(rows, delimiter, options)
    except SkyfactsError:
        if delimiter != "\t":
            raise
        # TSV is often written with no quoting at all, and then every line is a row with an id.
        rows = list(_rows(text, name, delimiter, quotes=False))
        if not all(any(map(options.knows, row.cells)) for row in rows[1:]):
            raise
    return rows


def best_layout(text: str, name: str, options: ReadOptions) -> Layout:
    sample = text[:_SAMPLE_CHARACTERS]
    fit = {
        delimiter: fitness(list(islice(_rows(sample, name, delimiter), HEADING_WITHIN_ROWS)), options)
        for delimiter in _DELIMITERS
    }
    best = max(fit, key=fit.__getitem__)
    return Layout(best, has_ids=fit[best].has_ids, has_heading=fit[best].columns_named == BOTH_COLUMNS)


def delimited_replies(text: str, name: str, delimiter: str, options: ReadOptions) -> Found:
    rows = _all_rows(text, name, delimiter, options)
    # A spreadsheet writes a separator for each formatted column, which can be thousands.
    width = max((row.width for row in rows), default=0)
    return table_replies(
        [TableRow(row.where, row.cells[:width]) for row in rows], name, options, delimited=True
    )
