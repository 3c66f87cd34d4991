"""Arguments and messages. Only the module of the command that is given is imported, so that starting is quick."""

import argparse
import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pkgutil import resolve_name
from typing import Any

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.signals import treat_stop_signals_as_ctrl_c
from skyfacts.cli.output import note

# The function that declares each command's arguments and returns what runs it, and its summary.
_COMMANDS = {
    "run": ("run:run", "ask a model, a program or an engine, and score it"),
    "score": ("score:score", "score a file of replies"),
    "compare": ("compare:compare", "say whether two scores really differ, or one model has memorised a key"),
    "leaderboard": ("leaderboard:leaderboard", "rank several models, with gaps that could be chance as ties"),
    "import": ("importing:import_result", "make a publishable result of a complete file of replies"),
    "export": ("export:export", "write the questions ready to submit, never the key"),
    "draw": ("draw:draw", "draw a fresh private set of questions"),
    "fact": ("fact:fact", "check a claim about the sky"),
    "mcp": ("fact:mcp", "offer the fact checker to an assistant, as an MCP server on stdio"),
    "events": ("events:events", "list ingresses, stations, lunations, crossings and aspects"),
    "positions": ("positions:positions", "say where the bodies are, and a place's houses; by default now"),
    "site": ("site:site", "verify the frozen files and build the site"),
    "check": ("check:check", "fail if anything frozen has drifted; changes nothing"),
    "audit": (
        "check:audit",
        "reproduce the slow evidence; needs the other libraries that make audit installs",
    ),
    "seal": ("check:seal", "record the checksums of files in downloads/ that were changed on purpose"),
    "conformance": (
        "conformance:conformance",
        "compare our engine, or yours, with Horizons and PathFinder's references",
    ),
    "horizons": ("horizons:horizons", "check against NASA JPL Horizons, or tables saved from it"),
    "lm-eval-path": ("export:lm_eval_path", "print the folder to give lm-eval as --include_path"),
}
_INTERRUPTED = 130


class _Parser(argparse.ArgumentParser):
    """Declares its arguments only when it is used."""

    def __init__(self, declare: str = "", **options: Any) -> None:
        # Abbreviated flags would become part of the public surface, and a later flag would break them.
        super().__init__(allow_abbrev=False, **options)
        self._declare = declare

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        if self._declare:
            declare_arguments = resolve_name(f"{__name__}.{self._declare}")
            command = declare_arguments(self)
            self.set_defaults(run=command, parser=self)
        return super().parse_known_args(args, namespace)


class _PrintVersion(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version  # slow enough to matter to every other command

        print(f"skyfacts {version('skyfacts')}")
        parser.exit()


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="skyfacts", description="A benchmark of questions about the sky that a calculation settles."
    )
    parser.add_argument("--version", action=_PrintVersion, nargs=0, help="print the package's version")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True, parser_class=_Parser)
    for name, (declare, summary) in _COMMANDS.items():
        commands.add_parser(
            name, declare=declare, help=summary, description=f"{summary[0].upper()}{summary[1:]}."
        )
    return parser


def _prepare_process() -> None:
    # Output is UTF-8 in every locale.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    treat_stop_signals_as_ctrl_c()
    # The matrices here are small, and idle BLAS threads spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Looking for plugins, and for garbage among what imports create, would be a fifth of a short command.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status. Given `argv`, it leaves the caller's process as it is."""
    if argv is None:
        _prepare_process()

    try:
        arguments = build_parser().parse_args(argv)
        status = int(arguments.run(arguments) or 0)
        sys.stdout.flush()
    except SkyfactsError as error:
        note(f"error: {error}")
    except BrokenPipeError:
        # The reader has gone, as with `| head`. Stop Python from failing again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        note(f"error: {error.strerror}: {error.filename}" if error.filename else f"error: {error}")
    except MemoryError:
        note("error: there is not enough memory")
    except KeyboardInterrupt:
        with suppress(OSError):  # after a hang-up there is no terminal to write to
            note("interrupted")
        return _INTERRUPTED
    else:
        return status
    return 1
