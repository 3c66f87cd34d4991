"""Running skyfacts as a user does, and small conveniences that tests share."""

import json
import os
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[1]
COMMAND = [sys.executable, "-m", "skyfacts"]


def run(*arguments, env=None, **options):
    command = [*COMMAND, *map(str, arguments)]
    environment = os.environ | (env or {})
    return subprocess.run(command, capture_output=True, encoding="utf-8", env=environment, **options)


def assert_refused(done, *phrases, status=1):
    assert done.returncode == status, done.stderr
    assert "Traceback" not in done.stderr
    for phrase in phrases:
        assert phrase in done.stderr


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


def jsonl(rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def edit_json(path, change):
    document = json.loads(path.read_bytes())
    change(document)
    path.write_text(json.dumps(document, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


def snapshot(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
