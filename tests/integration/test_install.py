"""The package away from the checkout, with the newest dependencies that it allows."""

import subprocess
import sys

import pytest

from tests.helpers import REPOSITORY

UV = REPOSITORY / ".tools/bin/uv"


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_package_checks_scores_and_builds_the_site(source, tmp_path):
    def call(*command):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    if source == "wheel":
        call(UV, "build", REPOSITORY, "--out-dir", tmp_path)  # by way of the sdist
    package = next(tmp_path.glob("*.whl"), f"git+{REPOSITORY.as_uri()}")
    call(UV, "venv", "--python", sys.executable, "env")
    call(UV, "pip", "install", "--python", "env", package)
    (tmp_path / "replies.jsonl").write_text('{"id": "si-001", "reply": "Leo"}\n')
    assert "of 300" in call("env/bin/skyfacts", "score", "replies.jsonl", "--set", "v0")
    assert "v1: no drift" in call("env/bin/skyfacts", "check")
    call("env/bin/skyfacts", "site", "--out", "site")
    assert (tmp_path / "site/downloads/skyfacts-v1.zip").is_file()
