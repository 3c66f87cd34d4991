"""`skyfacts events`."""

import json
import sys
from argparse import ArgumentParser, Namespace

from skyfacts.base.times import FIRST_YEAR, LAST_YEAR
from skyfacts.cli.options import Command, add_request, request_in
from skyfacts.cli.output import note, print_csv, print_table
from skyfacts.facts.listings import listing
from skyfacts.formats.checker import SkyEvent
from skyfacts.formats.requests import EventsRequest

_COLUMNS = ("sign", "retrograde", "type", "phase")
_RARER_COLUMNS = ("lon", "other", "angle", "asOf", "caveat")


def events(parser: ArgumentParser) -> Command:
    add_request(parser, EventsRequest)
    parser.add_argument("--format", choices=("table", "csv", "jsonl"), default="table")
    return _run


def _in_words(event: SkyEvent) -> str:
    sign, backward = event.get("sign", "").capitalize(), ", retrograde" if event.get("retrograde") else ""
    in_sign = f" in {sign}" if sign else ""
    match event["kind"]:
        case "ingress":
            return f"enters {sign}{backward}"
        case "station":
            return f"turns {event['type']}{in_sign}"
        case "lunation":
            return f"{event['phase']} moon{in_sign}"
        case "crossing":
            return f"reaches {event['lon']:.10g}°{in_sign}{backward}"
    angle, other = event["angle"], event["other"]
    return f"{f'is {angle:.10g}° ahead of' if angle else 'meets'} {other}{in_sign}"


def _print_for_people(found: list[SkyEvent], zone: str | None) -> None:
    if found and "asOf" in found[0]:
        print(f"As of {found[0]['asOf']}")
    rows = ((e.get("local", e["at"]).replace("T", " ").rstrip("Z"), e["body"], _in_words(e)) for e in found)
    print_table((zone or "UTC", "body", "event"), rows, text_columns=3)
    if found and "caveat" in found[0]:
        print(found[0]["caveat"])


def _print_csv(found: list[SkyEvent], zone: str | None) -> None:
    rarer = [name for name in _RARER_COLUMNS if any(name in event for event in found)]
    columns = ["kind", "body", "at", *(["local"] if zone else []), *_COLUMNS, *rarer]
    print_csv(columns, ([event.get(column) for column in columns] for event in found))


def _json_lines(rows: list[SkyEvent]) -> str:
    """One call of the encoder is three times as quick as one a row, and no text in a row holds a brace."""
    return json.dumps(rows)[1:-1].replace("}, {", "}\n{") + "\n" if rows else ""


def _run(arguments: Namespace) -> None:
    if not any(vars(arguments)[name] for name in ("from", "to", "next", "previous")):
        arguments.parser.error("give --from and --to, or --next or --previous")
    request = EventsRequest.of(request_in(arguments, EventsRequest))
    found, count = listing(request), 0
    if arguments.format == "jsonl":
        for rows in found.batches:
            sys.stdout.write(_json_lines(rows))
            count += len(rows)
    else:
        count = len(rows := list(found.events))
        (_print_csv if arguments.format == "csv" else _print_for_people)(rows, request.zone)
    if count < (wanted := request.next or request.previous):
        note(
            f"Found {count} of the {wanted} asked for. The search keeps to the years {FIRST_YEAR} to {LAST_YEAR}."
        )
