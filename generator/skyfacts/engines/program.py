"""Any program as an engine: one JSON request a line on its standard input, and one reply a line back."""

import json
import subprocess
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from queue import Empty, Queue
from tempfile import TemporaryFile
from threading import Thread
from typing import IO, Any, Self, TypeVar

from skyfacts.base.errors import SkyfactsError, quoted, shorten
from skyfacts.base.files import Json, json_value
from skyfacts.base.programs import end_group, how_it_ended, last_words
from skyfacts.base.times import iso
from skyfacts.base.zodiac import Body, HouseSystem
from skyfacts.engines import Cusps, Engine, EngineError, UnsupportedError

SECONDS_TO_REPLY = 60
_SECONDS_TO_LEAVE = 2
_LONGEST_LINE = 2**16
_T = TypeVar("_T")


def _angle(reply: Json) -> float:
    value = reply["value"]
    if type(value) not in (int, float) or not abs(value) < 1e6:
        raise ValueError("a finite number of degrees")
    return float(value % 360.0)


def _twelve(reply: Json) -> list[float]:
    with suppress(ValueError):
        if isinstance(reply["value"], list) and len(reply["value"]) == 12:
            return [_angle({"value": each}) for each in reply["value"]]
    raise ValueError("a list of twelve finite numbers")


def _instant(reply: Json) -> datetime:
    with suppress(ValueError, TypeError):
        if (instant := datetime.fromisoformat(reply["value"])).tzinfo and 1000 < instant.year < 9000:
            return instant
    raise ValueError("an instant such as 2024-01-01T12:00:00Z")


def _about(reply: Json) -> dict[str, str]:
    value = reply["value"]
    if not (isinstance(value, dict) and isinstance(value.get("name"), str) and value["name"].strip()):
        raise ValueError('an object with a "name" and a "version"')
    return {name: shorten(str(value[name]), 100) for name in ("name", "version", "tzdb") if value.get(name)}


class ProgramEngine(Engine):
    """It is started by `with`, and leaves no process behind. A breach of the protocol is a `SkyfactsError`."""

    def __init__(self, words: Sequence[str], timeout: float = SECONDS_TO_REPLY) -> None:
        self._words, self._timeout, self._last_id = words, timeout, 0
        self.name, self.about = Path(words[0]).name, dict[str, str]()
        # Bounded, so that a program which prints without end is only made to wait.
        self._lines: Queue[bytes] = Queue(maxsize=8)

    def __enter__(self) -> Self:
        self._errors = TemporaryFile()
        try:
            self._process = subprocess.Popen(
                self._words,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._errors,
                start_new_session=True,
            )
        except OSError as error:
            self._errors.close()
            raise SkyfactsError(f"cannot start the engine {self.name}: {error.strerror}") from error
        Thread(target=self._listen, args=(self._process.stdout,), daemon=True).start()
        try:
            with suppress(UnsupportedError, EngineError):
                self.about = self._ask(_about, "about")
        except BaseException:
            self._end(0)
            raise
        self.name = self.about.get("name", self.name)
        self.edition = f"{self.name} {self.about.get('version', '')}".strip()
        return self

    def __exit__(self, fault: object, *_: object) -> None:
        self._end(0 if fault else _SECONDS_TO_LEAVE)

    def _end(self, seconds: float) -> None:
        try:
            with suppress(OSError, subprocess.TimeoutExpired):
                assert self._process.stdin
                self._process.stdin.close()
                self._process.wait(seconds)
        finally:
            end_group(self._process.pid)
            self._process.wait()
            self._errors.close()

    def _listen(self, output: IO[bytes]) -> None:
        with output:
            while line := output.readline(_LONGEST_LINE):
                self._lines.put(line)
        self._lines.put(b"")

    def _fault(self, problem: str, request: str) -> SkyfactsError:
        self._errors.seek(max(0, self._errors.seek(0, 2) - 4000))
        return SkyfactsError(
            f"the engine {problem}. The request was {request}{last_words(self._errors.read())}"
        )

    def _exchange(self, request: str) -> bytes:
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
            with suppress(subprocess.TimeoutExpired):
                raise self._fault(
                    f"{how_it_ended(self._process.wait(_SECONDS_TO_LEAVE))} without replying", request
                )
            raise self._fault("closed its output without replying", request)
        return line

    def _ask(self, read: Callable[[Json], _T], kind: str, **fields: object) -> _T:
        self._last_id += 1
        request = json.dumps({"id": self._last_id, "kind": kind, **fields})
        line = self._exchange(request).decode("utf-8-sig", "replace").strip()
        reply: Any = None
        with suppress(ValueError, RecursionError):
            reply = json_value(line)
        if not (isinstance(reply, dict) and "id" in reply):
            problem = (
                f"printed {quoted(line)}, which is not a JSON reply with an id: send logs to standard error"
            )
            raise self._fault(problem, request)
        if str(reply["id"]) != str(self._last_id):
            raise self._fault(f"replied out of order, with the id {quoted(reply['id'])}", request)
        for name, kind_of_error in (("error", EngineError), ("unsupported", UnsupportedError)):
            if reply.get(name) not in (None, False) and reply.get("value") is None:
                raise kind_of_error(shorten(" ".join(str(reply[name]).split()), 300))
        try:
            return read({"value": None} | reply)
        except ValueError as wanted:
            raise self._fault(
                f"replied {shorten(line, 200)}, but its value must be {wanted}", request
            ) from None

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
            return Cusps(_twelve(reply), shorten(str(reply.get("system") or system).title()))

        return self._ask(
            read, "cusps", instant=iso(instant), latitude=latitude, longitude=longitude, system=system
        )

    def civil(self, local: datetime, zone: str) -> datetime:
        return self._ask(_instant, "civil", local=local.isoformat(), zone=zone)
