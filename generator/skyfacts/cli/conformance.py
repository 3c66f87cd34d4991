"""`skyfacts conformance`."""

from argparse import ArgumentParser, Namespace

from skyfacts.cli.options import Command
from skyfacts.cli.output import note, print_table
from skyfacts.evidence.report import conformance_report, summaries


def conformance(parser: ArgumentParser) -> Command:
    parser.add_argument("--json", action="store_true", help="print every row")
    return _run


def _figure(value: float | None, unit: str) -> str:
    return "" if value is None else f"{value:.3f} {unit}"


def _run(arguments: Namespace) -> int:
    report = conformance_report()
    if arguments.json:
        print(report.as_bytes().decode(), end="")
    else:
        groups = summaries(report)
        rows = [
            (
                s.title,
                f"{s.passed}/{len(s.rows)}",
                _figure(s.worst(), s.unit),
                _figure(s.worst("pathfinder_error"), s.unit),
            )
            for group in groups.values()
            for s in group.by_floor()
        ]
        print_table(("rows", "passed", "our worst", "PathFinder's worst"), rows)
        matched = _figure(groups["horizons"].worst("matched_error"), "arcsec")
        print(f"In Horizons' own frame, the worst of the {len(groups['horizons'].rows)} is {matched}.")
    failed = [row for row in report.rows if not row.passed]
    for row in failed:
        note(f"FAILED {row.name}: {row.value} against {row.reference}, {row.shortfall}")
    return 1 if failed else 0
