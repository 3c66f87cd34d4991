"""`skyfacts run --command`, with real programs."""

import json
import shlex
import sys

import pytest

from skyfacts.runs import program
from tests.helpers import PATIENCE, assert_one_message, assert_refused, growing_limits, has_ended, jsonl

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
    assert seen == [v0.items[0]["prompt"] + "\n", [], ["two words", "$HOME", "--key=[secret]"]]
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
        ("print('out of credit', file=sys.stderr)", "printed nothing"),
        ("print(' \\n')", "printed nothing"),
        ("while True: print('x' * 99999)", "more than the limit of 20 MB"),
    ],
)
def test_a_program_that_fails_gives_no_reply(ask, lines, source, message):
    done = ask(source)
    assert_refused(done, message)
    assert ("out of credit" in done.stderr) == ("credit" in source)
    assert (lines(), len(done.stderr) < 1500) == ([], True)


def starting_a_child(pids):
    """The source of a program that starts a child, adds its id to the file `pids`, and replies."""
    return (
        "child = subprocess.Popen(['sleep', '600'])\n"
        f"print(child.pid, file=open({str(pids)!r}, 'a'), flush=True)\n"
        "print('Aquarius', flush=True)\n"
    )


def test_whatever_a_program_started_ends_with_it(ask, tmp_path, monkeypatch):
    monkeypatch.setattr(program, "QUIET_SECONDS", 0.2)
    pids = tmp_path / "pids"
    done = ask(starting_a_child(pids))
    assert "1 right" in done.stdout
    assert "holds its output open" in done.stderr
    assert "Raise --timeout" not in done.stderr
    assert [has_ended(pid) for pid in pids.read_text().split()] == [True]


def test_whatever_a_hung_program_started_ends_at_each_of_its_two_tries(ask, tmp_path):
    pids = tmp_path / "pids"
    for seconds in growing_limits():
        pids.write_text("")
        done = ask(starting_a_child(pids) + "time.sleep(600)", "--timeout", seconds)
        children = pids.read_text().split()
        if len(children) >= 2:
            break
    assert "Raise --timeout" in done.stderr
    assert "1 right" not in done.stdout
    assert "holds its output open" not in done.stderr
    assert [has_ended(pid) for pid in children] == [True, True]


@pytest.fixture
def ask_bash(command, tmp_path, monkeypatch):
    """Runs a script as the program. No wait for its output runs out, unless the test shortens it."""
    for wait in ("QUIET_SECONDS", "MOST_SECONDS_AFTER_EXIT", "_SECONDS_TO_CLOSE"):
        monkeypatch.setattr(program, wait, PATIENCE)

    def ask(script, *options):
        (tmp_path / "bot.sh").write_text(script)
        given = ("--command", "bash bot.sh", "--model", "bot", "--out", "run", "--limit", 1)
        return command("run", *given, *options, cwd=tmp_path)

    return ask


# It passes nothing on until the program has gone, which `tee` does only now and then.
LATE_FILTER = "while kill -0 $$ 2>/dev/null; do sleep 0.02; done; sleep 0.1; cat"


@pytest.mark.parametrize(
    "script",
    [
        "exec > >(tee log); echo Well; echo Leo",
        f"exec > >({LATE_FILTER}); echo Well; echo Leo",
        f"echo Well; exec > >({LATE_FILTER}); echo Leo",
        "sleep 600 >/dev/null & echo Well; echo Leo",
    ],
)
def test_output_that_outlives_the_program_is_kept_whole(ask_bash, lines, script):
    done = ask_bash(script, "--limit", 16)
    assert [line["reply"] for line in lines()] == ["Well\nLeo"] * 16
    assert "holds its output open" not in done.stderr


def test_a_filter_that_has_passed_on_nothing_yet_is_waited_for(ask_bash, lines, monkeypatch):
    monkeypatch.setattr(program, "QUIET_SECONDS", 0.01)
    ask_bash(f"exec > >({LATE_FILTER}); echo Leo")
    assert [line["reply"] for line in lines()] == ["Leo"]


def test_standard_error_that_outlives_the_program_is_shown(ask_bash):
    done = ask_bash(f"exec 2> >(exec >&2; {LATE_FILTER}); echo out of credit >&2; exit 3")
    assert_refused(done, "exited with status 3. Its standard error ends: out of credit")


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("echo Leo; while sleep 0.05; do echo more; done &", "had not finished printing"),
        ("sleep 600 &", "printed nothing"),
    ],
)
def test_output_that_never_ends_is_no_reply_and_no_hang(ask_bash, lines, monkeypatch, script, message):
    monkeypatch.setattr(program, "MOST_SECONDS_AFTER_EXIT", 0.3)
    monkeypatch.setattr(program, "_SECONDS_TO_CLOSE", 0.1)
    assert_refused(ask_bash(script), message)
    assert lines() == []


def test_a_leftover_process_that_only_logs_does_not_hold_up_the_reply(ask_bash, lines, monkeypatch):
    monkeypatch.setattr(program, "QUIET_SECONDS", 0.3)
    ask_bash("echo Leo; while sleep 0.02; do echo alive >&2; done &")
    assert [line["reply"] for line in lines()] == ["Leo"]


def test_a_question_that_got_nothing_is_asked_again(ask, lines, record):
    assert_refused(ask("print('busy', file=sys.stderr)"), "printed nothing")
    [error] = record()["errors"].values()
    assert error.endswith("Its standard error ends: busy")
    assert "1 right" in ask("print('Aquarius')").stdout
    assert record()["errors"] == {}


def test_an_empty_reply_that_an_earlier_release_stored_still_opens(ask, lines, report, tmp_path):
    ask("print('Aquarius')")
    (tmp_path / "run/replies.jsonl").write_text(jsonl([lines()[0] | {"reply": ""}]))
    assert report(tmp_path / "run")["points"]["total"] == 0
    assert ask("print('Aquarius')", "--limit", 2).returncode == 0
    assert [line["reply"] for line in lines()] == ["", "Aquarius"]


def test_a_reply_in_another_encoding_is_kept_with_one_warning(ask, lines):
    done = ask("sys.stdout.buffer.write('12°'.encode('cp1252'))", "--limit", 2)
    assert [line["reply"] for line in lines()] == ["12\ufffd"] * 2
    assert done.stderr.count("not UTF-8") == 1


def test_a_command_that_cannot_work_is_refused_before_anything_is_written(command, tmp_path):
    given = ("run", "--model", "bot", "--out", tmp_path / "run", "--command")
    for words, cause in (("no-such-bot", "no program"), ("cat | tail", "no shell"), ("cat 'x", "quotation")):
        assert_one_message(command(*given, words), cause)
    assert_refused(command(*given, "cat", "--temperature", 0), "only for a server", status=2)
    assert not (tmp_path / "run").exists()
