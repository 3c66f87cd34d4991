"""Reading replies from the files that people have, each recognised by its content."""

from pathlib import Path

from skyfacts.errors import SkyfactsError
from skyfacts.reports.replies import Replies, match_to_set
from skyfacts.reports.sources.columns import Reading
from skyfacts.reports.sources.delimited import delimited_replies
from skyfacts.reports.sources.json_records import json_replies, looks_like_json
from skyfacts.textfiles import decode, read_input

_UNREADABLE = {
    b"\x1f\x8b": "is compressed with gzip. Unpack it first",
    b"\xd0\xcf\x11\xe0": "is an old or password-protected Excel file. Save it as .xlsx or CSV",
    b"PAR1": "is a Parquet file. Save it as JSONL or CSV",
    b"%PDF": "is a PDF, not a file of replies",
}


def read_replies(path: Path, reading: Reading) -> Replies:
    data, name = read_input(path), str(path)
    for signature, problem in _UNREADABLE.items():
        if data.startswith(signature):
            raise SkyfactsError(f"{name} {problem}.")
    if data.startswith(b"PK\x03\x04"):
        # openpyxl takes longer to import than all the rest takes to score a file.
        from skyfacts.reports.sources.workbook import workbook_replies

        found = workbook_replies(data, name, reading)
    else:
        text = decode(data, name)
        if not text.strip():
            raise SkyfactsError(f"{name} is empty")
        found = (json_replies if looks_like_json(text) else delimited_replies)(text, name, reading)
    replies = match_to_set(found, reading.questions, name)
    replies.warnings[:0] = reading.warnings
    return replies
