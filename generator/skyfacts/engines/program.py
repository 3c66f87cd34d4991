"""Any program as an engine: one JSON request a line on its standard input, and one reply a line back."""

import json
import subprocess
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime
from io import BufferedReader
from pathlib import Path
from queue import Empty, Queue
from threading import Thread
from typing import IO, Any, Self, TypeVar

from skyfacts.base.errors import SkyfactsError, quoted, shorten
from skyfacts.base.files import Json, json_value
from skyfacts.base.program_secrets import ProgramRedactor
from skyfacts.base.programs import ErrorRelay, ErrorTail, end_program, how_it_ended, program_environment
from skyfacts.base.times import iso
from skyfacts.base.zodiac import Body, HouseSystem
from skyfacts.engines import Cusps, Engine, EngineError, UnsupportedError

SECONDS_TO_REPLY = 60
_SECONDS_TO_LEAVE = 2
_LONGEST_LINE = 2**16
# A value beyond these is no answer, and arithmetic on it could overflow.
_MOST_DEGREES = 1e6
_PLAUSIBLE_YEARS = range(1001, 9000)
_T = TypeVar("_T")


def _degrees(value: Any) -> float:
    if type(value) not in (int, float) or not abs(value) < _MOST_DEGREES:
        raise ValueError("a finite number of degrees")
    return float(value % 360.0)


def _letters_of(name: str) -> str:
    return "".join(filter(str.isalpha, name.lower()))


def _angle(reply: Json) -> float:
    return _degrees(reply["value"])


def _twelve(reply: Json) -> list[float]:
    with suppress(ValueError):
        if isinstance(reply["value"], list) and len(reply["value"]) == 12:
            return [_degrees(each) for each in reply["value"]]
    raise ValueError("a list of twelve finite numbers")


def _instant(reply: Json) -> datetime:
    with suppress(ValueError, TypeError):
        instant = datetime.fromisoformat(reply["value"])
        if instant.tzinfo and instant.year in _PLAUSIBLE_YEARS:
            return instant
    raise ValueError("an instant such as 2024-01-01T12:00:00Z")


class ProgramEngine(Engine):
    """An outside program as an engine.

    It is started by `with`, and leaves no process behind. A breach of the protocol is a `SkyfactsError`.
    `show_log` is given the first lines of its standard error. Without it, only a breach shows any of that.
    """

    def __init__(
        self,
        words: Sequence[str],
        timeout: float = SECONDS_TO_REPLY,
        show_log: Callable[[str], None] | None = None,
    ) -> None:
        self.name = Path(words[0]).name
        self.about: dict[str, str] = {}
        self._words = words
        self._timeout = timeout
        self._last_id = 0
        self._environment = program_environment()
        self._redactor = ProgramRedactor(words[1:], self._environment)
        self._errors = ErrorTail(self._redactor)
        self._show_log = show_log
        self._relay = ErrorRelay(self._redactor, self._log)
        self._error_reader = Thread(target=self._read_errors, daemon=True)
        # Bounded, so that a program which prints without end is only made to wait.
        self._lines: Queue[bytes] = Queue(maxsize=8)

    def __enter__(self) -> Self:
        try:
            self._process = subprocess.Popen(
                self._words,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env=self._environment,
                start_new_session=True,
            )
        except OSError as error:
            raise SkyfactsError(f"cannot start the engine {self.name}: {error.strerror}") from error
        try:
            self._error_reader.start()
            Thread(target=self._listen, args=(self._process.stdout,), daemon=True).start()
            with suppress(UnsupportedError, EngineError):
                self.about = self._ask(self._read_about, "about")
        except BaseException:
            self._end(0)
            raise
        self.name = self.about.get("name", self.name)
        self.edition = f"{self.name} {self.about.get('version', '')}".strip()
        return self

    def __exit__(self, fault: object, *_: object) -> None:
        self._end(0 if fault else _SECONDS_TO_LEAVE)
        if self._show_log and not fault:
            self._error_reader.join(_SECONDS_TO_LEAVE)
            if count := self._relay.lines_left_out:
                self._show_log(f"The engine logged {count:,} more lines{self._errors.last_words()}")

    def _log(self, line: str) -> None:
        if self._show_log:
            self._show_log(f"engine: {line}")

    def _end(self, seconds: float) -> None:
        """End the program and its children, after giving it so long to leave by itself."""
        assert self._process.stdin
        try:
            if seconds:
                with suppress(OSError, subprocess.TimeoutExpired):
                    self._process.stdin.close()
                    self._process.wait(seconds)
        finally:
            end_program(self._process.pid, is_running=self._process.poll() is None)
            self._process.wait()
            with suppress(OSError):
                self._process.stdin.close()

    def _listen(self, output: IO[bytes]) -> None:
        with output:
            while line := output.readline(_LONGEST_LINE):
                self._lines.put(line)
        self._lines.put(b"")

    def _read_errors(self) -> None:
        assert isinstance(self._process.stderr, BufferedReader)
        with self._process.stderr as errors:
            while data := errors.read1():
                self._errors.add(data)
                self._relay.add(data)
        self._relay.finish()

    def _fault(self, problem: str, request: str) -> SkyfactsError:
        """End the program, so that its standard error can be read to the end, and say what it did."""
        if self._process.poll() is not None:
            self._error_reader.join(_SECONDS_TO_LEAVE)  # a filter such as `tee` may still hold its last words
        self._end(0)
        self._error_reader.join(_SECONDS_TO_LEAVE)
        was_shown = self._show_log and self._relay.has_shown_all and not self._error_reader.is_alive()
        last_words = "" if was_shown else self._errors.last_words()
        return SkyfactsError(f"the engine {problem}. The request was {request}{last_words}")

    def _why_no_reply(self) -> str:
        try:
            status = self._process.wait(_SECONDS_TO_LEAVE)
        except subprocess.TimeoutExpired:
            return "closed its output without replying"
        return f"{how_it_ended(status)} without replying"

    def _exchange(self, request: str) -> str:
        with suppress(OSError):  # it has ended, which the end of its output will show
            assert self._process.stdin
            self._process.stdin.write(f"{request}\n".encode())
            self._process.stdin.flush()
        try:
            line = self._lines.get(timeout=self._timeout)
        except Empty:
            if self._process.poll() is None:
                problem = f"gave no reply in {self._timeout:g} s: flush after each line, or raise --timeout"
                raise self._fault(problem, request) from None
            line = b""
        if not line:
            raise self._fault(self._why_no_reply(), request)
        return line.decode("utf-8-sig", "replace").strip()

    def _parse(self, line: str, request: str) -> Json:
        reply: Any = None
        with suppress(ValueError, RecursionError):
            reply = json_value(line)
        if not (isinstance(reply, dict) and "id" in reply):
            shown = quoted(self._redactor.in_message(line))
            problem = f"printed {shown}, which is not a JSON reply with an id: send logs to standard error"
            raise self._fault(problem, request)
        if str(reply["id"]) != str(self._last_id):
            shown = shorten(self._redactor.in_message(repr(reply["id"])))
            raise self._fault(f"replied out of order, with the id {shown}", request)
        return {"value": None} | reply

    def _ask(self, read: Callable[[Json], _T], kind: str, **fields: object) -> _T:
        self._last_id += 1
        self.last_request = {"id": self._last_id, "kind": kind, **fields}
        request = json.dumps(self.last_request)
        line = self._exchange(request)
        reply = self._parse(line, request)
        for name, kind_of_error in (("error", EngineError), ("unsupported", UnsupportedError)):
            if reply.get(name) not in (None, False) and reply["value"] is None:
                reason = self._redactor.in_message(str(reply[name]))
                raise kind_of_error(shorten(" ".join(reason.split()), 300))
        try:
            return read(reply)
        except ValueError as wanted:
            shown = shorten(self._redactor.in_message(line), 200)
            raise self._fault(f"replied {shown}, but its value must be {wanted}", request) from None

    def _system_named(self, name: str) -> str:
        """Return our spelling of a house system, however the engine spaces or capitalises it."""
        for system in HouseSystem:
            if _letters_of(name) == _letters_of(system):
                return system
        return shorten(self._redactor.in_reply(name).title())

    def _read_about(self, reply: Json) -> dict[str, str]:
        value = reply["value"]
        if not (isinstance(value, dict) and isinstance(value.get("name"), str) and value["name"].strip()):
            raise ValueError('an object with a "name" and a "version"')
        systems = value.get("systems") or []
        if not (isinstance(systems, list) and all(isinstance(each, str) for each in systems)):
            raise ValueError(
                'an object whose "systems" is a list of names, such as ["Placidus", "Whole Sign"]'
            )
        self.systems = [self._system_named(each) for each in systems]
        stated = [name for name in ("name", "version", "tzdb") if value.get(name)]
        return {name: shorten(self._redactor.in_reply(str(value[name])), 100) for name in stated}

    def longitude(self, body: Body, instant: datetime) -> float:
        return self._ask(_angle, "longitude", body=body, instant=iso(instant))

    def chiron(self, instant: datetime) -> float:
        return self._ask(_angle, "longitude", body="Chiron", instant=iso(instant))

    def sidereal_longitude(self, body: Body, instant: datetime) -> float:
        return self._ask(_angle, "sidereal-longitude", body=body, instant=iso(instant))

    def ascendant(self, instant: datetime, latitude: float, longitude: float) -> float:
        return self._ask(_angle, "ascendant", instant=iso(instant), latitude=latitude, longitude=longitude)

    def cusps(self, instant: datetime, latitude: float, longitude: float, system: HouseSystem) -> Cusps:
        def read(reply: Json) -> Cusps:
            return Cusps(_twelve(reply), self._system_named(str(reply.get("system") or system)))

        return self._ask(
            read, "cusps", instant=iso(instant), latitude=latitude, longitude=longitude, system=system
        )

    def civil(self, local: datetime, zone: str) -> datetime:
        return self._ask(_instant, "civil", local=local.isoformat(), zone=zone)
