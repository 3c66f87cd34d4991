"""The scorers, by number. The package holds the source of the newest, and `downloads/` the released ones."""

from functools import cache
from pathlib import Path
from types import ModuleType

from skyfacts.base.files import downloads_folder, read_bytes

SCORER_FILES = ("scorer.mjs", "scorer.py")
NEWEST = 3
# The folders in `downloads/` that hold each scorer as it was frozen.
_FROZEN = {1: ("v0", "v1"), 2: ("v2",), 3: ("scorers/3",)}


def frozen_folder(number: int) -> Path:
    folders = [downloads_folder() / name for name in _FROZEN[number]]
    return next(filter(Path.is_dir, folders), folders[0])


def scorer_folder(number: int) -> Path:
    return Path(__file__).parent if number == NEWEST else frozen_folder(number)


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
