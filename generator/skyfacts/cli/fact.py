"""`skyfacts fact` and `skyfacts mcp`."""

import json
from argparse import ArgumentParser, Namespace
from collections import Counter
from pathlib import Path
from typing import get_args

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.user_files import decode, numbered_lines, read_input
from skyfacts.cli.options import Command, add_request, request_in
from skyfacts.cli.output import note
from skyfacts.facts import claims, replies
from skyfacts.facts.places import place_in_prose, whereabouts
from skyfacts.formats.checker import Answer, FactReply
from skyfacts.formats.requests import Claim
from skyfacts.sky.kernel import kernel

_REFUSED = "refused"


def fact(parser: ArgumentParser) -> Command:
    add_request(parser, Claim)
    parser.add_argument("--json", action="store_true", help="print the whole reply, with its receipt")
    parser.add_argument(
        "--batch", type=Path, metavar="FILE", help="check one JSON request a line; - reads standard input"
    )
    parser.add_argument("--fail-if-false", action="store_true", help="exit with 1 if any claim is false")
    return _run


def mcp(_: ArgumentParser) -> Command:
    from skyfacts.facts.mcp_server import serve

    return lambda _: serve()


def _run(arguments: Namespace) -> int:
    request = request_in(arguments, Claim)
    if bool(request) == bool(arguments.batch):
        arguments.parser.error("give either a claim, starting with --kind, or --batch")
    if arguments.batch:
        counts = _run_batch(arguments.batch)
    else:
        counts = Counter([_run_one(Claim.of(request), as_json=arguments.json)])
    return int(bool(counts[_REFUSED] or (arguments.fail_if_false and counts["false"])))


def _run_one(claim: Claim, *, as_json: bool) -> str:
    if as_json:
        reply = replies.check(claim)
        print(json.dumps(reply, indent=2))
        return reply["result"]["answer"]
    judgement = claims.judge(claim)
    print(replies.sentence(judgement))
    if place := whereabouts(claim).taken.get("place"):
        print(place_in_prose(place))
    return judgement.answer


def _reply_to(line: str) -> FactReply:
    try:
        request = json.loads(line)
    except (ValueError, RecursionError):
        raise SkyfactsError("not valid JSON") from None
    return replies.check(Claim.of(request))


def _run_batch(path: Path) -> Counter[str]:
    """Print a reply to each line, and return how many had each outcome."""
    lines = numbered_lines(decode(read_input(path), str(path)))
    if not lines:
        raise SkyfactsError(f"{path} is empty: give one JSON request a line")
    kernel()  # a fault here is the installation's, not every line's
    counts: Counter[str] = Counter()
    for number, line in lines:
        try:
            reply = _reply_to(line)
        except SkyfactsError as error:
            counts[_REFUSED] += 1
            print(json.dumps({"error": f"line {number}: {error}"}))
        else:
            counts[reply["result"]["answer"]] += 1
            print(json.dumps(reply))
    if counts[_REFUSED]:
        note(f"error: {counts[_REFUSED]} of {len(lines)} requests were refused; their output lines say why")
    note(", ".join(f"{counts[outcome]} {outcome}" for outcome in (*get_args(Answer), _REFUSED)))
    return counts
