"""`skyfacts horizons record` and `verify`, which ask Horizons, and `compare`, which reads its saved tables."""

import math
from argparse import ArgumentParser, Namespace
from pathlib import Path

from skyfacts.base.differences import NOISE_ARCSEC
from skyfacts.base.errors import SkyfactsError, printable
from skyfacts.base.times import FIRST_YEAR
from skyfacts.cli.options import add_set
from skyfacts.cli.output import note, print_table, progress_bar
from skyfacts.evidence.audit import audit
from skyfacts.evidence.horizons import comparison
from skyfacts.evidence.horizons.client import Client
from skyfacts.evidence.horizons.fetching import (
    Recorder,
    reference_requests,
    refetch_references,
    requests_left,
)
from skyfacts.evidence.horizons.query import OFFICIAL_SERVER
from skyfacts.evidence.horizons.records import default_folder
from skyfacts.formats.comparisons import PositionComparison
from skyfacts.releases.checksums import seal
from skyfacts.releases.drift import describe, disagreements
from skyfacts.sets import open_set


def horizons(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(title="actions", metavar="ACTION", required=True)
    record = actions.add_parser("record", help="fetch samples around each question; run again to resume")
    record.set_defaults(run=_record)
    add_set(record)
    record.add_argument("--out", type=Path, help="the folder for the samples (default: beside the set)")
    verify = actions.add_parser("verify", help="fetch the reference tables again and report differences")
    verify.set_defaults(run=_verify)
    compare = actions.add_parser("compare", help="hold the engine to saved observer tables; needs no network")
    compare.set_defaults(run=_compare)
    compare.add_argument("folder", type=Path, metavar="DIR", help="a folder of observer tables, or one table")
    compare.add_argument(
        "--floor",
        type=float,
        default=comparison.FLOOR_ARCSEC,
        metavar="ARCSEC",
        help="exit 1 if a position differs by more (default: %(default)g)",
    )
    compare.add_argument("--json", action="store_true", help="print JSON")
    for action in (record, verify):
        action.add_argument(
            "--server", metavar="URL", help="another server that speaks Horizons' format, for tests"
        )


def _source_name(server: str) -> str:
    return "Horizons" if server == OFFICIAL_SERVER else f"{server} (not Horizons)"


def _record(arguments: Namespace) -> int:
    questions = open_set(arguments.set)
    recorder = Recorder(arguments.out or default_folder(questions), Client(arguments.server, note))
    note(f"Requests to make: {requests_left(questions, recorder)}")
    try:
        with progress_bar(len(questions.items), "question") as bar:
            opinions = audit(questions, recorder, bar.update)
    except SkyfactsError as error:
        raise SkyfactsError(f"{error}\nWhat was fetched is kept: run the same command to resume.") from error
    finally:
        seal(recorder.folder)
    name = _source_name(recorder.server)
    agreed = sum(opinion.agrees for opinion in opinions)
    print(f"{name} agrees with the key on {agreed} of {len(opinions)} questions. Samples: {recorder.folder}")
    found = list(disagreements(questions, name, opinions))
    if found:
        note(describe(found))
    return 1 if found else 0


def _verify(arguments: Namespace) -> int:
    client = Client(arguments.server, note)
    note(f"Requests to make: {len(list(reference_requests()))}")
    fetched = list(refetch_references(client))
    moved = [each for each in fetched if each.arcsec > NOISE_ARCSEC]
    for each in moved:
        print(f"{each.table}: {each.case} was {each.stored}, and is {each.fetched} ({each.arcsec:.4f}″)")
    print(f"{len(moved)} of {len(fetched)} longitudes differ from those of {_source_name(client.server)}.")
    return 1 if moved else 0


def _print_comparison(found: PositionComparison) -> None:
    rows = (
        (
            body,
            f"{each.years[0]} to {each.years[1]}",
            f"{each.count:,}",
            f"{each.median_arcsec:.3f}″",
            f"{each.worst_arcsec:.3f}″",
            each.worst_year,
        )
        for body, each in found.bodies.items()
    )
    print_table(("body", "years", "rows", "median", "worst", "in"), rows, text_columns=2)
    print(
        f"{found.count - found.beyond_floor:,} of {found.count:,} positions are within the floor of "
        f"{found.floor_arcsec:g}″. The worst is {found.worst_arcsec:.3f}″."
    )
    if found.left_out:
        print(
            f"Rows left out, being outside {FIRST_YEAR} to {comparison.LAST_COMPARED_YEAR}: {found.left_out:,}"
        )


def _note_faults(found: PositionComparison) -> None:
    if found.ignored:
        note(printable(f"Passed over, being no tables from Horizons: {', '.join(found.ignored)}"))
    for name, reason in found.unusable.items():
        note(printable(f"Cannot use {name}: {reason}."))
    for body, each in found.bodies.items():
        if each.worst_arcsec > found.floor_arcsec:
            note(f"FAILED {body}: off by {each.worst_arcsec:.3f}″ in {each.worst_year}")


def _compare(arguments: Namespace) -> int:
    if not 0 < arguments.floor < math.inf:
        raise SkyfactsError(f"--floor must be a number of arcseconds above 0, not {arguments.floor:g}")
    found = comparison.compare(arguments.folder, arguments.floor)
    if arguments.json:
        print(found.as_bytes().decode(), end="")
    elif found.count:
        _print_comparison(found)
    _note_faults(found)
    return 1 if found.beyond_floor or found.unusable else 0
