"""What is derived from a version at build time, outside its folder."""

import io
import zipfile
from pathlib import Path

from skyfacts.base.files import read_bytes
from skyfacts.sets import SetFolder

_UNIX = 3
_REGULAR_FILE = 0o100644


def version_files(folder: Path) -> dict[str, bytes]:
    names = sorted(path.name for path in folder.iterdir() if path.is_file())
    return {name: read_bytes(folder / name) for name in names}


def zip_bytes(questions: SetFolder) -> bytes:
    """The same bytes everywhere: fixed dates and modes, and no compression, since zlib builds differ."""
    day = questions.document.reference
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in version_files(questions.folder).items():
            entry = zipfile.ZipInfo(
                f"skyfacts-{questions.version}/{name}", (day.year, day.month, day.day, 0, 0, 0)
            )
            entry.create_system, entry.external_attr = _UNIX, _REGULAR_FILE << 16
            archive.writestr(entry, data)
    return buffer.getvalue()
