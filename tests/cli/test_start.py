import json
import subprocess
import sys

import pytest

from tests.helpers import assert_refused, jsonl, run, spawn
from tests.tools import require_module


@pytest.mark.parametrize("arguments", [["--help"], ["score", "replies.jsonl"]])
def test_quick_commands_load_no_heavy_library(tmp_path, arguments):
    (tmp_path / "replies.jsonl").write_text('{"id": "si-001", "reply": "Leo"}\n')
    command = [sys.executable, "-X", "importtime", "-m", "skyfacts", *arguments]
    imports = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stderr
    assert "skyfacts.cli" in imports
    assert not any(library in imports for library in ("numpy", "skyfield", "jinja2", "openpyxl"))


def test_wrong_usage_is_exit_two():
    assert_refused(run(), "usage", status=2)
    assert_refused(run("score"), "file", status=2)


def test_an_unknown_set_or_file_is_named(tmp_path):
    assert_refused(run("score", "replies.jsonl", "--set", "v99"), "there is no set 'v99'", "v0")
    assert_refused(run("score", tmp_path / "absent.jsonl"), "cannot read", "absent.jsonl")


def test_an_ordinary_file_scores_within_400_mb_of_address_space(v0, tmp_path):
    resource = require_module("resource")
    rows = (
        {"id": name, "reply": f"Let me see. {'Hmm. ' * 200}\n{e['answer']}"} for name, e in v0.key.items()
    )
    (tmp_path / "replies.jsonl").write_text(jsonl(rows))
    cap = (400 * 10**6,) * 2
    done = spawn(
        "score",
        tmp_path / "replies.jsonl",
        "--json",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, cap),
    )
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["strict"]["correct"] == 300
