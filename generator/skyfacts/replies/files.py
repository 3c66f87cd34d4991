"""Reading replies from the files that people have, each recognised by its content."""

import io
import re
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from zipfile import ZipFile

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.files import DEFAULT_SET
from skyfacts.base.user_files import MEGABYTE, MOST_FILE_BYTES, decode, read_input
from skyfacts.replies.bars import missing_bar_warnings
from skyfacts.replies.chat_layout import markdown_tables, quoted_file
from skyfacts.replies.delimited import best_layout, delimited_replies
from skyfacts.replies.found import Found, ReadOptions, ids_like_ours
from skyfacts.replies.json_records import json_replies, looks_like_json
from skyfacts.replies.matching import Replies, match_to_set
from skyfacts.replies.pasted import pasted_replies
from skyfacts.replies.run_folder import RECORD, RunFolder
from skyfacts.sets import SetFolder, open_set, published_set, published_versions

# How much of a file is searched for ids, to tell its version.
_SAMPLE = 2 * MEGABYTE
_ZIP_SIGNATURE = b"PK\x03\x04"
_UNREADABLE = {
    b"\x1f\x8b": "is compressed with gzip. Unpack it first",
    b"\xd0\xcf\x11\xe0": "is an old or password-protected Excel file. Save it as .xlsx or CSV",
    b"PAR1": "is a Parquet file. Save it as JSONL or CSV",
    b"%PDF": "is a PDF, not a file of replies",
}


def _in_archive(archive: ZipFile, name: str, options: ReadOptions) -> Found:
    if sum(member.file_size for member in archive.infolist()) > MOST_FILE_BYTES:
        raise SkyfactsError(f"{name} unpacks to more than the limit of {MOST_FILE_BYTES // MEGABYTE} MB")
    tops = {member.partition("/")[0] for member in archive.namelist()}
    # Each reader's library is slow to import.
    if "xl" in tops:
        from skyfacts.replies.workbook import workbook_replies

        return workbook_replies(archive, name, options)
    if tops & {"samples", "_journal", "header.json"}:
        from skyfacts.replies.eval_log import eval_log_replies

        options.require_no_bar_column(name, "an Inspect log")
        return eval_log_replies(archive, name, options)
    raise SkyfactsError(
        f"{name} is a zip archive but not an Excel workbook or an Inspect log. Save it as .xlsx or CSV."
    )


def _in_zip(data: bytes, name: str, options: ReadOptions) -> Found:
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            return _in_archive(archive, name, options)
    except (SkyfactsError, MemoryError, ImportError):
        raise
    except Exception as error:  # the libraries let out whatever their XML and zip readers raise
        raise SkyfactsError(f"{name} is a damaged workbook or Inspect log: {error}") from error


def _sample_of_zip(data: bytes) -> str:
    """Return text in which to look for ids. Damage is passed over here, and reported when the file is read.

    Inspect names each member after its id, and a workbook has its ids in XML.
    """
    with suppress(Exception), ZipFile(io.BytesIO(data)) as archive:
        parts = [name for name in archive.namelist() if re.match("xl/(sharedStrings|worksheets/sheet)", name)]
        texts = (archive.open(name).read(_SAMPLE).decode("latin-1") for name in parts[:10])
        return " ".join([*archive.namelist(), *texts])
    return ""


def _in_text(text: str, name: str, options: ReadOptions) -> Found:
    if not text.strip():
        raise SkyfactsError(f"{name} is empty")
    body = text if looks_like_json(text) else quoted_file(text, options)
    if looks_like_json(body):
        return json_replies(body, name, options)
    if text[:1000].count("\0") > 1:
        raise SkyfactsError(f"{name} is not text, JSON or a workbook")
    layout = best_layout(body, name, options)
    is_markdown = layout.delimiter == "|" and any(markdown_tables(body, name))
    # A heading with other ids under it is a table too, of another set's replies.
    is_table = (layout.has_ids or layout.has_heading) and not is_markdown
    if not is_table:
        pasted = pasted_replies(text, name, options)
        if pasted.replies:
            return pasted
    return delimited_replies(body, name, layout.delimiter, options)


class ReplyFile:
    """A file of replies, or a run's folder. A file is read only once, since it may be a pipe."""

    def __init__(self, name: str | Path) -> None:
        self.path = Path(name)

    @cached_property
    def run(self) -> RunFolder | None:
        return RunFolder(self.path) if (self.path / RECORD).is_file() else None

    @cached_property
    def _content(self) -> str | bytes:
        """Text, or the bytes of a zip archive."""
        if self.path.is_dir():
            raise SkyfactsError(f"{self.path} is a folder, and not a run's. Name the file of replies.")
        data = read_input(self.path)
        for signature, problem in _UNREADABLE.items():
            if data.startswith(signature):
                raise SkyfactsError(f"{self.path} {problem}.")
        return data if data.startswith(_ZIP_SIGNATURE) else decode(data, str(self.path))

    def likeliest_version(self) -> SetFolder:
        """Return the published version that has most ids in the file. No two versions share an id."""
        content = self._content
        default = open_set(DEFAULT_SET)
        text = content[:_SAMPLE] if isinstance(content, str) else _sample_of_zip(content)
        ids = set(ids_like_ours(text))
        # With half of the ids it cannot be beaten, so the other versions need not be loaded.
        if 2 * len(ids & default.by_id.keys()) >= len(ids):
            return default
        shared_ids = {name: len(ids & published_set(name).by_id.keys()) for name in published_versions()}
        return open_set(max(shared_ids, key=shared_ids.__getitem__))

    def replies(self, options: ReadOptions) -> Replies:
        if options.bar_column and not options.questions.has_bars:
            raise SkyfactsError(
                f"the questions of {options.questions.version} ask for no error bars. Leave --bar-column out."
            )
        if self.run and options.where:
            raise SkyfactsError(f"{self.path} is a run, which has one model's replies. Leave --where out.")
        if self.run:
            options.require_no_bar_column(str(self.path), "a run")
            return self.run.replies(options.questions, options.epoch)
        name = str(self.path)
        if isinstance(self._content, str):
            found = _in_text(self._content, name, options)
        else:
            found = _in_zip(self._content, name, options)
        warnings = [*found.warnings, *missing_bar_warnings(found.replies, name, options)]
        return match_to_set(Found(found.replies, warnings), options.questions, name)
