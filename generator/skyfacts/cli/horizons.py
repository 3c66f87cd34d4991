"""`skyfacts horizons record` and `verify`, which ask Horizons, and `compare`, which reads its saved tables."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from skyfacts.base.differences import NOISE_ARCSEC
from skyfacts.base.errors import SkyfactsError
from skyfacts.cli import horizons_compare
from skyfacts.cli.options import add_set
from skyfacts.cli.output import note, progress_bar
from skyfacts.evidence.audit import audit
from skyfacts.evidence.horizons.client import Client
from skyfacts.evidence.horizons.fetching import (
    Recorder,
    reference_requests,
    refetch_references,
    requests_left,
)
from skyfacts.evidence.horizons.query import OFFICIAL_SERVER
from skyfacts.evidence.horizons.records import default_folder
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
    compare.set_defaults(run=horizons_compare.compare(compare))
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
    name, agreed = _source_name(recorder.server), sum(opinion.agrees for opinion in opinions)
    print(f"{name} agrees with the key on {agreed} of {len(opinions)} questions. Samples: {recorder.folder}")
    if found := list(disagreements(questions, name, opinions)):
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
