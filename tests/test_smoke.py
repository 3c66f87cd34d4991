"""What must work on every system. The workflow runs this file on Windows and macOS, so it uses nothing but Python."""

import json
import sys
import tracemalloc

import pytest

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.programs import split_command, windows_words
from skyfacts.engines.program import ProgramEngine
from tests.helpers import assert_refused, growing_limits, has_ended, run, spawn

# What Python on Windows assumes of a pipe, in western Europe and the Americas.
CODE_PAGE = {"PYTHONIOENCODING": "cp1252"}


@pytest.fixture
def program(tmp_path):
    """Makes the command for a Python program, whose path has a space and needs its quotes."""

    def command(source):
        path = tmp_path / "my bots" / "bot.py"
        path.parent.mkdir()
        path.write_text(f"import json, os, subprocess, sys, time\n{source}", encoding="utf-8")
        return f'"{sys.executable}" "{path}"'

    return command


@pytest.fixture
def one_question(tmp_path):
    return ("--model", "bot", "--out", tmp_path / "run", "--limit", 1)


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (r'"C:\Program Files\bot.exe" C:\new\table.txt', [r"C:\Program Files\bot.exe", r"C:\new\table.txt"]),
        (r"'C:\My Bots\bot.exe'  \\host\share", [r"C:\My Bots\bot.exe", r"\\host\share"]),
        (r"C:\Users\O'Neil\bot.exe C:\Users\O'Neil", [r"C:\Users\O'Neil\bot.exe", r"C:\Users\O'Neil"]),
        ('bot --name="a b" "" #1', ["bot", "--name=a b", "", "#1"]),
        ("""bot '{"a": 1}'""", ["bot", '{"a": 1}']),
    ],
)
def test_a_windows_command_loses_its_quotes_and_keeps_its_backslashes(command, words):
    assert windows_words(command) == words


def test_a_windows_command_must_close_its_quotes():
    with pytest.raises(ValueError, match="no closing quotation"):
        windows_words('bot "a b')


def test_a_program_reads_and_writes_degree_signs_and_its_run_is_scored(program, one_question, v2, tmp_path):
    command = program("print(json.dumps(sys.stdin.read()), '12°34′')")
    done = spawn("run", "--set", "v2", "--command", command, *one_question, env=CODE_PAGE)
    assert done.returncode == 0, done.stderr
    line = json.loads((tmp_path / "run/replies.jsonl").read_bytes())
    prompt = v2.by_id[line["id"]]["prompt"]
    assert "°" in prompt
    assert line["reply"] == json.dumps(f"{prompt}\n") + " 12°34′"
    assert run("score", tmp_path / "run").returncode == 0


def test_an_engine_is_heard_in_utf8(program, one_question):
    source = 'for line in sys.stdin: print(\'{"id": %d, "error": "over 66°"}\' % json.loads(line)[\'id\'], flush=True)'
    assert_refused(run("run", "--engine", program(source), *one_question, env=CODE_PAGE), "over 66°")


@pytest.mark.parametrize("flag", ["--command", "--engine"])
def test_a_programs_children_end_when_it_times_out(program, one_question, tmp_path, flag):
    pids = tmp_path / "pids"
    pids.touch()
    # In a session of its own, the child is beyond the process group's reach, as every child is on Windows.
    command = program(
        "child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(600)'], start_new_session=True)\n"
        f"print(os.getpid(), child.pid, file=open({str(pids)!r}, 'w'), flush=True)\n"
        "time.sleep(600)"
    )
    for seconds in growing_limits():
        done = run("run", flag, command, *one_question, "--timeout", seconds, "--retries", 0)
        if pids.read_text():
            break
    assert_refused(done, "--timeout")
    assert [has_ended(pid) for pid in pids.read_text().split()] == [True, True]


def test_an_engines_standard_error_fills_neither_the_disk_nor_the_memory(program):
    command = program(
        "for _ in range(1000): sys.stderr.write('noise ' * 10_000)\n"
        "sys.exit(f'stored: {os.fstat(2).st_size > 10**6}')"
    )
    tracemalloc.start()
    try:
        with (
            pytest.raises(SkyfactsError, match=r"noise stored: False$"),
            ProgramEngine(split_command(command, "")),
        ):
            pass
        _, most_bytes = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert most_bytes < 10**7


def test_the_sky_is_calculated():
    # The eclipse of 8 April 2024, at 18:17 UTC, was on the 9th in Tokyo.
    done = run("fact", "--kind", "phase", "--phase", "new", "--date", "2024-04-09", "--zone", "Asia/Tokyo")
    assert done.stdout.startswith("True"), done.stdout + done.stderr
