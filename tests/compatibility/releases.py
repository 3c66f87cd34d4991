"""The pinned releases. Each is a folder named after its commit, which only `record.py` writes."""

import hashlib
import json
import shutil
from pathlib import Path

from tests.helpers import REPOSITORY

HERE = Path(__file__).parent
RELEASES = sorted(folder for folder in HERE.iterdir() if folder.is_dir() and folder.name[0] not in "._")
SCORERS = ("scorer.py", "scorer.mjs")


def read_json(path):
    return json.loads(path.read_bytes())


def read_jsonl(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def baseline(release, name):
    return read_json(release / "expected" / f"{name}.json")


def _frozen_scorers():
    paths = (path for name in SCORERS for path in (REPOSITORY / "downloads").rglob(name))
    return {hashlib.sha256(path.read_bytes()).hexdigest(): path for path in paths}


def unpack(release, folder):
    """Copy what a user stored. A set's scorers are not kept twice: its checksums say which frozen ones they were."""
    shutil.copytree(release / "stored", folder)
    scorers = _frozen_scorers()
    for checksums in folder.glob("*/SHA256SUMS"):
        for digest, name in map(str.split, checksums.read_text().splitlines()):
            if name in SCORERS:
                shutil.copy(scorers[digest], checksums.parent)
    return folder
