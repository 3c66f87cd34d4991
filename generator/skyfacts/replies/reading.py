"""Reading replies from the files that people have, each recognised by its content."""

from pathlib import Path

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.user_files import decode, read_input
from skyfacts.replies.columns import Wishes
from skyfacts.replies.json_records import json_replies, looks_like_json
from skyfacts.replies.matching import Replies, Reply, match_to_set
from skyfacts.replies.run_folder import RECORD, RunFolder

_UNREADABLE = {
    b"\x1f\x8b": "is compressed with gzip. Unpack it first",
    b"\xd0\xcf\x11\xe0": "is an old or password-protected Excel file. Save it as .xlsx or CSV",
    b"PAR1": "is a Parquet file. Save it as JSONL or CSV",
    b"%PDF": "is a PDF, not a file of replies",
}


def _replies_in(data: bytes, name: str, wishes: Wishes) -> list[Reply]:
    """Readers are imported when needed, since most files are JSONL and scoring one must be quick."""
    for signature, problem in _UNREADABLE.items():
        if data.startswith(signature):
            raise SkyfactsError(f"{name} {problem}.")
    if data.startswith(b"PK\x03\x04"):
        from skyfacts.replies.archives import archive_replies

        return archive_replies(data, name, wishes)
    text = decode(data, name)
    if not text.strip():
        raise SkyfactsError(f"{name} is empty")
    if looks_like_json(text):
        return json_replies(text, name, wishes)
    from skyfacts.replies.free_text import free_text_replies

    return free_text_replies(text, name, wishes)


def read_replies(path: Path, wishes: Wishes) -> Replies:
    if path.is_dir():
        if not (path / RECORD).exists():
            raise SkyfactsError(f"{path} is a folder, and not a run's. Name the file of replies.")
        return RunFolder(path).replies(wishes.questions, wishes.epoch)
    name = str(path)
    replies = match_to_set(_replies_in(read_input(path), name, wishes), wishes.questions, name)
    replies.warnings[:0] = wishes.warnings
    return replies
