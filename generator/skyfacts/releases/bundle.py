"""A version's zip, which is made at build time, outside its folder."""

import io
import zipfile
from pathlib import Path

from skyfacts.base.files import read_bytes
from skyfacts.releases.checksums import SUMS, with_checksums
from skyfacts.scoring.editions import scorer_files, scorer_to_ship
from skyfacts.sets import SetFolder

AS_RELEASED = "as-released"
_UNIX = 3
_REGULAR_FILE = 0o100644


def version_files(folder: Path) -> dict[str, bytes]:
    names = sorted(path.name for path in folder.iterdir() if path.is_file())
    return {name: read_bytes(folder / name) for name in names}


def bundle_files(questions: SetFolder, scorer: int) -> dict[str, bytes]:
    """Return the files of a zip with some scorer. If that is not the version's own, the released files go below."""
    released = version_files(questions.folder)
    if scorer == questions.document.scorer:
        return released
    files = {name: data for name, data in released.items() if name != SUMS}
    files |= scorer_files(scorer)
    files |= {f"{AS_RELEASED}/{name}": data for name, data in released.items()}
    return with_checksums(files)


def zip_bytes(questions: SetFolder) -> bytes:
    """Return a version's zip, which is the same bytes everywhere.

    So it has fixed dates and modes, and no compression, since zlib builds differ.
    """
    day = questions.document.reference
    files = bundle_files(questions, scorer_to_ship(questions.document.scorer))
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(
                f"skyfacts-{questions.version}/{name}", (day.year, day.month, day.day, 0, 0, 0)
            )
            entry.create_system = _UNIX
            entry.external_attr = _REGULAR_FILE << 16  # the upper half holds the Unix mode
            archive.writestr(entry, data)
    return buffer.getvalue()
