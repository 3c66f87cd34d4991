"""Arguments and messages. Each command imports its work when it runs, so that starting is quick."""

import argparse
import io
import os
import signal
import sys
from collections.abc import Sequence

from skyfacts.cli import check, conformance, draw, events, export, fact, horizons, lm_eval, run, score, site
from skyfacts.cli.output import note
from skyfacts.errors import SkyfactsError

_COMMANDS = (run, score, export, draw, fact, events, site, check, conformance, horizons, lm_eval)
_INTERRUPTED = 130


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
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for command in _COMMANDS:
        command.register(commands)
    return parser


def _prepare_process() -> None:
    # Output is UTF-8 in every locale, and a termination unwinds like Ctrl-C, which removes scratch files.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # The matrices here are small, and idle BLAS threads spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def main(argv: Sequence[str] | None = None) -> int:
    _prepare_process()
    arguments = build_parser().parse_args(argv)
    try:
        status = int(arguments.run(arguments) or 0)
        sys.stdout.flush()
    except SkyfactsError as error:
        note(f"error: {error}")
    except BrokenPipeError:
        # The reader has gone, as with `| head`. Stop Python from failing again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        note(f"error: {error.strerror}: {error.filename}" if error.filename else f"error: {error}")
    except KeyboardInterrupt:
        note("interrupted")
        return _INTERRUPTED
    else:
        return status
    return 1
