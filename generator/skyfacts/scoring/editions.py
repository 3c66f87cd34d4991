"""The scorers, by number. `downloads/` holds the files of each, and `skyfacts.scorer` is the source of the newest."""

from functools import cache
from pathlib import Path
from types import ModuleType

from skyfacts.base.files import downloads_folder, read_bytes
from skyfacts.scorer.marking import EDITION

SCORER_FILES = ("scorer.mjs", "scorer.py")
NEWEST = EDITION
# The first two scorers were released only inside the versions that name them.
_IN_VERSIONS = {1: ("v0", "v1"), 2: ("v2",)}


def scorer_folder(number: int) -> Path:
    """Return the folder in `downloads/` that holds a scorer's two files."""
    names = _IN_VERSIONS.get(number, (f"scorers/{number}",))
    folders = [downloads_folder() / name for name in names]
    return next(filter(Path.is_dir, folders), folders[0])


def scorers_with_folders() -> list[int]:
    """List the scorers that have a folder of their own, in `downloads/scorers/`."""
    return [number for number in range(1, NEWEST + 1) if number not in _IN_VERSIONS]


def scorer_to_ship(named: int) -> int:
    """A set whose score is the final reading is handed out with the newest scorer, which corrects the others."""
    return 1 if named == 1 else NEWEST


def scorer_files(number: int) -> dict[str, bytes]:
    return {name: read_bytes(scorer_folder(number) / name) for name in SCORER_FILES}


@cache
def released_scorer(number: int) -> ModuleType:
    """Load it from the package's own copy, never from a user's folder. An import would write bytecode there."""
    path, module = scorer_folder(number) / "scorer.py", ModuleType(f"scorer_{number}")
    exec(compile(read_bytes(path), path, "exec"), vars(module))
    return module
