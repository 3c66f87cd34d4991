"""Excel workbooks."""

import io
import warnings
import zipfile
from datetime import datetime, time

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from skyfacts.base.errors import SkyfactsError, quoted
from skyfacts.base.user_files import MOST_FILE_BYTES
from skyfacts.replies.columns import Wishes
from skyfacts.replies.matching import Reply
from skyfacts.replies.tables import Row, fitness, table_replies


def _require_workbook(data: bytes, name: str) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
    if sum(member.file_size for member in members) > MOST_FILE_BYTES:
        raise SkyfactsError(f"{name} unpacks to more than the limit of {MOST_FILE_BYTES // 10**6} MB")
    if any(member.filename.startswith(("samples/", "_journal/")) for member in members):
        raise SkyfactsError(f"{name} is an Inspect .eval log. Score what `inspect log dump` makes of it.")
    if not any(member.filename.startswith("xl/") for member in members):
        raise SkyfactsError(f"{name} is a zip archive but not an Excel workbook. Save it as .xlsx or CSV.")


def _as_typed(value: object) -> str:
    """A spreadsheet makes a date cell of YYYY-MM-DD, and loses nothing by it."""
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    return "" if value is None else unescape(str(value))


def _cells(data: bytes, *, computed: bool) -> dict[str, list[tuple[object, ...]]]:
    sheets = load_workbook(io.BytesIO(data), read_only=True, data_only=computed).worksheets
    for sheet in sheets:
        # Some programs record a wrong size for a sheet, which would cut it short.
        sheet.reset_dimensions()
    return {sheet.title: list(sheet.iter_rows(values_only=True)) for sheet in sheets}


def _sheets(data: bytes, name: str) -> dict[str, list[Row]]:
    """A script stores a reply that starts with = as a formula with no value, so there the text itself is read."""
    written, sheets = _cells(data, computed=False), {}
    for title, computed in _cells(data, computed=True).items():
        cells = (
            [_as_typed(a) or _as_typed(b) for a, b in zip(*pair, strict=True)]
            for pair in zip(computed, written[title], strict=True)
        )
        rows = (Row(f"{name}, sheet {title}, row {number}", row) for number, row in enumerate(cells, start=1))
        sheets[title] = [row for row in rows if row.width]
    return sheets


def workbook_replies(data: bytes, name: str, wishes: Wishes) -> list[Reply]:
    try:
        _require_workbook(data, name)
        with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
            sheets = _sheets(data, name)
    except SkyfactsError:
        raise
    except Exception as error:  # openpyxl lets out whatever its XML and zip readers raise
        raise SkyfactsError(f"{name} is a damaged workbook: {error}") from error
    if not sheets:
        return []
    fit = {title: fitness(rows, wishes)[:2] for title, rows in sheets.items()}
    best = [title for title in sheets if fit[title] == max(fit.values())]
    if len(best) > 1 and fit[best[0]][0]:
        titles = " and ".join(map(quoted, best))
        raise SkyfactsError(
            f"{name}: the sheets {titles} each hold replies. Save the one that you mean on its own."
        )
    return table_replies(sheets[best[0]], name, wishes, delimited=False)
