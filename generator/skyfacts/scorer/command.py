"""The command, which scores a file against the items.json and key.json beside the scorer."""

from __future__ import annotations

import errno
import os
import sys
from pathlib import Path
from typing import Any

from skyfacts.scorer.errors import ScorerError
from skyfacts.scorer.files import decode, parse_json, parse_replies
from skyfacts.scorer.marking import score
from skyfacts.scorer.patterns.files import CONTROL_CHARACTER
from skyfacts.scorer.printing import json_text, render

USAGE = """\
usage: node scorer.mjs REPLIES.jsonl
       python scorer.py REPLIES.jsonl

Scores a file with one {"id": "lo-001", "reply": "..."} a line against the
items.json and key.json beside the scorer, and prints the result as JSON.
"""
MAX_UNKNOWN_SHOWN = 10
READ_FAULTS: dict[int | None, str] = {
    errno.ENOENT: "no such file",
    errno.EISDIR: "is a folder, not a file",
    errno.EACCES: "permission denied",
}
STDOUT = 1
STDERR = 2


def _write(descriptor: int, text: str) -> None:
    """Write UTF-8 to a descriptor. The encoding and the line ends of sys.stdout would depend on the machine."""
    data = memoryview(text.encode())
    try:
        while data:
            data = data[os.write(descriptor, data) :]
    except OSError:
        # If standard error has failed, there is nowhere left to report it.
        if descriptor == STDOUT:
            raise ScorerError("cannot write the output") from None


def _read_text(path: bytes, name: str) -> str:
    try:
        with open(path, "rb") as file:  # noqa: PTH123 (Path would drop a final slash, and Node does not)
            return decode(file.read(), name)
    except OSError as error:
        raise ScorerError(f"{name}: {READ_FAULTS.get(error.errno, 'cannot be read')}") from None


def _read_beside_scorer(name: str) -> Any:
    path = Path(__file__).resolve().with_name(name)
    return parse_json(_read_text(os.fsencode(path), name), name)


def _warnings_for(result: dict[str, Any]) -> list[str]:
    unknown = result["unknown"]
    warnings = [f"unknown id {json_text(reply_id)}" for reply_id in unknown[:MAX_UNKNOWN_SHOWN]]
    if len(unknown) > MAX_UNKNOWN_SHOWN:
        warnings.append(f"{len(unknown)} unknown ids in all; the output lists them")
    if result["answered"] == 0:
        warnings.append("no reply to any question of this set")
    return warnings


def _score_file(argument: str) -> None:
    # Node takes an argument as UTF-8 in any locale.
    path = os.fsencode(argument).decode(errors="replace")
    name = CONTROL_CHARACTER.apply(path)
    items = _read_beside_scorer("items.json")
    key = _read_beside_scorer("key.json")
    replies = parse_replies(_read_text(path.encode(), name), name)
    result = score(items, key, replies)
    for warning in _warnings_for(result):
        _write(STDERR, f"warning: {name}: {warning}\n")
    _write(STDOUT, render(result))


def main(arguments: list[str]) -> int:
    """Run the command, and return its exit status."""
    try:
        if arguments in (["-h"], ["--help"]):
            _write(STDOUT, USAGE)
        elif len(arguments) != 1 or arguments[0] == "" or arguments[0].startswith("-"):
            _write(STDERR, USAGE)
            return 2
        else:
            _score_file(arguments[0])
    except ScorerError as error:
        _write(STDERR, f"error: {error}\n")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
