"""The pinned releases. Each is a folder named after its commit, which only `record.py` writes."""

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


def unpack(release, folder):
    """Copy what a user stored. A set's scorers are those of its version, so they are not kept twice."""
    shutil.copytree(release / "stored", folder)
    for key in folder.glob("*/key.json"):
        version = read_json(key)["conventions"]["draw"]["rules"]
        for scorer in SCORERS:
            shutil.copy(REPOSITORY / "downloads" / version / scorer, key.parent)
    return folder
