"""`skyfacts fact` and `skyfacts mcp`."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Mapping
from pathlib import Path

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.user_files import decode, numbered_lines, read_input
from skyfacts.cli.options import Command, add_request, request_in
from skyfacts.cli.output import note
from skyfacts.facts import claims, replies
from skyfacts.facts.places import place_in_prose, whereabouts
from skyfacts.formats.requests import Claim
from skyfacts.sky.kernel import kernel


def fact(parser: ArgumentParser) -> Command:
    add_request(parser, Claim)
    parser.add_argument("--json", action="store_true", help="print the whole reply, with its receipt")
    parser.add_argument(
        "--batch", type=Path, metavar="FILE", help="check one JSON request a line; - reads standard input"
    )
    return _run


def mcp(_: ArgumentParser) -> Command:
    from skyfacts.facts.mcp_server import serve

    return lambda _: serve()


def _run(arguments: Namespace) -> int:
    request = request_in(arguments, Claim)
    if bool(request) == bool(arguments.batch):
        arguments.parser.error("give either a claim, starting with --kind, or --batch")
    if arguments.batch:
        return _run_batch(arguments.batch)
    claim = Claim.of(request)
    if arguments.json:
        print(json.dumps(replies.check(claim), indent=2))
    else:
        print(replies.sentence(claims.judge(claim)))
        if place := whereabouts(claim).taken.get("place"):
            print(place_in_prose(place))
    return 0


def _reply_to(number: int, line: str) -> Mapping[str, object]:
    try:
        request = json.loads(line)
    except (ValueError, RecursionError):
        return {"error": f"line {number}: not valid JSON"}
    try:
        return replies.check(Claim.of(request))
    except SkyfactsError as error:
        return {"error": f"line {number}: {error}"}


def _run_batch(path: Path) -> int:
    lines = numbered_lines(decode(read_input(path), str(path)))
    if not lines:
        raise SkyfactsError(f"{path} is empty: give one JSON request a line")
    kernel()  # a fault here is the installation's, not every line's
    refused = 0
    for number, line in lines:
        reply = _reply_to(number, line)
        if "error" in reply:
            refused += 1
        print(json.dumps(reply))
    if refused:
        note(f"error: {refused} of {len(lines)} requests were refused; their output lines say why")
    return 1 if refused else 0
