"""Reading replies from the files that people have, each recognised by its content."""

from pathlib import Path

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.user_files import decode, read_input
from skyfacts.replies.columns import Wishes
from skyfacts.replies.delimited import delimited_replies
from skyfacts.replies.json_records import json_replies, looks_like_json
from skyfacts.replies.matching import Replies, match_to_set
from skyfacts.replies.run_folder import RECORD, RunFolder

_UNREADABLE = {
    b"\x1f\x8b": "is compressed with gzip. Unpack it first",
    b"\xd0\xcf\x11\xe0": "is an old or password-protected Excel file. Save it as .xlsx or CSV",
    b"PAR1": "is a Parquet file. Save it as JSONL or CSV",
    b"%PDF": "is a PDF, not a file of replies",
}


def read_replies(path: Path, wishes: Wishes) -> Replies:
    if path.is_dir():
        if not (path / RECORD).exists():
            raise SkyfactsError(f"{path} is a folder, and not a run's. Name the file of replies.")
        return RunFolder(path).replies(wishes.questions)
    data, name = read_input(path), str(path)
    for signature, problem in _UNREADABLE.items():
        if data.startswith(signature):
            raise SkyfactsError(f"{name} {problem}.")
    if data.startswith(b"PK\x03\x04"):
        # openpyxl takes longer to import than all the rest takes to score a file.
        from skyfacts.replies.workbook import workbook_replies

        found = workbook_replies(data, name, wishes)
    else:
        text = decode(data, name)
        if not text.strip():
            raise SkyfactsError(f"{name} is empty")
        found = (json_replies if looks_like_json(text) else delimited_replies)(text, name, wishes)
    replies = match_to_set(found, wishes.questions, name)
    replies.warnings[:0] = wishes.warnings
    return replies
