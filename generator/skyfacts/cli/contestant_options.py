"""The arguments of `skyfacts run` that say who is asked, and making that contestant."""

import os
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import NamedTuple

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.files import sha256
from skyfacts.base.programs import split_command
from skyfacts.base.retries import RETRIES
from skyfacts.cli.options import seconds, whole_number
from skyfacts.cli.output import note
from skyfacts.cli.request_options import add_api, add_request_options, api_in
from skyfacts.engines.program import SECONDS_TO_REPLY, ProgramEngine
from skyfacts.formats.runs import Interface
from skyfacts.runs.contestant import Contestant, Limits
from skyfacts.runs.engine import EngineContestant, require_inputs
from skyfacts.runs.folder import RunWriter
from skyfacts.runs.program import Program
from skyfacts.sets import Questions

_KEY_VARIABLE = "OPENAI_API_KEY"
# Some models send nothing while they think, even in a stream.
_SILENCE_SECONDS = 1800
_REQUEST_SECONDS = 4 * 3600
_ONLY_FOR_A_SERVER = (
    *("api", "no_stream", "api_key_env", "header_env", "tools"),
    *("system", "system_file", "temperature", "max_tokens", "setting"),
)


class ContestantChoice(NamedTuple):
    """A contestant whose arguments have been checked, and which can be made once the run's folder is open."""

    interface: Interface
    make: Callable[[RunWriter], AbstractContextManager[Contestant]]
    # A server has an address, and a program or an engine has a command, in the forms that a run records.
    address: str = ""
    command: str | None = None


def _recorded(command: str) -> str:
    """Return what a run records of a command. It may hold a secret, so that is only a hash."""
    words = " ".join(command.split())
    return f"command {sha256(ascii(words).encode())[:8]}"


def _header(text: str) -> tuple[str, str]:
    found = re.fullmatch(r"(?P<header>[A-Za-z0-9_-]+)=(?P<variable>\w+)", text)
    if not found:
        raise ArgumentTypeError("must be HEADER=VARIABLE, such as api-key=AZURE_KEY")
    return found["header"], found["variable"]


def add_contestant(parser: ArgumentParser) -> None:
    who = parser.add_argument_group("who is asked").add_mutually_exclusive_group(required=True).add_argument
    who("--base-url", metavar="URL", help="an OpenAI-compatible server, such as http://127.0.0.1:8000/v1")
    who("--command", help="a program that reads a prompt on standard input, and prints its reply")
    who("--engine", metavar="COMMAND", help="a program that calculates longitudes, one JSON request a line")
    add = parser.add_argument
    add_api(parser, "chat, unless the server says to use responses")
    add("--no-stream", action="store_true", help="ask for each reply whole")
    add("--tools", action="store_true", help="offer the fact checker's tools, and run the calls")
    add_request_options(parser)
    add(
        "--api-key-env",
        metavar="NAME",
        help=f"the variable that holds the API key (default: {_KEY_VARIABLE})",
    )
    add(
        "--header-env",
        type=_header,
        action="append",
        default=[],
        metavar="HEADER=VARIABLE",
        help="also send a header, whose value is in that variable",
    )
    silence = f"the longest silence (default: {_SILENCE_SECONDS}, or {SECONDS_TO_REPLY} for an engine)"
    add("--timeout", type=seconds, metavar="SECONDS", help=silence)
    add(
        "--request-timeout",
        type=seconds,
        default=_REQUEST_SECONDS,
        metavar="SECONDS",
        help="the longest request (default: %(default)s)",
    )
    add(
        "--retries",
        type=whole_number,
        default=RETRIES,
        metavar="N",
        help="for each request (default: %(default)s)",
    )


def _on_a_server(arguments: Namespace, limits: Limits) -> ContestantChoice:
    # The SDK takes a second to import.
    from skyfacts.runs.connection import Connection
    from skyfacts.runs.endpoint import Endpoint
    from skyfacts.runs.model import Model

    named = [("--api-key-env", arguments.api_key_env)]
    named += [("--header-env", variable) for _, variable in arguments.header_env]
    for flag, variable in named:
        if variable and not os.environ.get(variable):
            raise SkyfactsError(f"{flag} must be the name of an environment variable that is set")
    if arguments.tools:
        from skyfacts.sky.kernel import kernel

        kernel()  # a fault here is ours, and must not reach the model as a failed call
    variable = arguments.api_key_env or _KEY_VARIABLE
    connection = Connection(arguments.base_url, variable, dict(arguments.header_env), limits)
    endpoint = Endpoint(connection, note, streams=not arguments.no_stream)

    def model_for(run: RunWriter) -> AbstractContextManager[Contestant]:
        is_api_settled = arguments.api or run.stored
        return nullcontext(Model(endpoint, run.record, may_switch=not is_api_settled))

    return ContestantChoice(api_in(arguments), model_for, address=connection.address)


def _engine(arguments: Namespace, questions: Questions) -> ContestantChoice:
    words = split_command(arguments.engine, "--engine")
    require_inputs(questions)

    @contextmanager
    def started(_: RunWriter) -> Iterator[Contestant]:
        with ProgramEngine(words, arguments.timeout or SECONDS_TO_REPLY, show_log=note) as engine:
            yield EngineContestant(engine, questions)

    return ContestantChoice(Interface.ENGINE, started, command=_recorded(arguments.engine))


def contestant_in(arguments: Namespace, questions: Questions) -> ContestantChoice:
    limits = Limits(arguments.timeout or _SILENCE_SECONDS, arguments.request_timeout, arguments.retries)
    if arguments.base_url is not None:
        return _on_a_server(arguments, limits)
    for name in _ONLY_FOR_A_SERVER:
        if getattr(arguments, name) is not arguments.parser.get_default(name):
            arguments.parser.error(f"--{name.replace('_', '-')} is only for a server, which --base-url names")
    if arguments.engine is not None:
        return _engine(arguments, questions)
    program = Program(arguments.command, limits, note)
    return ContestantChoice(
        Interface.COMMAND, lambda _: nullcontext(program), command=_recorded(arguments.command)
    )
