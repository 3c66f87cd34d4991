"""`skyfacts run --command`, with real programs."""

import json
import shlex
import sys

import pytest

from tests.helpers import assert_one_message, assert_refused, has_ended

PYTHON = f"{shlex.quote(sys.executable)} -S"


@pytest.fixture
def ask(command, tmp_path):
    def ask(source, *options, words=""):
        (tmp_path / "bot.py").write_text(f"import json, os, subprocess, sys, time\n{source}")
        given = ("--command", f"{PYTHON} bot.py {words}", "--model", "bot", "--out", "run", "--limit", 1)
        return command("run", *given, *options, cwd=tmp_path)

    return ask


def test_a_program_gets_the_prompt_in_an_empty_folder_with_no_shell(ask, v0, lines, record, tmp_path):
    source = (
        "print(json.dumps([sys.stdin.read(), os.listdir(), sys.argv[1:]])); print('Aquarius'); open('f', 'w')"
    )
    words = "'two words' $HOME --key=s3cret-s3cret"
    assert "2 right, of 2 samples" in ask(source, "--samples", 2, words=words).stdout
    seen = json.loads(lines()[0]["reply"].splitlines()[0])
    assert seen == [v0.items[0]["prompt"] + "\n", [], ["two words", "$HOME", "--key=s3cret-s3cret"]]
    assert (record()["interface"], "s3cret" in str(record())) == ("command", False)
    before = (tmp_path / "run/replies.jsonl").read_bytes()
    assert_refused(ask(source, "--samples", 2, "--limit", 2, words="--other"), "--allow-mixed")
    assert (tmp_path / "run/replies.jsonl").read_bytes() == before
    assert ask(source, "--samples", 2, "--limit", 2, words=words).returncode == 0
    assert len(lines()) == 2


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("print('Leo'); sys.exit('x' * 9999 + ' out of credit')", "exited with status 1"),
        ("print('Leo', flush=True); os.kill(os.getpid(), 9)", "ended by signal 9"),
        ("while True: print('x' * 99999)", "more than the limit of 20 MB"),
    ],
)
def test_a_program_that_fails_gives_no_reply(ask, lines, source, message):
    done = ask(source)
    assert_refused(done, message)
    assert ("out of credit" in done.stderr) == ("credit" in source)
    assert (lines(), len(done.stderr) < 1500) == ([], True)


@pytest.mark.parametrize("hangs", [True, False])
def test_whatever_a_program_started_ends_with_it(ask, tmp_path, hangs):
    child = f"print(subprocess.Popen(['sleep', '600']).pid, file=open({str(tmp_path / 'pids')!r}, 'a'), flush=True)"
    done = ask(
        f"{child}\nprint('Aquarius', flush=True)\ntime.sleep({600 * hangs})", "--timeout", 1 if hangs else 60
    )
    assert ("Raise --timeout" in done.stderr, "1 right" in done.stdout) == (hangs, not hangs)
    assert [has_ended(pid) for pid in (tmp_path / "pids").read_text().split()] == [True] * (1 + hangs)


def test_a_command_that_cannot_work_is_refused_before_anything_is_written(command, tmp_path):
    given = ("run", "--model", "bot", "--out", tmp_path / "run", "--command")
    for words, cause in (("no-such-bot", "no program"), ("cat | tail", "no shell"), ("cat 'x", "quotation")):
        assert_one_message(command(*given, words), cause)
    assert_refused(command(*given, "cat", "--temperature", 0), "only for a server", status=2)
    assert not (tmp_path / "run").exists()
