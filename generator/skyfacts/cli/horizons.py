"""`skyfacts horizons record` and `skyfacts horizons verify`."""

import argparse
from pathlib import Path

from skyfacts.cli.options import Commands, add_command, add_set
from skyfacts.cli.output import note, progress_bar
from skyfacts.errors import SkyfactsError
from skyfacts.sets import load_set


def register(commands: Commands) -> None:
    group = commands.add_parser("horizons", help="check against NASA JPL Horizons; needs the network")
    actions = group.add_subparsers(title="actions", metavar="ACTION", required=True)
    record = add_command(
        actions, "record", _record, "fetch samples around each question; run again to resume"
    )
    add_set(record)
    record.add_argument("--out", type=Path, help="the folder for the samples (default: beside the set)")
    verify = add_command(
        actions, "verify", _verify, "fetch the reference tables again and report differences"
    )
    for parser in (record, verify):
        parser.add_argument(
            "--server", metavar="URL", help="another server that speaks Horizons' format, for tests"
        )


def _source_name(server: str) -> str:
    from skyfacts.conformance.horizons.query import OFFICIAL_SERVER

    return "Horizons" if server == OFFICIAL_SERVER else f"{server} (not Horizons)"


def _record(arguments: argparse.Namespace) -> int:
    from skyfacts.conformance.audit import audit
    from skyfacts.conformance.horizons.client import Client
    from skyfacts.conformance.horizons.fetching import Recorder
    from skyfacts.conformance.horizons.records import default_folder
    from skyfacts.releases.drift import describe, disagreements

    questions = load_set(arguments.set)
    recorder = Recorder(arguments.out or default_folder(questions), Client(arguments.server))
    try:
        with progress_bar(len(questions.items), "question") as bar:
            opinions = audit(questions, recorder, bar.update)
    except SkyfactsError as error:
        raise SkyfactsError(f"{error}\nWhat was fetched is kept: run the same command to resume.") from error
    name, agreed = _source_name(recorder.server), sum(opinion.agrees for opinion in opinions)
    print(f"{name} agrees with the key on {agreed} of {len(opinions)} questions. Samples: {recorder.folder}")
    if found := list(disagreements(questions, name, opinions)):
        note(describe(found))
    return 1 if found else 0


def _verify(arguments: argparse.Namespace) -> int:
    from skyfacts.conformance.horizons.client import Client
    from skyfacts.conformance.horizons.fetching import refetch_references
    from skyfacts.differences import NOISE_ARCSEC

    client = Client(arguments.server)
    fetched = list(refetch_references(client))
    moved = [each for each in fetched if each.arcsec > NOISE_ARCSEC]
    for each in moved:
        print(f"{each.table}: {each.case} was {each.stored}, and is {each.fetched} ({each.arcsec:.4f}″)")
    print(f"{len(moved)} of {len(fetched)} longitudes differ from those of {_source_name(client.server)}.")
    return 1 if moved else 0
