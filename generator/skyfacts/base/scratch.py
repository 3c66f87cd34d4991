"""Scratch files and folders. Each is locked while in use, so one that nobody holds was left by a killed process."""

import os
import re
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path

_PREFIX = ".skyfacts-scratch-"
_NAME = re.compile(re.escape(_PREFIX) + "[0-9a-f]{16}")


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """Lock a path, or raise `BlockingIOError` if it is held. The system lets go however the holder ends."""
    if sys.platform == "win32":
        raise OSError("Windows cannot lock a folder")
    import fcntl

    descriptor = os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        path.lstat()  # its last holder may have removed it, or renamed it into place
        yield
    finally:
        os.close(descriptor)


def _remove(path: Path) -> None:
    shutil.rmtree(path, ignore_errors=True)
    with suppress(OSError):
        path.unlink()


def _clear_abandoned(folder: Path) -> None:
    for path in folder.glob(f"{_PREFIX}*"):
        if _NAME.fullmatch(path.name):
            with suppress(OSError), _locked(path):
                _remove(path)


@contextmanager
def _scratch(beside: Path, create: Callable[[Path], object]) -> Iterator[Path]:
    """Create and lock a scratch path. It lies beside its destination, so that renaming it into place is atomic."""
    beside.parent.mkdir(parents=True, exist_ok=True)
    _clear_abandoned(beside.parent)
    with ExitStack() as cleanup:
        while True:
            path = beside.parent / f"{_PREFIX}{os.urandom(8).hex()}"
            cleanup.callback(_remove, path)
            create(path)
            try:
                cleanup.enter_context(_locked(path))
            except (BlockingIOError, FileNotFoundError):
                continue  # another process cleared it in the moment before it was locked
            except OSError:
                pass  # where nothing can be locked, nothing is cleared either
            break
        yield path


def scratch_file(beside: Path) -> AbstractContextManager[Path]:
    """An empty file that is gone afterwards, unless it was renamed into place."""
    return _scratch(beside, partial(Path.touch, exist_ok=False))


def scratch_folder(beside: Path) -> AbstractContextManager[Path]:
    """An empty folder that is gone afterwards, unless it was renamed into place."""
    return _scratch(beside, Path.mkdir)
