"""Writing files without losing anything. A link is followed, and never replaced."""

import errno
import os
import stat
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.scratch import scratch_file, scratch_folder

_ANOTHER = "Choose another --out."


@contextmanager
def _reporting(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SkyfactsError(f"cannot write {path}: {error.strerror}") from error


def _mode(path: Path) -> int | None:
    """Return the mode of what `path` leads to, if anything. Unlike `exists`, this reports a loop of links."""
    with _reporting(path), suppress(FileNotFoundError):
        return path.stat().st_mode
    return None


def write_atomically(path: Path, data: bytes) -> None:
    mode = _mode(path)
    if mode and not stat.S_ISREG(mode):
        raise SkyfactsError(f"cannot write {path}: it is not a regular file")
    target = path.resolve()
    with _reporting(path), scratch_file(target) as scratch:
        scratch.write_bytes(data)
        scratch.replace(target)


def _write_to_stream(path: Path, data: bytes) -> None:
    try:
        # A plain `open` would wait for ever on a pipe that has no reader.
        descriptor = os.open(path, os.O_WRONLY | getattr(os, "O_NONBLOCK", 0))
    except OSError as error:
        if error.errno == errno.ENXIO and path.is_fifo():
            raise SkyfactsError(
                f"{path} is a pipe that nothing is reading. Start its reader first."
            ) from error
        raise
    with os.fdopen(descriptor, "wb") as stream:
        if hasattr(os, "O_NONBLOCK"):
            os.set_blocking(descriptor, True)
        stream.write(data)


def _fill_empty_file(path: Path, data: bytes) -> None:
    """Write into the file in place, which keeps its permissions and its other names."""
    try:
        path.write_bytes(data)
    except BaseException:
        with suppress(OSError):
            os.truncate(path, 0)
        raise


def write_unless_taken(path: Path, data: bytes) -> bool:
    """Write to a new or empty file, a pipe or a terminal. Return False if a file with other contents is there."""
    mode = _mode(path)
    with _reporting(path):
        if mode is None:
            write_atomically(path, data)
        elif stat.S_ISFIFO(mode) or stat.S_ISCHR(mode):
            _write_to_stream(path, data)
        elif not stat.S_ISREG(mode):
            raise SkyfactsError(f"{path} is not a file or a pipe. {_ANOTHER}")
        elif size := path.stat().st_size:
            return size == len(data) and path.read_bytes() == data
        else:
            _fill_empty_file(path, data)
    return True


def is_vacant(folder: Path) -> bool:
    mode = _mode(folder)
    return mode is None or (stat.S_ISDIR(mode) and not any(folder.iterdir()))


def require_folder_or_nothing(path: Path, flag: str = "--out") -> None:
    mode = _mode(path)
    if mode and not stat.S_ISDIR(mode):
        raise SkyfactsError(f"{path} exists and is not a folder. Choose another {flag}.")


def write_files(folder: Path, contents: Mapping[str, bytes]) -> None:
    for name, data in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def write_new_folder(folder: Path, contents: Mapping[str, bytes]) -> None:
    """Make `folder` whole or not at all. The rename fails if something has filled it meanwhile."""
    folder = folder.resolve()
    with scratch_folder(folder) as scratch:
        write_files(scratch, contents)
        if folder.is_dir():
            folder.rmdir()
        scratch.rename(folder)
