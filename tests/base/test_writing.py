"""`--out` is written through or refused, whatever it names. Every node here is made in a temporary folder."""

import os
import stat
import subprocess

import pytest

from skyfacts.pages import build
from skyfacts.publication.citation import NO_ADDRESSES
from tests.evidence.stand_in import stand_in
from tests.helpers import COMMAND, assert_refused, run, subset
from tests.runs.scripted import chat_server, completion

EXPORT = ("export", "--format", "jsonl")


@pytest.fixture(scope="module")
def exported():
    return run(*EXPORT).stdout


@pytest.fixture
def commands(v0, tmp_path):
    small = subset(v0, tmp_path / "set", ["si-001"])
    with chat_server(v0, lambda *_: completion("Leo")) as chat, stand_in() as horizons:
        yield {
            "export": EXPORT,
            "draw": ("draw", "--count", 1, "--family", "sign-at-instant"),
            "run": ("run", "--model", "m", "--base-url", chat.url, "--limit", 1),
            "site": ("site",),
            "horizons": ("horizons", "record", "--set", small, "--server", horizons.url),
        }


def null_device(path):
    try:
        os.mknod(path, stat.S_IFCHR | 0o600, os.makedev(1, 3))
        path.write_bytes(b"")
    except PermissionError:
        pytest.skip("making a device needs privileges")


def link_to_empty_file(path):
    path.with_name("empty").touch()
    path.symlink_to("empty")


NODES = {
    "pipe": os.mkfifo,
    "loop": lambda path: path.symlink_to(path.name),
    "device": null_device,
    "link to a file": link_to_empty_file,
}


@pytest.mark.parametrize("node", NODES)
@pytest.mark.parametrize("command", ["export", "draw", "run", "site", "horizons"])
def test_a_node_is_never_replaced(commands, tmp_path, command, node):
    out = tmp_path / "out"
    NODES[node](out)
    before = out.lstat()
    done = run(*commands[command], "--out", out, env={"OPENAI_API_KEY": ""})
    if command == "export" and node in ("device", "link to a file"):
        assert done.returncode == 0, done.stderr
    else:
        assert_refused(done, str(out))
    assert (out.lstat().st_ino, out.lstat().st_mode) == (before.st_ino, before.st_mode)


@pytest.mark.parametrize("command", ["export", "draw", "run", "horizons"])
def test_a_dangling_link_is_written_through(commands, tmp_path, command):
    (tmp_path / "out").symlink_to("target")
    done = run(*commands[command], "--out", tmp_path / "out", env={"OPENAI_API_KEY": ""})
    assert done.returncode == 0, done.stderr
    assert (tmp_path / "out").is_symlink()
    assert (tmp_path / "target").exists()


def test_a_site_is_built_through_a_dangling_link(tmp_path, monkeypatch):
    monkeypatch.setattr(build, "_run_mkdocs", lambda stage, *_: (stage / "site").mkdir())
    (tmp_path / "out").symlink_to("target")
    build.build_site(tmp_path / "out", {}, {"file": b"x"}, NO_ADDRESSES, None)
    assert (tmp_path / "out").is_symlink()
    assert (tmp_path / "target/downloads/file").read_bytes() == b"x"


@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_export_fills_an_empty_file_through_a_link(tmp_path, exported, link):
    (tmp_path / "empty").touch()
    link(tmp_path / "empty", tmp_path / "out")
    for _ in range(2):
        assert run(*EXPORT, "--out", tmp_path / "out").returncode == 0
    assert (tmp_path / "empty").read_text() == exported


def test_export_writes_to_a_pipe_that_is_being_read(tmp_path, exported):
    os.mkfifo(tmp_path / "out")
    # Open for writing too, so that reading waits for the command instead of ending at once.
    with (
        os.fdopen(os.open(tmp_path / "out", os.O_RDWR), "rb") as pipe,
        subprocess.Popen([*COMMAND, *EXPORT, "--out", tmp_path / "out"]) as process,
    ):
        assert pipe.read(len(exported)).decode() == exported
    assert process.returncode == 0
