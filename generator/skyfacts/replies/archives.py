"""Zip archives, which Excel's workbooks and Inspect's logs both are."""

import io
from zipfile import ZipFile

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.user_files import MEGABYTE, MOST_FILE_BYTES
from skyfacts.replies.columns import Wishes
from skyfacts.replies.matching import Reply


def _replies(archive: ZipFile, name: str, wishes: Wishes) -> list[Reply]:
    if sum(member.file_size for member in archive.infolist()) > MOST_FILE_BYTES:
        raise SkyfactsError(f"{name} unpacks to more than the limit of {MOST_FILE_BYTES // MEGABYTE} MB")
    tops = {member.partition("/")[0] for member in archive.namelist()}
    # Each reader's library is slow to import.
    if "xl" in tops:
        from skyfacts.replies.workbook import workbook_replies

        return workbook_replies(archive, name, wishes)
    if tops & {"samples", "_journal", "header.json"}:
        from skyfacts.replies.eval_log import eval_log_replies

        return eval_log_replies(archive, name, wishes)
    raise SkyfactsError(
        f"{name} is a zip archive but not an Excel workbook or an Inspect log. Save it as .xlsx or CSV."
    )


def archive_replies(data: bytes, name: str, wishes: Wishes) -> list[Reply]:
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            return _replies(archive, name, wishes)
    except (SkyfactsError, MemoryError, ImportError):
        raise
    except Exception as error:  # the libraries let out whatever their XML and zip readers raise
        raise SkyfactsError(f"{name} is a damaged workbook or Inspect log: {error}") from error
