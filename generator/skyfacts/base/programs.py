"""Starting and ending a program that a user names. No shell ever sees its command."""

import os
import re
import shlex
import shutil
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import psutil

from skyfacts.base.errors import SkyfactsError, printable, quoted, shorten
from skyfacts.base.program_secrets import ProgramRedactor

_SHELL_WORDS = {"|", "||", "&&", "&", ";", "<", ">", ">>", "2>", "2>&1"}
_WINDOWS_WORD = re.compile(
    r"""'(?P<single>[^']*)'(?!\S)          # 'C:\My Bots\bot.exe', but not the apostrophe of O'Neil
    |(?P<double>(?:"[^"]*"|[^\s"])+)       # "C:\My Bots\bot.exe", --name="a b", or a plain word
    |"                                     # a quote that nothing closes
    """,
    re.VERBOSE,
)
_KEPT_BYTES = 64_000
_LONGEST_SECRET = 8_000
_SHOWN_CHARACTERS = 500
_RELAYED_LINES = 100


def windows_words(command: str) -> list[str]:
    """Split a command in which a backslash is a part of a path, and escapes nothing."""
    words = []
    for found in _WINDOWS_WORD.finditer(command):
        if found["single"] is not None:
            words.append(found["single"])
        elif found["double"] is not None:
            words.append(found["double"].replace('"', ""))
        else:
            raise ValueError("no closing quotation")
    return words


def split_command(command: str, flag: str) -> list[str]:
    """Return its words, with the program's whole path as the first."""
    try:
        words = windows_words(command) if sys.platform == "win32" else shlex.split(command)
    except ValueError as error:
        raise SkyfactsError(f"{flag} cannot be split into words: {str(error).lower()}") from error
    if odd := _SHELL_WORDS.intersection(words):
        raise SkyfactsError(f"{flag} runs with no shell, so it cannot use {min(odd)}. Put that in a script.")
    name = words[0] if words else ""
    if program := shutil.which(name):
        return [str(Path(program).absolute()), *words[1:]]
    # The value is left out of the message, since it is often a key.
    if assignment := re.match(r"(\w+)=", name):
        raise SkyfactsError(
            f"{flag} runs with no shell, so it cannot set {assignment[1]}. Set that before you run skyfacts."
        )
    raise SkyfactsError(f"{flag}: there is no program {quoted(name)} that can be run")


def program_environment() -> dict[str, str]:
    """Return our own environment, but tell Python that its pipes are UTF-8. On Windows it assumes a code page."""
    return os.environ | {"PYTHONIOENCODING": "utf-8"}


def end_program(pid: int, *, is_running: bool) -> None:
    """End a program that was started in a session of its own, and whatever it started.

    Descent finds the children of a running program on every system, even those that have left its process group.
    The group, which Windows lacks, finds those whose parent has gone.
    """
    family = []
    if is_running:  # otherwise its id may be another process's by now
        with suppress(psutil.Error):
            program = psutil.Process(pid)
            family.append(program)
            family.extend(program.children(recursive=True))
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(pid, signal.SIGKILL)
    for process in family:
        with suppress(psutil.Error):
            process.kill()


def how_it_ended(status: int) -> str:
    return f"exited with status {status}" if status >= 0 else f"was ended by signal {-status}"


class ErrorTail:
    """The end of a program's standard error, however much it prints there."""

    def __init__(self, redactor: ProgramRedactor) -> None:
        self._redactor = redactor
        self._kept = b""

    def add(self, data: bytes) -> None:
        self._kept = (self._kept + data)[-_KEPT_BYTES:]

    def last_words(self) -> str:
        """Return a sentence to add to a message, or nothing. Secrets go first, since half of one is not known."""
        kept = self._kept
        text = kept.decode(errors="replace")
        if len(kept) == _KEPT_BYTES:
            # The first word has lost its start, and may be what is left of a secret.
            text = re.sub(rf"\A\S{{1,{_LONGEST_SECRET}}}", "", text)
        one_line = " ".join(self._redactor.in_message(text).split())
        return f". Its standard error ends: {one_line[-_SHOWN_CHARACTERS:]}" if one_line else ""


class ErrorRelay:
    """Shows the first lines of a program's standard error as they come, and counts the rest."""

    def __init__(self, redactor: ProgramRedactor, show: Callable[[str], None]) -> None:
        self._redactor = redactor
        self._show = show
        self._unfinished = b""
        self._lines = 0
        self._has_cut_a_line = False

    @property
    def lines_left_out(self) -> int:
        return max(0, self._lines - _RELAYED_LINES)

    @property
    def has_shown_all(self) -> bool:
        return not (self.lines_left_out or self._has_cut_a_line)

    def add(self, data: bytes) -> None:
        """Take the next bytes. A line is shown only once it is whole, since half of a secret is not known."""
        *lines, unfinished = (self._unfinished + data).split(b"\n")
        self._unfinished = unfinished[:_KEPT_BYTES]
        room = max(0, _RELAYED_LINES - self._lines)
        self._lines += len(lines)
        for line in lines[:room]:
            text = self._redactor.in_message(line[:_KEPT_BYTES].decode(errors="replace")).rstrip()
            self._has_cut_a_line |= len(text) > _SHOWN_CHARACTERS
            # Whatever becomes of our own standard error, the program's must still be read.
            with suppress(OSError):
                self._show(printable(shorten(text, _SHOWN_CHARACTERS).expandtabs()))

    def finish(self) -> None:
        if self._unfinished:
            self.add(b"\n")
