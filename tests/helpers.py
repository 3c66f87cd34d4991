"""Running skyfacts as a user does, and small conveniences that tests share."""

import hashlib
import io
import json
import os
import shutil
import subprocess
import sys
import threading
import time
from contextlib import chdir, contextmanager
from datetime import UTC, datetime
from http.server import ThreadingHTTPServer
from pathlib import Path
from unittest import mock

import psutil

from skyfacts import cli
from skyfacts.sets import open_set

REPOSITORY = Path(__file__).resolve().parents[1]
SITE_URL = "https://example.org/skyfacts/"
COMMAND = [sys.executable, "-m", "skyfacts"]
# How many seconds a test waits for something that must happen. It only ends a hang, so no machine should come near it.
PATIENCE = 300


class RawSet:
    """A set's files as plain JSON, which no shape has touched. `stored` is the package's view of them."""

    def __init__(self, name):
        self.stored = open_set(name)
        self.folder = self.stored.folder
        self.document, self.key_document = (
            read_json(self.folder / file) for file in ("items.json", "key.json")
        )
        self.name, self.items = self.document["name"], self.document["items"]
        self.families = [family["id"] for family in self.document["families"]]
        self.by_id = {item["id"]: item for item in self.items}
        self.key = {entry["id"]: entry for entry in self.key_document["items"]}

    def question(self, item):
        return item["prompt"].removesuffix(self.document["instructions"][item["answer"]]).strip()


class Checkout:
    def __init__(self, folder):
        for part in ("generator", "downloads"):
            shutil.copytree(REPOSITORY / part, folder / part)
        self.package, self.downloads = folder / "generator/skyfacts", folder / "downloads"

    def run(self, *arguments):
        return spawn(*arguments, env={"PYTHONPATH": str(self.package.parent), "OPENAI_API_KEY": ""})


def spawn(*arguments, env=None, **options):
    """Run a command in a process of its own, for a test that depends on that."""
    command = [*COMMAND, *map(str, arguments)]
    environment = os.environ | (env or {})
    return subprocess.run(command, capture_output=True, encoding="utf-8", env=environment, **options)


def _stream(text=""):
    return io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8", "backslashreplace", write_through=True)


def run(*arguments, env=None, cwd=None, input=""):
    """Run a command through `main`, which is far quicker than starting Python. Its result is like `spawn`'s."""
    arguments, streams = list(map(str, arguments)), {"stdout": _stream(), "stderr": _stream()}
    with (
        mock.patch.dict(os.environ, env or {}),
        mock.patch.multiple(sys, stdin=_stream(input), **streams),
        chdir(cwd or "."),
    ):
        try:
            status = cli.main(arguments)
        except SystemExit as stop:
            status = stop.code
    printed = (each.buffer.getvalue().decode().replace("\r\n", "\n") for each in streams.values())
    return subprocess.CompletedProcess(arguments, status, *printed)


def assert_refused(done, *phrases, status=1):
    assert done.returncode == status, done.stderr
    assert "Traceback" not in done.stderr
    for phrase in phrases:
        assert phrase in done.stderr


def assert_one_message(done, *phrases):
    assert_refused(done, *phrases)
    assert (done.stdout, len(done.stderr.splitlines())) == ("", 1), done.stderr


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


def jsonl(rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def read_json(path):
    return json.loads(path.read_bytes())


def edit_json(path, change):
    document = read_json(path)
    change(document)
    path.write_text(json.dumps(document, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


def snapshot(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def renew_checksums(folder):
    """As somebody would who wanted an edit to pass."""
    files = {name: data for name, data in snapshot(folder).items() if name != Path("SHA256SUMS")}
    lines = (f"{hashlib.sha256(data).hexdigest()}  {name}\n" for name, data in sorted(files.items()))
    (folder / "SHA256SUMS").write_text("".join(lines))


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, *arguments):
        if not isinstance(sys.exception(), ConnectionError):  # a client that gives up is no fault
            super().handle_error(*arguments)


@contextmanager
def serving(handler):
    """The address of a loopback server that runs `handler` until the block ends."""
    handler = type("Quiet", (handler,), {"log_message": lambda *_: None})
    with _Server(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def respond(request, status, text, headers=None):
    body = text.encode()
    request.send_response(status)
    for name, value in {"Content-Length": str(len(body)), **(headers or {})}.items():
        request.send_header(name, value)
    request.end_headers()
    request.wfile.write(body)


def subset(questions, folder, names):
    """A set in `folder` with only the named questions."""
    folder.mkdir()
    for file, document in (("items.json", questions.document), ("key.json", questions.key_document)):
        kept = [item for item in document["items"] if item["id"] in names]
        (folder / file).write_text(json.dumps(document | {"items": kept}))
    return folder


def eventually(condition):
    """Wait until `condition()` holds. Return False if it never does."""
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.01)
    return True


def growing_limits():
    """Yield ever longer time limits, in seconds, for a test in which a limit must run out, but not too soon.

    The test leaves its loop once the machine has been quick enough. It fails if even the last limit will not do.
    """
    yield from (1, 4, 16, 64)
    raise AssertionError("every time limit ran out too soon")


def _is_gone(pid):
    """A process whose parent has gone may stay listed, as a zombie, where nothing collects those."""
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def has_ended(pid):
    """Whether a process ends. One that has been killed can take a moment to go."""
    return eventually(lambda: _is_gone(int(pid)))
