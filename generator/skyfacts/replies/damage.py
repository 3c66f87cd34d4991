"""Signs that a spreadsheet has rewritten replies, which would otherwise score zero in silence."""

import re
from collections.abc import Iterable

from skyfacts.base.errors import SkyfactsError, quoted
from skyfacts.replies.columns import Wishes
from skyfacts.replies.matching import Reply, split_id

# What spreadsheets make of YYYY-MM-DD. No reading can recover the first forms; the others read leniently.
_LOST_DATE = re.compile(r"\d{1,2}[./-](\d{1,2}|[^\W\d_]{3,4})[./-](\d\d){1,2}( \d+:\d\d.*)?|\d{5}([.,]0+)?")
_RESPELT_DATE = re.compile(
    r"\d{4}[./]\d\d?[./]\d\d?|\d{4}-\d\d-\d\d[ T]00:00(:00)?|\d\d? [^\W\d_]{3,9} \d{4}"
)
_FORMULA_ERROR = re.compile(r"#(NAME\?|VALUE!|REF!|ERROR!)|Err:\d{3}")
_REMEDY = "Import the replies into a column formatted as text, or score the original file or a JSONL."


def check_for_rewriting(replies: Iterable[Reply], wishes: Wishes, *, from_table: bool) -> None:
    """JSON is only warned about: the model may have written it so, and every scorer must give one score."""
    suspects = []
    for reply in replies:
        text, item = (reply.text or "").strip(), wishes.questions.by_id.get(split_id(reply.id)[1])
        is_date = item is not None and item.answer == "date"
        if from_table and _FORMULA_ERROR.fullmatch(text):
            raise SkyfactsError(
                f"{reply.where}: a spreadsheet took the reply for a formula, and left {text}. {_REMEDY}"
            )
        if from_table and is_date and _LOST_DATE.fullmatch(text):
            raise SkyfactsError(
                f"{reply.where}: {quoted(text)} looks like a date that a spreadsheet rewrote. {_REMEDY}"
            )
        if is_date and (_LOST_DATE.fullmatch(text) or _RESPELT_DATE.fullmatch(text)):
            suspects.append(reply)
    if suspects:
        wishes.warnings.append(
            f"{suspects[0].where}: {quoted(suspects[0].text)} is not YYYY-MM-DD, so it cannot be strictly right "
            f"({len(suspects)} such replies). If a spreadsheet rewrote the dates, score the original file."
        )
