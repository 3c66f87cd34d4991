import asyncio
import json
from functools import partial

import pytest

from tests.helpers import read_json, run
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
def command(pauses):
    """Runs a command with no API key, and pauses that take no time."""
    return partial(run, env={"OPENAI_API_KEY": ""})


@pytest.fixture
def ask_here(command, tmp_path):
    return lambda server, *options: command(
        "run", "--model", "tiny-1", "--base-url", server.url, "--out", tmp_path / "run", *options
    )


@pytest.fixture
def report(command):
    return lambda *arguments: json.loads(command("score", *arguments, "--json").stdout)


@pytest.fixture
def lines(tmp_path):
    """Reads the replies that the run in `tmp_path / "run"` has stored."""
    path = tmp_path / "run/replies.jsonl"
    return lambda: [json.loads(line) for line in path.read_text().splitlines()] if path.exists() else []


@pytest.fixture
def record(tmp_path):
    return lambda: read_json(tmp_path / "run/run.json")
