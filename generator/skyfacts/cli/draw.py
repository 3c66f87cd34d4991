"""`skyfacts draw`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from skyfacts.base.files import DEFAULT_SET
from skyfacts.cli.options import Command, add_family
from skyfacts.cli.output import note, progress_bar
from skyfacts.evidence import errata
from skyfacts.formats.comparisons import Errata
from skyfacts.formats.facts import StationLocalDate
from skyfacts.releases.private import draw_to_folder, private_plan

_GUESSABLE_SEED_LENGTH = 16


def draw(parser: ArgumentParser) -> Command:
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="a new folder for the set")
    parser.add_argument(
        "--rules", default=DEFAULT_SET, help="the version whose rules to use (default: %(default)s)"
    )
    parser.add_argument(
        "--count", type=int, metavar="N", help="how many questions (default: as in the version)"
    )
    parser.add_argument("--seed", metavar="S", help="any text (default: 128 random bits)")
    parser.add_argument(
        "--from", dest="first_year", type=int, metavar="YEAR", help="the first year, from 1800"
    )
    parser.add_argument("--to", dest="last_year", type=int, metavar="YEAR", help="the last year, up to 2199")
    add_family(parser)
    return _run


def _run(arguments: Namespace) -> None:
    plan = private_plan(
        arguments.rules,
        seed=arguments.seed,
        count=arguments.count,
        first_year=arguments.first_year,
        last_year=arguments.last_year,
        families=arguments.family,
    )
    with progress_bar(plan.count, "question") as bar:
        record = draw_to_folder(plan, arguments.out, bar.update).key_document.conventions.draw
    for line in record.gave_way:
        note(f"Balance gave way in {line}.")
    factor = record.widest_margin_factor or 1
    if factor > 1:
        note(f"Margins are up to {factor} times wider, since future clocks are uncertain.")
    if any(family.id == StationLocalDate.family for family in plan.families):
        stations = Errata.read(errata.record_path()).stations_to_ask
        note(f"Two sets by these rules overlap, since they have at most {stations} stations to ask about.")
    if len(plan.seed) < _GUESSABLE_SEED_LENGTH:
        note("A seed this short can be found from its hash in items.json. Leave --seed out for a secret set.")
    print(f"Drew {plan.count} questions as {plan.name} in {arguments.out}")
