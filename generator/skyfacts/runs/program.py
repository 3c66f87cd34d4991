"""A program as a contestant: the prompt is its standard input, and the reply its standard output."""

import asyncio
import os
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.files import sha256
from skyfacts.base.program_secrets import ProgramRedactor
from skyfacts.base.programs import ErrorTail, end_program, how_it_ended, program_environment, split_command
from skyfacts.base.retries import TimedOutError, retrying
from skyfacts.formats.runs import RunLine
from skyfacts.formats.sets import Item
from skyfacts.runs.contestant import Contestant, Limits, Meter, QuestionError
from skyfacts.runs.size_limit import MOST_RESPONSE_BYTES, OVER_THE_LIMIT

_STDIN, _STDOUT = 0, 1
# A program's output can outlive it. A filter such as `tee` soon closes it, but a server in the background never does.
# So an open output is taken to be whole after this much silence, and is given only so long in all.
QUIET_SECONDS = 5.0
MOST_SECONDS_AFTER_EXIT = 30.0
# How long the pipes get to empty, once nothing more is wanted from the program.
_SECONDS_TO_CLOSE = 2.0


class _Watch(asyncio.SubprocessProtocol):
    """Collects what a program prints.

    `Process.wait` would also wait for the pipes, which a program's children can hold open for ever.
    """

    def __init__(self, errors: ErrorTail) -> None:
        self.output = bytearray()
        self.errors = errors
        self.has_exited = False
        self.has_output_ended = False
        self.is_closed = False
        self.last_sign_of_life = time.monotonic()
        self._changed = asyncio.Event()

    @property
    def is_flooded(self) -> bool:
        return len(self.output) > MOST_RESPONSE_BYTES

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        if fd != _STDOUT:
            self.errors.add(data)
        elif not self.is_flooded:
            self.output += data
        # What a leftover process logs is no sign that more of the reply is coming.
        if fd == _STDOUT or not self.has_exited:
            self.last_sign_of_life = time.monotonic()
        self._changed.set()

    def pipe_connection_lost(self, fd: int, exc: Exception | None) -> None:
        if fd == _STDOUT:
            self.has_output_ended = True
            self._changed.set()

    def process_exited(self) -> None:
        self.has_exited = True
        self.last_sign_of_life = time.monotonic()
        self._changed.set()

    def connection_lost(self, exc: Exception | None) -> None:
        self.is_closed = True
        self._changed.set()

    async def changes_before(self, moment: float) -> bool:
        """Wait for the program to print, exit or close a pipe. Return False if `moment` comes first."""
        if moment <= time.monotonic():
            return False
        self._changed.clear()
        try:
            async with asyncio.timeout(moment - time.monotonic()):
                await self._changed.wait()
        except TimeoutError:
            return False
        return True

    async def let_pipes_empty(self) -> None:
        deadline = time.monotonic() + _SECONDS_TO_CLOSE
        while not self.is_closed:
            if not await self.changes_before(deadline):
                return


def _anchored(word: str) -> str:
    """The program runs in another folder, so an argument such as `bot.py` needs its whole path."""
    looks_like_a_path = any(mark in word for mark in (".", "/", os.sep))
    if looks_like_a_path and os.path.isfile(word):  # noqa: PTH113 (Path fails on long words)
        return str(Path(word).absolute())
    return word


def _send(process: asyncio.SubprocessTransport, prompt: str) -> None:
    stdin = process.get_pipe_transport(_STDIN)
    assert isinstance(stdin, asyncio.WriteTransport)
    stdin.write(f"{prompt}\n".encode(errors="replace"))
    stdin.write_eof()


async def _end(process: asyncio.SubprocessTransport, watch: _Watch) -> None:
    end_program(process.get_pid(), is_running=process.get_returncode() is None)
    try:
        await watch.let_pipes_empty()
    finally:
        process.close()


class Program(Contestant):
    def __init__(self, command: str, limits: Limits, tell: Callable[[str], object]) -> None:
        program, *arguments = split_command(command, "--command")
        self._words = [program, *map(_anchored, arguments)]
        self._name = Path(program).name
        self._limits = limits
        self._tell = tell
        self._tell_once = cache(tell)
        self._environment = program_environment()
        self._redactor = ProgramRedactor(arguments, self._environment)
        # The arguments may hold a secret, so only a hash of them tells one command from another.
        self.served_by = f"{self._name} (command {sha256(ascii(arguments).encode())[:8]})"

    async def answer(self, item: Item, meter: Meter) -> RunLine:
        try:
            reply, seconds = await retrying(self._attempt, self._limits.retries, self._tell)(item.prompt)
        except TimedOutError as error:
            raise QuestionError(str(error)) from error
        return RunLine(
            id=item.id,
            reply=reply,
            finish_reason="stop",
            served_by=self.served_by,
            usage=meter.usage,
            seconds=seconds,
        )

    async def _attempt(self, prompt: str) -> tuple[str, float]:
        """Run the program once. Return its reply, and the seconds that it took."""
        watch = _Watch(ErrorTail(self._redactor))
        started = time.monotonic()
        deadline = started + self._limits.whole
        with TemporaryDirectory(prefix="skyfacts-", ignore_cleanup_errors=True) as folder:
            starting = asyncio.create_task(self._start(watch, folder))
            try:
                # Interrupted halfway through starting a program, asyncio would leave its children alive.
                process = await asyncio.shield(starting)
                _send(process, prompt)
                await self._wait_for_exit(watch, deadline)
                if status := process.get_returncode():
                    raise await self._failure(watch, how_it_ended(status))
                await self._wait_for_the_rest(watch, deadline)
                seconds = round(watch.last_sign_of_life - started, 3)
                return await self._reply(watch), seconds
            finally:
                await _end(await starting, watch)

    async def _start(self, watch: _Watch, folder: str) -> asyncio.SubprocessTransport:
        environment = self._environment | {"PWD": folder}
        try:
            process, _ = await asyncio.get_running_loop().subprocess_exec(
                lambda: watch, *self._words, cwd=folder, env=environment, start_new_session=True
            )
        except OSError as error:
            raise SkyfactsError(f"--command: cannot start {self._name}: {error.strerror}") from error
        return process

    async def _wait_for_exit(self, watch: _Watch, deadline: float) -> None:
        limits = self._limits
        while not (watch.has_exited or watch.is_flooded):
            end_of_patience = watch.last_sign_of_life + limits.silence
            if not await watch.changes_before(min(end_of_patience, deadline)):
                describe = limits.too_slow if deadline < end_of_patience else limits.too_silent
                raise TimedOutError(describe(self._name) + watch.errors.last_words())

    async def _wait_for_the_rest(self, watch: _Watch, deadline: float) -> None:
        """Read what is still on its way from a program that has exited."""
        deadline = min(deadline, time.monotonic() + MOST_SECONDS_AFTER_EXIT)
        while not (watch.has_output_ended or watch.is_flooded):
            # Until something has come there is no reply to settle for, so a slow filter gets all of the time.
            quiet_at = watch.last_sign_of_life + QUIET_SECONDS if watch.output else deadline
            if await watch.changes_before(min(quiet_at, deadline)):
                continue
            if quiet_at > deadline:
                problem = (
                    "exited, but a process that it started had not finished printing. Have it wait for that"
                )
                raise await self._failure(watch, problem)
            if watch.output:
                self._tell_once(
                    f"{self._name} leaves a process that holds its output open, so a reply is taken to be whole after "
                    f"{QUIET_SECONDS:g} s of silence. Have it wait for that process, or redirect that one's output."
                )
            return

    async def _reply(self, watch: _Watch) -> str:
        if watch.is_flooded:
            raise QuestionError(f"{self._name} printed {OVER_THE_LIMIT}")
        try:
            text = watch.output.decode("utf-8-sig")
        except UnicodeDecodeError:
            self._tell_once(f"{self._name} prints bytes that are not UTF-8, which are stored as U+FFFD.")
            text = watch.output.decode("utf-8-sig", "replace")
        if not text.strip():
            raise await self._failure(watch, "printed nothing on its standard output")
        return self._redactor.in_reply(text.strip())

    async def _failure(self, watch: _Watch, problem: str) -> QuestionError:
        await watch.let_pipes_empty()  # its standard error may pass through a filter too
        return QuestionError(f"{self._name} {problem}{watch.errors.last_words()}")
