"""Requests to stop. Most unwind as Ctrl-C does, which ends the programs that we started and removes scratch files."""

import signal
import sys
from types import FrameType


def stop_signals() -> list[signal.Signals]:
    """Return the signals, other than Ctrl-C's, that stop this process. Under `nohup` a hang-up is not one."""
    known = [each for each in signal.Signals if each.name in ("SIGHUP", "SIGTERM")]
    return [each for each in known if signal.getsignal(each) != signal.SIG_IGN]


def _go_on_unwinding(number: int, frame: FrameType | None) -> None:
    """Do nothing. A closed terminal can send two hang-ups, and the second must not cut the tidying short."""


def _interrupt(number: int, frame: FrameType | None) -> None:
    for each in stop_signals():
        signal.signal(each, _go_on_unwinding)
    # While asyncio runs, this is its own handler, which cancels the tasks in good order.
    on_ctrl_c = signal.getsignal(signal.SIGINT)
    if not callable(on_ctrl_c):
        raise KeyboardInterrupt
    on_ctrl_c(signal.SIGINT, frame)


def treat_stop_signals_as_ctrl_c() -> None:
    """Make a hang-up or a request to terminate do what Ctrl-C does.

    Call this before any thread starts, since each takes its blocked signals from the one that starts it.
    """
    if sys.platform != "win32" and signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
        # A script's background job ignores Ctrl-C, and asyncio then sets no handler for us to call.
        # Blocking the signal keeps it out just as well.
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        signal.signal(signal.SIGINT, signal.default_int_handler)
    for each in stop_signals():
        signal.signal(each, _interrupt)


def end_at_once_on_stop_signals() -> None:
    """Let Ctrl-C, a hang-up or a request to terminate end a process that has nothing to tidy, without a word."""
    for each in (signal.SIGINT, *stop_signals()):
        signal.signal(each, signal.SIG_DFL)
