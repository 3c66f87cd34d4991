"""`make scorer`: join each port of the newest scorer into one file in `downloads/scorers/`, and seal the two."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from maintenance.translate_patterns import translated
from skyfacts.base.errors import SkyfactsError
from skyfacts.releases.checksums import record
from skyfacts.releases.joined_scorer import SOURCE, header, joined_python, source_of, title
from skyfacts.scoring.editions import NEWEST, scorer_folder

ROLLUP = Path(__file__).parents[2] / "node_modules/rollup/dist/bin/rollup"
# The comments that mean nothing once the modules are one: the import of a type, and the note on a translation.
_LEFT_OUT = ("/** @import ", "// `make scorer` writes this file")


def pattern_twins() -> dict[Path, str]:
    """Return the JavaScript of each module of patterns, by the path that it belongs at."""
    modules = sorted((SOURCE / "patterns").glob("[!_]*.py"))
    return {path.with_suffix(".mjs"): translated(path) for path in modules}


def _ready_to_join(path: Path) -> str:
    """Return a module with its title, and with its opening comment below its imports, where Rollup keeps it."""
    lines = [line for line in source_of(path).split("\n") if not line.startswith(_LEFT_OUT)]
    comment, _, code = "\n".join(lines).partition("*/\n")
    last_import = code.rfind('.mjs";\n')
    body_start = code.index("\n", last_import) + 1 if last_import >= 0 else 0
    imports = code[:body_start]
    body = code[body_start:].strip("\n")
    name = path.relative_to(SOURCE).with_suffix("").as_posix()
    return f"{imports}\n// {title(name)}\n{comment}*/\n\n{body}\n"


def joined_javascript() -> bytes:
    """Return scorer.mjs, as Rollup makes it from the modules."""
    with TemporaryDirectory() as folder:
        for path in SOURCE.rglob("*.mjs"):
            copy = Path(folder, path.relative_to(SOURCE))
            copy.parent.mkdir(exist_ok=True)
            copy.write_bytes(_ready_to_join(path).encode())
        options = [
            "--format",
            "es",
            "--no-treeshake",
            "--external",
            "node:fs/promises",
            "--failAfterWarnings",
        ]
        done = subprocess.run(["node", ROLLUP, "index.mjs", *options], cwd=folder, capture_output=True)
    if done.returncode:
        raise SkyfactsError(f"Rollup could not join the scorer:\n{done.stderr.decode()}")
    words = header(
        "node scorer.mjs", "It needs Node 18 or later, and nothing else. A browser can import it too."
    )
    comment = "".join(f"// {line}".rstrip() + "\n" for line in words.splitlines())
    return f"{comment}\n".encode() + done.stdout


def main() -> None:
    for path, text in pattern_twins().items():
        path.write_bytes(text.encode())
    joined = {"scorer.py": joined_python(), "scorer.mjs": joined_javascript()}
    folder = scorer_folder(NEWEST)
    folder.mkdir(exist_ok=True)
    for name, data in joined.items():
        record(folder / name, data)


if __name__ == "__main__":
    try:
        main()
    except SkyfactsError as error:
        sys.exit(f"error: {error}")
