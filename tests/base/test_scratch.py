"""What a killed process leaves is cleared by the next, and nothing else is."""

import subprocess
import sys
from contextlib import contextmanager

import pytest

from skyfacts.base.scratch import scratch_folder
from skyfacts.base.writing import write_atomically

BUILD = """
import sys
from pathlib import Path
from skyfacts.base.scratch import scratch_file, scratch_folder
with scratch_folder(Path(sys.argv[1])) as folder, scratch_file(Path(sys.argv[1])):
    (folder / "page").write_text("half")
    print(flush=True)
    input()
"""


@contextmanager
def building(out):
    command = [sys.executable, "-c", BUILD, out]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        try:
            yield
        finally:
            process.kill()


def build(out):
    with scratch_folder(out):
        pass


@pytest.mark.parametrize("write", [build, lambda out: write_atomically(out, b"")])
def test_scratch_is_cleared_only_once_its_process_is_dead(tmp_path, write):
    with building(tmp_path / "site"):
        write(tmp_path / "other")
        assert len(list(tmp_path.glob(".*"))) == 2
    assert len(list(tmp_path.glob(".*/page"))) == 1
    write(tmp_path / "other")
    assert list(tmp_path.glob(".*")) == []


def test_a_users_folders_are_left_alone(tmp_path):
    names = [".site.0123abcd", ".skyfacts-scratch-notes", ".skyfacts-scratch-0123456789abcdef.bak", "thesis"]
    for name in names:
        (tmp_path / name).mkdir()
        (tmp_path / name / "page").touch()
    (tmp_path / ".skyfacts-scratch-0123456789abcdef").symlink_to("thesis")
    build(tmp_path / "site")
    assert len(list(tmp_path.glob("*/page"))) == len(names) + 1
