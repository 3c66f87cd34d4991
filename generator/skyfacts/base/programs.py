"""Starting and ending a program that a user names. No shell ever sees its command."""

import os
import shlex
import shutil
import signal
import sys
from contextlib import suppress
from pathlib import Path

from skyfacts.base.errors import SkyfactsError, quoted

_SHELL_WORDS = {"|", "||", "&&", "&", ";", "<", ">", ">>", "2>", "2>&1"}
_LAST_WORDS = 500


def split_command(command: str, flag: str) -> list[str]:
    """Return its words, with the program's whole path as the first."""
    try:
        words = shlex.split(command, posix=sys.platform != "win32")
    except ValueError as error:
        raise SkyfactsError(f"{flag} cannot be split into words: {str(error).lower()}") from error
    if odd := _SHELL_WORDS.intersection(words):
        raise SkyfactsError(f"{flag} runs with no shell, so it cannot use {min(odd)}. Put that in a script.")
    if not words or not (program := shutil.which(words[0])):
        raise SkyfactsError(
            f"{flag}: there is no program {quoted(words[0] if words else '')} that can be run"
        )
    return [str(Path(program).absolute()), *words[1:]]


def end_group(leader: int) -> None:
    """End a program that was started in a session of its own, and whatever it started."""
    with suppress(ProcessLookupError, PermissionError):
        if sys.platform == "win32":
            os.kill(leader, signal.SIGTERM)
        else:
            os.killpg(leader, signal.SIGKILL)


def how_it_ended(status: int) -> str:
    return f"exited with status {status}" if status >= 0 else f"was ended by signal {-status}"


def last_words(errors: bytes | bytearray) -> str:
    """Return the end of a program's standard error, to add to a message."""
    text = " ".join(errors[-4 * _LAST_WORDS :].decode(errors="replace").split())[-_LAST_WORDS:]
    return f". Its standard error ends: {text}" if text else ""
