"""`SHA256SUMS`: writing it, and holding a folder to it. Each set has one, and so has the rest of `downloads/`."""

import re
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from filelock import FileLock

from skyfacts.base.files import downloads_holding, read_bytes, sha256
from skyfacts.base.writing import write_atomically
from skyfacts.sets import published_versions

SUMS = "SHA256SUMS"
_LINE = re.compile(r"(?P<digest>[0-9a-f]{64})  (?P<name>.+)")
# Installing a wheel compiles scorer.py, and so does importing it. A run leaves its lock.
_LITTER = {"__pycache__", ".lock"}


def _listing(digests: Mapping[str, str]) -> bytes:
    return "".join(f"{digests[name]}  {name}\n" for name in sorted(digests)).encode()


def _listed(folder: Path) -> dict[str, str] | None:
    """Return each digest in the folder's `SHA256SUMS` by its file's name, or None if that is no list of them."""
    digests = {}
    for line in read_bytes(folder / SUMS).decode(errors="replace").splitlines():
        found = _LINE.fullmatch(line)
        if not found:
            return None
        digests[found["name"]] = found["digest"]
    return digests or None


def _present(folder: Path, apart_from: Collection[str]) -> list[str]:
    paths = (path.relative_to(folder) for path in folder.rglob("*") if not path.is_dir())
    covered = (path for path in paths if path.parts[0] not in (SUMS, *apart_from))
    return sorted(path.as_posix() for path in covered if _LITTER.isdisjoint(path.parts))


def with_checksums(contents: Mapping[str, bytes]) -> dict[str, bytes]:
    return {**contents, SUMS: _listing({name: sha256(data) for name, data in contents.items()})}


def checksum_faults(
    folder: Path, pinned: str | None, apart_from: Collection[str] = ()
) -> Iterator[tuple[str, str]]:
    """Each file that is not as `SHA256SUMS` has it, and what is wrong with it."""
    if not (folder / SUMS).is_file():
        yield SUMS, "is missing"
        return
    digest = sha256(read_bytes(folder / SUMS))
    if pinned is not None and digest != pinned:
        yield SUMS, f"has the digest {digest}, not the pinned one"
    listed = _listed(folder)
    if listed is None:
        yield SUMS, "is not a list of checksums"
        return
    present = _present(folder, apart_from)
    for name in dict.fromkeys([*listed, *present]):
        if name not in listed:
            yield name, f"is not in {SUMS}"
        elif name not in present or not (folder / name).is_file():
            yield name, "is missing"
        elif sha256(read_bytes(folder / name)) != listed[name]:
            yield name, "differs from its checksum"


def seal(path: Path) -> bool:
    """Record what a file or folder in `downloads/` now holds, and nothing else. False if it lies elsewhere."""
    root = downloads_holding(path)
    if root is None:
        return False
    path = path.resolve()
    with FileLock(root / ".lock"):
        listed = _listed(root) if (root / SUMS).exists() else None
        digests = {
            name: digest for name, digest in (listed or {}).items() if not (root / name).is_relative_to(path)
        }
        for name in _present(root, published_versions(root)):
            if (root / name).is_relative_to(path):
                digests[name] = sha256(read_bytes(root / name))
        write_atomically(root / SUMS, _listing(digests))
    return True


def record(path: Path, data: bytes) -> None:
    write_atomically(path, data)
    seal(path)
