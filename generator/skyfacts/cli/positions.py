"""`skyfacts positions`."""

import json
from argparse import ArgumentParser, Namespace
from datetime import datetime

from skyfacts.cli.options import Command, add_request, request_in
from skyfacts.cli.output import print_table
from skyfacts.facts import positions as facts
from skyfacts.facts.places import place_in_prose
from skyfacts.facts.prose import degree_in_prose
from skyfacts.formats.checker import Degree, NearAspect, SkyPositions
from skyfacts.formats.requests import PositionsRequest


def positions(parser: ArgumentParser) -> Command:
    add_request(parser, PositionsRequest)
    parser.add_argument("--json", action="store_true", help="print JSON")
    return _run


def _cells(name: str, degree: Degree) -> list[str]:
    return [name, degree_in_prose(degree["lon"]), f"{degree['lon']:.4f}"]


def _print_place(sky: SkyPositions) -> None:
    houses = sky["houses"]
    rows = [_cells("Ascendant", sky["ascendant"]), _cells("Midheaven", sky["midheaven"])]
    rows += [_cells(f"House {number}", cusp) for number, cusp in enumerate(houses["cusps"], start=1)]
    print()
    print_table((f"{houses['system']} houses", "place", "longitude"), rows, text_columns=2)
    if "note" in houses:
        print(houses["note"])


def _print_aspects(aspects: list[NearAspect]) -> None:
    rows = (
        [
            f"{each['body']} {each['aspect']} {each['other']}",
            "applying" if each["applying"] else "separating",
            f"{each['orb']:.2f}°",
        ]
        for each in aspects
    )
    print()
    print_table(("aspect", "", "orb"), rows, text_columns=2)


def _heading(sky: SkyPositions, *, with_local: bool) -> str:
    when = sky["instant"].replace("T", " ").replace("Z", " UTC")
    clocks = "local mean time" if sky.get("localMeanTime") else sky.get("zone")
    if clocks:
        local = sky["local"].removesuffix(sky["offset"]).replace("T", " ") if with_local else None
        details = [each for each in (local, clocks, sky["offset"], sky["warning"]) if each]
        when += f" ({', '.join(details)})"
    return f"{when}, {sky['zodiac']} zodiac"


def _print(sky: SkyPositions) -> None:
    if "place" in sky:
        print(place_in_prose(sky["place"]))
    has_houses = "houses" in sky
    rows = (
        [
            *_cells(each["body"], each),
            f"{each['degreesPerDay']:+.4f}",
            *([each["house"]] if has_houses else []),
            "retrograde" if each["retrograde"] else "",
        ]
        for each in sky["positions"]
    )
    print_table(
        ("body", "place", "longitude", "° a day", *(["house"] if has_houses else []), ""),
        rows,
        text_columns=2,
    )
    if phase := sky.get("moonPhase"):
        print(f"The Moon is {phase['name']}, {phase['illuminated']:.0%} lit.")
    for each in sky["positions"]:
        if "note" in each:
            print(each["note"])
        for change in each.get("signChanges", []):
            print(f"{each['body']} leaves {change['from'].capitalize()} on that date, at {change['at']}.")
    if "note" in sky:
        print(sky["note"])
    if sky.get("aspects"):
        _print_aspects(sky["aspects"])
    if has_houses:
        _print_place(sky)
    if "caveat" in sky:
        print(sky["caveat"])


def _run(arguments: Namespace) -> None:
    request = PositionsRequest.of(request_in(arguments, PositionsRequest))
    sky = facts.positions(request)
    if arguments.json:
        print(json.dumps(sky, indent=2))
    else:
        print(_heading(sky, with_local=not isinstance(request.local, datetime)))
        _print(sky)
