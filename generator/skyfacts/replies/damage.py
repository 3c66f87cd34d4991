"""Signs that a spreadsheet has rewritten replies, which would otherwise score zero in silence."""

import re
from collections.abc import Iterable, Iterator

from skyfacts.base.errors import SkyfactsError, quoted
from skyfacts.formats.runs import Ending
from skyfacts.kinds.kind import CellType
from skyfacts.replies.found import Found, ReadOptions, Reply

# What spreadsheets make of YYYY-MM-DD. No reading can recover the first forms; the others read leniently.
_LOST_DATE = re.compile(r"\d{1,2}[./-](\d{1,2}|[^\W\d_]{3,4})[./-](\d\d){1,2}( \d+:\d\d.*)?|\d{5}([.,]0+)?")
_RESPELT_DATE = re.compile(
    r"\d{4}[./]\d\d?[./]\d\d?|\d{4}-\d\d-\d\d[ T]00:00(:00)?|\d\d? [^\W\d_]{3,9} \d{4}"
)
# The same of an instant, whose serial number has a fraction, and of a longitude whose point was taken for a separator.
_LOST = {
    CellType.DATE: _LOST_DATE,
    CellType.DATE_AND_TIME: re.compile(rf"{_LOST_DATE.pattern}|\d{{1,5}}[.,]\d+"),
    CellType.NUMBER: re.compile(r"\d{1,3}([.,]\d{3}){2,}|\d{4,}"),
}
_WITHOUT_SECONDS = re.compile(r"\d{4}[./-]\d\d?[./-]\d\d? \d\d?:\d\d")
_FORMULA_ERROR = re.compile(r"#(NAME\?|VALUE!|REF!|ERROR!)|Err:\d{3}")
_EXCEL_CELL_LIMIT = 32_767
_REMEDY = "Import the replies into a column formatted as text, or score the original file or a JSONL."


def rewriting_warnings(replies: Iterable[Reply], options: ReadOptions, *, from_table: bool) -> Iterator[str]:
    """Warn of replies that a spreadsheet seems to have rewritten, and refuse a table that has lost an answer.

    JSON is only warned about: the model may have written it so, and every scorer must give one score.
    """
    suspects = []
    shortened = []
    for reply in replies:
        text = (reply.text or "").strip()
        item = options.item_named(reply.id)
        cell_type = item.kind.cell_type if item else CellType.TEXT
        if from_table and _FORMULA_ERROR.fullmatch(text):
            raise SkyfactsError(
                f"{reply.where}: a spreadsheet took the reply for a formula, and left {text}. {_REMEDY}"
            )
        if from_table and cell_type in _LOST and _LOST[cell_type].fullmatch(text):
            what = "number" if cell_type is CellType.NUMBER else "date"
            raise SkyfactsError(
                f"{reply.where}: {quoted(text)} looks like a {what} that a spreadsheet rewrote. {_REMEDY}"
            )
        if from_table and cell_type is CellType.DATE_AND_TIME and _WITHOUT_SECONDS.fullmatch(text):
            shortened.append(reply)
        is_respelt = cell_type is CellType.DATE and _RESPELT_DATE.fullmatch(text)
        has_a_date = cell_type in (CellType.DATE, CellType.DATE_AND_TIME)
        if is_respelt or (has_a_date and _LOST_DATE.fullmatch(text)):
            suspects.append(reply)
    if suspects:
        yield (
            f"{suspects[0].where}: {quoted(suspects[0].text)} is not YYYY-MM-DD, so it cannot be strictly right "
            f"({len(suspects)} such replies). If a spreadsheet rewrote the dates, score the original file."
        )
    if shortened:
        yield (
            f"{shortened[0].where}: {quoted(shortened[0].text)} has no seconds ({len(shortened)} such replies). "
            "If a spreadsheet dropped them, score the original file."
        )


def _fills_a_cell(text: str) -> bool:
    """Say whether the text is exactly as long as a cell can be.

    Excel counts UTF-16 units, scripts count characters, and saving as CSV may lengthen line ends.
    """
    forms = (text, text.replace("\r\n", "\n"))
    units = (len(form.encode("utf-16-le", "surrogatepass")) // 2 for form in forms)
    return _EXCEL_CELL_LIMIT in (*map(len, forms), *units)


def with_full_cells_cut_off(replies: list[Reply]) -> Found:
    full = [reply.where for reply in replies if _fills_a_cell(reply.text or "")]
    if not full:
        return Found(replies)
    warning = (
        f"{full[0]}: Excel cut this reply off at {_EXCEL_CELL_LIMIT:,} characters, the most that a cell "
        f"holds ({len(full)} such replies). Score the original file or a JSONL."
    )
    marked = [each._replace(ending=Ending.CUT_OFF) if each.where in full else each for each in replies]
    return Found(marked, [warning])
