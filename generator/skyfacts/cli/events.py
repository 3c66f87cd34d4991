"""`skyfacts events`."""

import json
from argparse import ArgumentParser, Namespace

from skyfacts.base.times import iso
from skyfacts.cli.options import Command, add_request, request_in
from skyfacts.cli.output import note, print_csv, print_table
from skyfacts.facts.listings import Listing, listing
from skyfacts.facts.places import place_in_prose, whereabouts
from skyfacts.facts.prose import event_in_words
from skyfacts.formats.requests import EventsRequest

_COLUMNS = ("sign", "retrograde", "type", "phase")
_RARER_COLUMNS = ("lon", "other", "angle", "aspect", "magnitude", "borderline", "note", "asOf", "caveat")


def events(parser: ArgumentParser) -> Command:
    add_request(parser, EventsRequest)
    parser.add_argument("--format", choices=tuple(_PRINTERS), default="table")
    return _run


def _print_table(found: Listing) -> int:
    rows = []
    remarks: dict[str | None, None] = {}
    for event in found.events:
        when = event.get("local", event["at"]).replace("T", " ").rstrip("Z")
        rows.append((when, event["body"], event_in_words(event)))
        remarks |= dict.fromkeys([event.get("note"), event.get("caveat")])
    if found.as_of:
        print(f"As of {found.as_of}")
    print_table((str(found.zone or "UTC"), "body", "event"), rows, text_columns=3)
    for remark in filter(None, remarks):
        print(remark)
    return len(rows)


def _print_csv(found: Listing) -> int:
    rows = list(found.events)
    rarer = [name for name in _RARER_COLUMNS if any(name in event for event in rows)]
    times = ["at", "local"] if found.zone else ["at"]
    columns = ["kind", "body", *times, *_COLUMNS, *rarer]
    print_csv(columns, ([event.get(column) for column in columns] for event in rows))
    return len(rows)


def _print_json_lines(found: Listing) -> int:
    count = 0
    for rows in filter(None, found.batches):
        # One call of the encoder is three times as quick as one a row, and no text in a row holds a brace.
        print(json.dumps(rows, check_circular=False)[1:-1].replace("}, {", "}\n{"))
        count += len(rows)
    return count


# Each returns how many events it printed.
_PRINTERS = {"table": _print_table, "csv": _print_csv, "jsonl": _print_json_lines}


def _run(arguments: Namespace) -> None:
    if not any(vars(arguments)[name] for name in ("from", "to", "next", "previous")):
        arguments.parser.error("give --from and --to, or --next or --previous")
    request = EventsRequest.of(request_in(arguments, EventsRequest))
    found = listing(request)
    if place := whereabouts(request).taken.get("place"):
        # The other formats are for programs, whose output must hold only rows.
        say = print if arguments.format == "table" else note
        say(place_in_prose(place))
    count = _PRINTERS[arguments.format](found)
    wanted = request.next or request.previous
    if count < wanted:
        start, end = map(iso, found.window)
        note(f"Found {count} of the {wanted} asked for, between {start} and {end}.")
