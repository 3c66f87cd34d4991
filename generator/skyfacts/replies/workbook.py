"""Excel workbooks."""

import io
import re
import warnings
from collections.abc import Iterator
from datetime import datetime, time
from functools import partial
from typing import IO
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from skyfacts.base.errors import SkyfactsError, quoted
from skyfacts.base.user_files import MEGABYTE
from skyfacts.kinds.kind import CellType
from skyfacts.replies.columns import KEY_NOT_REPLIES, names_a_key, repeats_the_key
from skyfacts.replies.found import Found, ReadOptions, Reply
from skyfacts.replies.tables import TableRow, fitness, table_replies

# Only where what follows has an address of its own, and so stays in its place.
_EMPTY_CELL = re.compile(rb'<c r="[^<>]*+(?:(?<=/)>|></c>)(?=<c r="|</row>)')
_EMPTY_ROW = re.compile(rb'<row r="[^<>]*+(?:(?<=/)>|></row>)(?=<row r="|</sheetData>)')

# The filled cells of a sheet, by row and then by column.
Filled = dict[int, dict[int, str]]


def _without_empty_cells(archive: ZipFile) -> IO[bytes]:
    """Copy a workbook without its empty cells.

    Formatting whole rows leaves millions of them, and openpyxl would make an object of each.
    """
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as lean:
        for member in dict.fromkeys(archive.namelist()):
            with archive.open(member) as source, lean.open(member, "w") as target:
                # A cell that straddles two pieces merely stays.
                for piece in iter(partial(source.read, MEGABYTE), b""):
                    is_sheet = member.startswith("xl/worksheets/")
                    target.write(_EMPTY_ROW.sub(b"", _EMPTY_CELL.sub(b"", piece)) if is_sheet else piece)
    return buffer


class _Midnight(str):
    """The date of a cell that also shows a time of 00:00. Only its question can tell if the time was meant."""


def _as_typed(value: object, number_format: str | None) -> str:
    """Return the text that was typed into a cell. A spreadsheet makes a date of YYYY-MM-DD, which loses nothing."""
    if isinstance(value, datetime) and value.time() == time():
        return _Midnight(value.date()) if ":" in (number_format or "") else str(value.date())
    return unescape(str(value))


def _with_its_time(reply: Reply, options: ReadOptions) -> Reply:
    """Put 00:00 back where the question asks for an instant, since a date alone would be read as noon."""
    item = options.item_named(reply.id)
    if isinstance(reply.text, _Midnight) and item and item.kind.cell_type is CellType.DATE_AND_TIME:
        return reply._replace(text=f"{reply.text} 00:00:00")
    return reply


def _filled_cells(file: IO[bytes], *, computed: bool) -> Iterator[tuple[str, int, int, str]]:
    for sheet in load_workbook(file, read_only=True, data_only=computed).worksheets:
        # Some programs record a wrong size for a sheet, which would cut it short.
        sheet.reset_dimensions()
        for row, cells in enumerate(sheet.iter_rows(), start=1):
            for column, cell in enumerate(cells):
                if cell.value is not None and (text := _as_typed(cell.value, cell.number_format)):
                    yield sheet.title, row, column, text


def _rows(filled: Filled, where: str) -> list[TableRow]:
    """Leave out the rows and columns that are empty."""
    columns = sorted({column for cells in filled.values() for column in cells})
    rows = (
        TableRow(f"{where}, row {n}", [filled[n].get(column, "") for column in columns])
        for n in sorted(filled)
    )
    return [row for row in rows if row.width]


def _sheets(archive: ZipFile, name: str) -> dict[str, list[TableRow]]:
    """Return each sheet's rows, by its title.

    A script stores a reply that starts with = as a formula with no value, so there the text itself is read.
    """
    file = _without_empty_cells(archive)
    sheets: dict[str, Filled] = {}
    for computed in (False, True):
        for title, row, column, text in _filled_cells(file, computed=computed):
            sheets.setdefault(title, {}).setdefault(row, {})[column] = text
    return {title: _rows(filled, f"{name}, sheet {title}") for title, filled in sheets.items()}


def workbook_replies(archive: ZipFile, name: str, options: ReadOptions) -> Found:
    with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
        sheets = _sheets(archive, name)
    if not sheets:
        return Found([])
    fit = {title: fitness(rows, options) for title, rows in sheets.items()}
    with_ids = [title for title in sheets if fit[title].has_ids]
    eligible = [title for title in with_ids if options.reply_column or not names_a_key(title)]
    if with_ids and not eligible:
        raise SkyfactsError(
            f"{name}: by its name, the sheet {quoted(with_ids[0])} {KEY_NOT_REPLIES} "
            "If it holds replies, name their column with --reply-column."
        )
    rank = {title: (each.has_ids, each.columns_named, not names_a_key(title)) for title, each in fit.items()}
    best = max(eligible or sheets, key=rank.__getitem__)
    alike = [title for title in eligible if rank[title] == rank[best]]
    if len(alike) > 1:
        titles = " and ".join(map(quoted, alike))
        raise SkyfactsError(
            f"{name}: the sheets {titles} each hold replies. Save the one that you mean on its own."
        )
    found = table_replies(sheets[best], name, options)
    replies = [_with_its_time(reply, options) for reply in found.replies]
    if len(eligible) > 1 and not options.reply_column:
        ids = [reply.id for reply in replies]
        texts = [reply.text for reply in replies]
        if repeats_the_key(ids, texts, options):
            raise SkyfactsError(
                f"{name}: the sheet {quoted(best)} repeats the answer key, and another sheet also has the ids. "
                "Name the model's column with --reply-column."
            )
    return Found(replies, found.warnings)
