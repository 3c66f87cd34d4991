"""`skyfacts horizons compare`."""

import math
from argparse import ArgumentParser, Namespace
from pathlib import Path

from skyfacts.base.errors import SkyfactsError, printable
from skyfacts.base.times import FIRST_YEAR
from skyfacts.cli.options import Command
from skyfacts.cli.output import note, print_table
from skyfacts.evidence.horizons import comparison
from skyfacts.formats.comparisons import PositionComparison


def compare(parser: ArgumentParser) -> Command:
    parser.add_argument("folder", type=Path, metavar="DIR", help="a folder of observer tables, or one table")
    parser.add_argument(
        "--floor",
        type=float,
        default=comparison.FLOOR_ARCSEC,
        metavar="ARCSEC",
        help="exit 1 if a position differs by more (default: %(default)g)",
    )
    parser.add_argument("--json", action="store_true", help="print JSON")
    return _run


def _print(found: PositionComparison) -> None:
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
        print(f"Rows left out, being outside {FIRST_YEAR} to {comparison.LAST_YEAR}: {found.left_out:,}")


def _remark(found: PositionComparison) -> None:
    if found.ignored:
        note(printable(f"Passed over, being no tables from Horizons: {', '.join(found.ignored)}"))
    for name, reason in found.unusable.items():
        note(printable(f"Cannot use {name}: {reason}."))
    for body, each in found.bodies.items():
        if each.worst_arcsec > found.floor_arcsec:
            note(f"FAILED {body}: off by {each.worst_arcsec:.3f}″ in {each.worst_year}")


def _run(arguments: Namespace) -> int:
    if not 0 < arguments.floor < math.inf:
        raise SkyfactsError(f"--floor must be a number of arcseconds above 0, not {arguments.floor:g}")
    found = comparison.compare(arguments.folder, arguments.floor)
    if arguments.json:
        print(found.as_bytes().decode(), end="")
    elif found.count:
        _print(found)
    _remark(found)
    return 1 if found.beyond_floor or found.unusable else 0
