"""Text that does not begin as JSON: telling a CSV or TSV file from what was pasted from a chat."""

from skyfacts.base.errors import SkyfactsError
from skyfacts.replies.chat_layout import markdown_tables, quoted_file
from skyfacts.replies.columns import Wishes
from skyfacts.replies.delimited import best_layout, delimited_replies
from skyfacts.replies.json_records import json_replies, looks_like_json
from skyfacts.replies.matching import Reply
from skyfacts.replies.pasted import pasted_replies


def free_text_replies(text: str, name: str, wishes: Wishes) -> list[Reply]:
    if text[:1000].count("\0") > 1:
        raise SkyfactsError(f"{name} is not text, JSON or a workbook")
    body = quoted_file(text, wishes)
    if looks_like_json(body):
        return json_replies(body, name, wishes)
    layout = best_layout(body, name, wishes)
    is_markdown = layout.delimiter == "|" and any(markdown_tables(body, name))
    # A heading with other ids under it is a table too, of another set's replies.
    is_table = (layout.has_ids or layout.has_heading) and not is_markdown
    pasted = [] if is_table else pasted_replies(text, name, wishes)
    return pasted or delimited_replies(body, name, layout.delimiter, wishes)
