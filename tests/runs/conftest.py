import asyncio
import json
from types import SimpleNamespace

import pytest

from skyfacts import cli
from tests.runs.scripted import completion


@pytest.fixture
def right(v0):
    return lambda name, _=None: completion(f"Let me see.\n\n{v0.key[name]['answer']}")


@pytest.fixture
def pauses(monkeypatch):
    taken, sleep = [], asyncio.sleep
    monkeypatch.setattr(
        asyncio, "sleep", lambda seconds: sleep(taken.extend([seconds] if seconds else []) or 0)
    )
    return taken


@pytest.fixture
def command(capsys, monkeypatch, pauses):
    """Runs a command in this process, where pauses take no time."""
    monkeypatch.setattr(cli, "_prepare_process", lambda: None)
    monkeypatch.setenv("OPENAI_API_KEY", "")

    def command(*arguments):
        try:
            status = cli.main(list(map(str, arguments)))
        except SystemExit as stop:
            status = stop.code
        out, err = capsys.readouterr()
        return SimpleNamespace(returncode=status, stdout=out, stderr=err)

    return command


@pytest.fixture
def ask_here(command, tmp_path):
    return lambda server, *options: command(
        "run", "--model", "tiny-1", "--base-url", server.url, "--out", tmp_path / "run", *options
    )


@pytest.fixture
def report(command):
    return lambda *arguments: json.loads(command("score", *arguments, "--json").stdout)
