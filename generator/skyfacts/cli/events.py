"""`skyfacts events`."""

import json
from argparse import ArgumentParser, Namespace

from skyfacts.cli.options import Command, add_request, request_in
from skyfacts.cli.output import print_csv, print_table
from skyfacts.facts import listings
from skyfacts.formats.checker import SkyEvent
from skyfacts.formats.requests import EventsRequest


def events(parser: ArgumentParser) -> Command:
    add_request(parser, EventsRequest, required=("from", "to"))
    parser.add_argument("--format", choices=("table", "csv", "jsonl"), default="table")
    return _run


def _in_words(event: SkyEvent) -> str:
    if event["kind"] == "ingress":
        return f"enters {event['sign'].capitalize()}{', retrograde' if event['retrograde'] else ''}"
    return f"turns {event['type']}" if event["kind"] == "station" else f"{event['phase']} moon"


def _run(arguments: Namespace) -> None:
    zone, found = arguments.zone, listings.events(EventsRequest.of(request_in(arguments, EventsRequest)))
    if arguments.format == "jsonl":
        for event in found:
            print(json.dumps(event))
    elif arguments.format == "csv":
        columns = ["kind", "body", "at", *(["local"] if zone else []), "sign", "retrograde", "type", "phase"]
        print_csv(columns, ([event.get(column) for column in columns] for event in found))
    else:
        rows = (
            (e.get("local", e["at"]).replace("T", " ").rstrip("Z"), e["body"], _in_words(e)) for e in found
        )
        print_table((zone or "UTC", "body", "event"), rows, text_columns=3)
