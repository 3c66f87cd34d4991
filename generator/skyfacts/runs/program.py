"""A program as a contestant: the prompt is its standard input, and the reply its standard output."""

import asyncio
import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.files import sha256
from skyfacts.base.programs import end_group, how_it_ended, last_words, split_command
from skyfacts.base.retries import TimedOutError, retrying
from skyfacts.formats.runs import RunLine
from skyfacts.formats.sets import Item
from skyfacts.runs.contestant import Contestant, Limits, Meter, QuestionError
from skyfacts.runs.size_limit import MOST_RESPONSE_BYTES, OVER_THE_LIMIT

_STDOUT, _STDERR = 1, 2
_KEPT_OF_STDERR = 10_000
# Something that a program started may have left its group and kept its output open.
_SECONDS_TO_CLOSE = 2.0


class _Watch(asyncio.SubprocessProtocol):
    """`Process.wait` would also wait for the pipes, which a program's children can hold open for ever."""

    def __init__(self) -> None:
        self.printed = {_STDOUT: bytearray(), _STDERR: bytearray()}
        self.stirred, self.closed = asyncio.Event(), asyncio.Event()

    @property
    def is_flooded(self) -> bool:
        return len(self.printed[_STDOUT]) > MOST_RESPONSE_BYTES

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        self.printed[fd] += b"" if self.is_flooded else data
        del self.printed[_STDERR][:-_KEPT_OF_STDERR]
        self.stirred.set()

    def process_exited(self) -> None:
        self.stirred.set()

    def connection_lost(self, exc: Exception | None) -> None:
        self.closed.set()


def _anchored(word: str) -> str:
    """The program runs in another folder, so an argument such as `bot.py` needs its whole path."""
    is_file = ("." in word or "/" in word) and os.path.isfile(word)  # noqa: PTH113 (Path fails on long words)
    return str(Path(word).absolute()) if is_file else word


class Program(Contestant):
    def __init__(self, command: str, limits: Limits, tell: Callable[[str], object]) -> None:
        program, *arguments = split_command(command, "--command")
        self._words, self._name = [program, *map(_anchored, arguments)], Path(program).name
        self._limits, self._tell = limits, tell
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
        with TemporaryDirectory(prefix="skyfacts-", ignore_cleanup_errors=True) as folder:
            started = time.monotonic()
            process, watch = await self._start(folder)
            try:
                stdin = process.get_pipe_transport(0)
                assert isinstance(stdin, asyncio.WriteTransport)
                stdin.write(f"{prompt}\n".encode(errors="replace"))
                stdin.write_eof()
                await self._wait(process, watch, started + self._limits.whole)
            finally:
                end_group(process.get_pid())
                with suppress(TimeoutError):
                    await asyncio.wait_for(watch.closed.wait(), _SECONDS_TO_CLOSE)
                process.close()
        if watch.is_flooded:
            raise QuestionError(f"{self._name} printed {OVER_THE_LIMIT}")
        if status := process.get_returncode():
            raise QuestionError(f"{self._name} {how_it_ended(status)}{last_words(watch.printed[_STDERR])}")
        return watch.printed[_STDOUT].decode("utf-8-sig", "replace").strip(), round(
            time.monotonic() - started, 3
        )

    async def _start(self, folder: str) -> tuple[asyncio.SubprocessTransport, _Watch]:
        try:
            return await asyncio.get_running_loop().subprocess_exec(
                _Watch, *self._words, cwd=folder, env=os.environ | {"PWD": folder}, start_new_session=True
            )
        except OSError as error:
            raise SkyfactsError(f"--command: cannot start {self._name}: {error.strerror}") from error

    async def _wait(self, process: asyncio.SubprocessTransport, watch: _Watch, deadline: float) -> None:
        while process.get_returncode() is None and not watch.is_flooded:
            watch.stirred.clear()
            left = deadline - time.monotonic()
            try:
                await asyncio.wait_for(watch.stirred.wait(), min(left, self._limits.silence))
            except TimeoutError:
                words = self._limits.too_slow if left < self._limits.silence else self._limits.too_silent
                raise TimedOutError(words(self._name) + last_words(watch.printed[_STDERR])) from None
