"""`skyfacts fact` and `skyfacts mcp`."""

import argparse
import json
from pathlib import Path

from skyfacts.cli.options import Commands, add_command
from skyfacts.cli.output import note
from skyfacts.errors import SkyfactsError
from skyfacts.files import Json
from skyfacts.textfiles import decode, numbered_lines, read_input

_CLAIM_FLAGS = {
    "kind": "sign, retrograde, ingress, phase or rising",
    "body": "Sun, Moon, or Mercury to Pluto",
    "sign": "Aries to Pisces",
    "phase": "new, first-quarter, full or last-quarter",
    "instant": "a moment with Z or an offset, such as 2024-04-08T18:00Z",
    "date": "YYYY-MM-DD; in every time zone at once, unless --zone names one",
    "zone": "an IANA time zone, such as Asia/Kolkata",
    "local": "a clock time in --zone, such as 2024-04-08T14:00",
    "zodiac": "tropical (the default), or sidereal for Lahiri's",
    "latitude": "for the rising sign: degrees north, negative for south",
    "longitude": "for the rising sign: degrees east, negative for west",
}


def register(commands: Commands) -> None:
    parser = add_command(commands, "fact", _run, "check a claim about the sky")
    for name, meaning in _CLAIM_FLAGS.items():
        parser.add_argument(f"--{name}", help=meaning)
    parser.add_argument("--json", action="store_true", help="print the whole reply, with its receipt")
    parser.add_argument(
        "--batch", type=Path, metavar="FILE", help="check one JSON request a line; - reads standard input"
    )
    add_command(commands, "mcp", _serve, "offer the fact checker to an assistant, as an MCP server on stdio")


def _run(arguments: argparse.Namespace) -> int:
    from skyfacts.facts import claims, replies

    request = {name: value for name in _CLAIM_FLAGS if (value := getattr(arguments, name)) is not None}
    if bool(request) == bool(arguments.batch):
        arguments.parser.error("give either a claim, starting with --kind, or --batch")
    if arguments.batch:
        return _run_batch(arguments.batch)
    print(
        json.dumps(replies.check(request), indent=2)
        if arguments.json
        else replies.sentence(claims.judge(request))
    )
    return 0


def _reply_to(number: int, line: str) -> Json:
    from skyfacts.facts import replies

    try:
        request = json.loads(line)
    except (ValueError, RecursionError):
        return {"error": f"line {number}: not valid JSON"}
    try:
        return replies.check(request)
    except SkyfactsError as error:
        return {"error": f"line {number}: {error}"}


def _run_batch(path: Path) -> int:
    from skyfacts.sky.kernel import kernel

    kernel()  # a fault here is the installation's, not every line's
    lines, refused = numbered_lines(decode(read_input(path), str(path))), 0
    for number, line in lines:
        reply = _reply_to(number, line)
        refused += "error" in reply
        print(json.dumps(reply))
    if refused:
        note(f"error: {refused} of {len(lines)} requests were refused; their output lines say why")
    return 1 if refused else 0


def _serve(arguments: argparse.Namespace) -> None:
    from skyfacts.facts.mcp_server import serve
    from skyfacts.sky.kernel import kernel

    kernel()
    serve()
