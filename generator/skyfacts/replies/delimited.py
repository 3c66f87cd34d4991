"""CSV and TSV."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.user_files import MOST_FILE_BYTES
from skyfacts.replies.columns import Wishes
from skyfacts.replies.matching import Reply
from skyfacts.replies.tables import HEADING_WITHIN_ROWS, Row, fitness, table_replies

_DELIMITERS = ",;\t|"
_SAMPLE_CHARACTERS = 1_000_000
_EXCEL_HINT = re.compile(r'^"?sep=."?(?=[\r\n])')
# The line under the heading of a Markdown table.
_RULE = re.compile(r"\s*:?-{3,}:?\s*")


def _rows(
    text: str, name: str, delimiter: str, *, strict: bool = False, quotes: bool = True
) -> Iterator[Row]:
    reader = csv.reader(
        io.StringIO(text, newline=""),
        delimiter=delimiter,
        skipinitialspace=True,
        strict=strict,
        quoting=csv.QUOTE_MINIMAL if quotes else csv.QUOTE_NONE,
    )
    line = 1
    try:
        for cells in reader:
            row = Row(f"{name}:{line}", cells)
            if row.width and not all(_RULE.fullmatch(cell) for cell in cells if cell):
                yield row
            line = reader.line_num + 1
    except csv.Error as error:
        raise SkyfactsError(
            f"{name}:{line}: a quoted cell is not closed, or has a lone quote in it ({error})"
        ) from error


def _all_rows(text: str, name: str, delimiter: str, wishes: Wishes) -> list[Row]:
    try:
        return list(_rows(text, name, delimiter, strict=True))
    except SkyfactsError:
        # TSV is often written with no quoting at all, and then every line is a row with an id.
        if delimiter == "\t":
            rows = list(_rows(text, name, delimiter, quotes=False))
            if all(any(map(wishes.knows, row.cells)) for row in rows[1:]):
                return rows
        raise


def delimited_replies(text: str, name: str, wishes: Wishes) -> list[Reply]:
    if text[:1000].count("\0") > 1:
        raise SkyfactsError(f"{name} is not text, JSON or a workbook")
    csv.field_size_limit(MOST_FILE_BYTES)
    text = _EXCEL_HINT.sub("", text)

    def suitability(delimiter: str) -> tuple[bool, int, bool]:
        return fitness(
            list(islice(_rows(text[:_SAMPLE_CHARACTERS], name, delimiter), HEADING_WITHIN_ROWS)), wishes
        )

    rows = _all_rows(text, name, max(_DELIMITERS, key=suitability), wishes)
    return table_replies(rows, name, wishes, delimited=True)
