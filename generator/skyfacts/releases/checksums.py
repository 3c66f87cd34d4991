"""`SHA256SUMS`: writing it, and holding a folder to it."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from skyfacts.files import read_bytes, sha256

SUMS = "SHA256SUMS"
_LINE = re.compile(r"([0-9a-f]{64})  ([^/\\]+)")

# The SHA-256 of each version's SHA256SUMS, kept away from the files so that editing one of them
# together with its checksum is still caught. Once released, an entry never changes.
PINNED_DIGESTS = {
    "v0": "7e6612b5b70f74d937f02d259e7a1d5aae0653c24701cd7bf2fb9e655609d596",
    "v1": "5dc334c3d8970f72f0c1fa66f9625419e3f187520eb03df320de4e57d276010e",
}


def with_checksums(contents: Mapping[str, bytes]) -> dict[str, bytes]:
    lines = (f"{sha256(contents[name])}  {name}\n" for name in sorted(contents))
    return {**contents, SUMS: "".join(lines).encode()}


def checksum_faults(folder: Path, pinned: str | None = None) -> Iterator[tuple[str, str]]:
    """Each file that is not as `SHA256SUMS` has it, and what is wrong with it."""
    if not (folder / SUMS).is_file():
        yield SUMS, "is missing"
        return
    sums = read_bytes(folder / SUMS)
    if pinned is not None and sha256(sums) != pinned:
        yield SUMS, f"has the digest {sha256(sums)}, not the pinned one"
    lines = [_LINE.fullmatch(line) for line in sums.decode(errors="replace").splitlines()]
    if not lines or not all(lines):
        yield SUMS, "is not a list of checksums"
        return
    listed = {line[2]: line[1] for line in lines if line}
    for name, expected in listed.items():
        if not (folder / name).is_file():
            yield name, "is missing"
        elif sha256(read_bytes(folder / name)) != expected:
            yield name, "differs from its checksum"
    # Installing a wheel compiles scorer.py, and so does importing it.
    for extra in sorted({path.name for path in folder.iterdir()} - {*listed, SUMS, "__pycache__"}):
        yield extra, "is not part of the set"
