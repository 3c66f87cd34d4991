"""`skyfacts events`."""

import argparse
import json

from skyfacts.cli.options import Commands, add_command
from skyfacts.cli.output import print_csv, print_table
from skyfacts.files import Json


def register(commands: Commands) -> None:
    parser = add_command(commands, "events", _run, "list ingresses, stations and lunations")
    parser.add_argument(
        "--from", dest="first", required=True, metavar="DATE", help="the first date, YYYY-MM-DD"
    )
    parser.add_argument("--to", dest="last", required=True, metavar="DATE", help="the last date, inclusive")
    parser.add_argument("--zone", help="the IANA time zone of the dates (default: UTC)")
    parser.add_argument("--body", action="append", help="only this body; may be repeated")
    parser.add_argument("--kind", action="append", help="only ingress, station or lunation; may be repeated")
    parser.add_argument("--zodiac", help="tropical (the default), or sidereal for Lahiri's")
    parser.add_argument("--format", choices=("table", "csv", "jsonl"), default="table")


def _in_words(event: Json) -> str:
    if event["kind"] == "ingress":
        return f"enters {event['sign'].capitalize()}{', retrograde' if event['retrograde'] else ''}"
    return f"turns {event['type']}" if event["kind"] == "station" else f"{event['phase']} moon"


def _run(arguments: argparse.Namespace) -> None:
    from skyfacts.facts.listings import events

    zone = arguments.zone
    found = events(
        {
            "from": arguments.first,
            "to": arguments.last,
            "zone": zone,
            "body": arguments.body,
            "kind": arguments.kind,
            "zodiac": arguments.zodiac,
        }
    )
    if arguments.format == "jsonl":
        for event in found:
            print(json.dumps(event))
    elif arguments.format == "csv":
        columns = ["kind", "body", "at", *(["local"] if zone else []), "sign", "retrograde", "type", "phase"]
        print_csv(columns, ([event.get(column) for column in columns] for event in found))
    else:
        rows = (
            (e["local" if zone else "at"].replace("T", " ").rstrip("Z"), e["body"], _in_words(e))
            for e in found
        )
        print_table((zone or "UTC", "body", "event"), rows, text_columns=3)
