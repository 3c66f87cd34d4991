"""Putting a finished site in place, without ever deleting what someone else put there."""

from pathlib import Path

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.scratch import scratch_folder
from skyfacts.base.writing import is_vacant

# Lists what a build made, which is all that the next build may remove.
MANIFEST = ".skyfacts-site"
_LITTER = {".DS_Store", "Thumbs.db"}


def _file_names(folder: Path) -> set[str]:
    files = (path for path in folder.rglob("*") if not path.is_dir() and path.name not in _LITTER)
    return {path.relative_to(folder).as_posix() for path in files} - {MANIFEST}


def claim(out: Path) -> None:
    """Refuse `out` unless it is absent, empty or an earlier site and nothing more."""
    vacant = is_vacant(out)  # first, since it reports a loop of links
    if Path.cwd().is_relative_to(out.resolve()):
        raise SkyfactsError(
            f"{out} holds the working directory, so it cannot be replaced. Choose another --out."
        )
    if vacant:
        return
    if not (out / MANIFEST).is_file():
        raise SkyfactsError(f"{out} exists and is not a site that skyfacts built. Choose another --out.")
    listed = (out / MANIFEST).read_text(encoding="utf-8").splitlines()
    if added := _file_names(out).difference(listed):
        raise SkyfactsError(
            f"{out} holds {min(added)}, which skyfacts did not put there. Move it, or choose another --out."
        )


def replace_site(built: Path, out: Path) -> None:
    listing = "".join(f"{name}\n" for name in sorted(_file_names(built)))
    (built / MANIFEST).write_text(listing, encoding="utf-8")
    claim(out)
    with scratch_folder(out) as bin_:
        previous = bin_ / "previous"
        try:
            if out.exists():
                out.rename(previous)
            built.rename(out)
        finally:
            if previous.exists() and not out.exists():
                previous.rename(out)
