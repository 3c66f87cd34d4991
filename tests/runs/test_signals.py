"""A signal that stops skyfacts also ends the programs that it started."""

import os
import shlex
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

from tests.helpers import COMMAND, PATIENCE, has_ended

RUN = ["run", "--model", "bot", "--out", "run", "--limit", "1"]
# It reports itself and two children, one of which leaves its process group, and replies when it is told to.
BOT = """
import os, subprocess, sys
children = [subprocess.Popen(["sleep", "600"], stdout=subprocess.DEVNULL, start_new_session=new) for new in (0, 1)]
with open(sys.argv[1], "w") as started:
    print(os.getpid(), *(child.pid for child in children), file=started)
open(sys.argv[2]).read()
children[1].kill()
print("Aquarius")
"""


@contextmanager
def waiting(folder, arguments, *, ignoring=""):
    """Gives skyfacts' process, and the ids of its program's, once that program is waiting."""
    pipes = [folder / "started", folder / "go"]
    for pipe in pipes:
        os.mkfifo(pipe)
    bot = shlex.join([sys.executable, "-S", "-c", BOT, *map(str, pipes)])
    # The tests may themselves be running with a signal ignored, so both are set.
    settings = {name: "SIG_IGN" if name == ignoring else "SIG_DFL" for name in ("SIGINT", "SIGHUP")}
    launcher = "".join(f"signal.signal(signal.{name}, signal.{how}); " for name, how in settings.items())
    launcher = f"import os, signal, sys; {launcher}os.execv(sys.argv[1], sys.argv[1:])"
    command = [sys.executable, "-S", "-c", launcher, *COMMAND, *arguments, bot]
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=folder, **output) as process:
        try:
            yield process, pipes[0].read_text().split()
        finally:
            process.kill()


@pytest.mark.parametrize(
    ("arguments", "signals", "ignoring"),
    [
        ([*RUN, "--command"], [signal.SIGHUP], ""),
        ([*RUN, "--command"], [signal.SIGTERM], "SIGINT"),
        ([*RUN, "--command"], [signal.SIGHUP, signal.SIGTERM], ""),
        ([*RUN, "--engine"], [signal.SIGHUP], ""),
        (["conformance", "--engine"], [signal.SIGHUP], ""),
        (["conformance", "--engine"], [signal.SIGTERM], "SIGINT"),
    ],
)
def test_a_signal_leaves_no_process_behind(tmp_path, arguments, signals, ignoring):
    with waiting(tmp_path, arguments, ignoring=ignoring) as (process, pids):
        for each in signals:
            process.send_signal(each)
        _, errors = process.communicate(timeout=PATIENCE)
    assert (process.returncode, errors.splitlines()[-1]) == (130, "interrupted")
    assert "Traceback" not in errors
    assert [has_ended(pid) for pid in pids] == [True] * 3


@pytest.mark.parametrize("ignored", [signal.SIGHUP, signal.SIGINT], ids=["nohup", "a background job"])
def test_a_run_goes_on_through_a_signal_that_it_was_started_ignoring(tmp_path, ignored):
    with waiting(tmp_path, [*RUN, "--command"], ignoring=ignored.name) as (process, _):
        with (tmp_path / "go").open("w"):
            process.send_signal(ignored)
        printed, _ = process.communicate(timeout=PATIENCE)
    assert (process.returncode, "1 right" in printed) == (0, True)
