"""`skyfacts conformance`."""

import argparse

from skyfacts.cli.options import Commands, add_command
from skyfacts.cli.output import note, print_table
from skyfacts.files import json_bytes


def register(commands: Commands) -> None:
    parser = add_command(
        commands, "conformance", _run, "compare the engine with Horizons and PathFinder's references"
    )
    parser.add_argument("--json", action="store_true", help="print every row")


def _figure(value: float | None, unit: str) -> str:
    return "" if value is None else f"{value:.3f} {unit}"


def _run(arguments: argparse.Namespace) -> int:
    from skyfacts.conformance.report import conformance_report, row_name, summaries

    report = conformance_report()
    if arguments.json:
        print(json_bytes(report).decode(), end="")
    else:
        rows = [
            (
                s.title,
                f"{s.passed}/{len(s.rows)}",
                _figure(s.worst(), s.unit),
                _figure(s.worst("pathfinder_error"), s.unit),
            )
            for s in summaries(report).values()
        ]
        print_table(("rows", "passed", "our worst", "PathFinder's worst"), rows)
    failed = [row for row in report["rows"] if not row["passed"]]
    for row in failed:
        note(f"FAILED {row_name(row)}: {row['value']} against {row['reference']}")
    return 1 if failed else 0
