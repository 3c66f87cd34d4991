"""`skyfacts conformance`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from skyfacts.base.errors import printable
from skyfacts.base.programs import split_command
from skyfacts.cli.options import Command, amount, seconds
from skyfacts.cli.output import note, print_table
from skyfacts.cli.report_page import require_free_target, write_page
from skyfacts.engines.program import SECONDS_TO_REPLY, ProgramEngine
from skyfacts.evidence.charts import LONGITUDE_FLOOR_ARCSEC
from skyfacts.evidence.report import RowGroup, conformance_report, outside_report, summaries
from skyfacts.formats.evidence import ConformanceReport, RowStatus


def conformance(parser: ArgumentParser) -> Command:
    add = parser.add_argument
    add("--engine", metavar="COMMAND", help="test this program, and not skyfacts' own engine")
    add(
        "--timeout",
        type=seconds,
        default=SECONDS_TO_REPLY,
        metavar="SECONDS",
        help="for each of its replies (default: %(default)s)",
    )
    add(
        "--tolerance",
        type=amount,
        default=LONGITUDE_FLOOR_ARCSEC,
        metavar="ARCSEC",
        help="the largest error that passes in the charts' longitudes (default: %(default)g)",
    )
    add("--json", action="store_true", help="print every row")
    add("--html", type=Path, metavar="FILE", help="also write one self-contained page with every row")
    return _run


def _figure(value: float | None, unit: str) -> str:
    return "" if value is None else f"{value:.3f} {unit}"


def _cells(summary: RowGroup, counted: Sequence[RowStatus]) -> list[object]:
    return [
        summary.title,
        f"{summary.passed}/{len(summary.rows)}",
        *(summary.count(status) for status in counted),
        _figure(summary.worst("error"), summary.unit),
        _figure(summary.worst("pathfinder_error"), summary.unit),
    ]


def _print_summary(report: ConformanceReport) -> None:
    groups = summaries(report)
    # Each status other than a pass gets a column, if any row has it.
    statuses = {row.status for row in report.rows}
    counted = [status for status in RowStatus if status in statuses and status is not RowStatus.PASSED]
    rows = [_cells(summary, counted) for group in groups.values() for summary in group.by_floor()]
    passed = sum(row.passed for row in report.rows)
    print(printable(f"{report.engine}: {passed} of {len(report.rows)} rows pass"), end="\n\n")
    print_table(("rows", "passed", *counted, "worst", "PathFinder's worst"), rows)
    if horizons := groups.get("horizons"):
        matched = _figure(horizons.worst("matched_error"), "arcsec")
        print(f"In Horizons' own frame, the worst of the {len(horizons.rows)} is {matched}.")
    versions = ", ".join(map(" ".join, report.versions.items()))
    print("", *report.notes, printable(f"Versions: {versions}."), sep="\n", flush=True)


def _report(arguments: Namespace) -> ConformanceReport:
    if arguments.engine is None:
        return conformance_report()
    with ProgramEngine(split_command(arguments.engine, "--engine"), arguments.timeout) as engine:
        return outside_report(engine, arguments.tolerance)


def _run(arguments: Namespace) -> int:
    require_free_target(arguments.html)
    report = _report(arguments)
    if arguments.json:
        print(report.as_bytes().decode(), end="")
    else:
        _print_summary(report)
    faults = [row for row in report.rows if row.is_fault]
    for row in faults:
        note(printable(f"{row.status.upper()} {row.name}: {row.shortfall}"))
    if arguments.html:
        from skyfacts.pages.report_page import render_conformance_page  # slow to import

        write_page(arguments.html, render_conformance_page(report, summaries(report)))
    if not (faults or any(row.passed for row in report.rows)):
        note("failed: the engine supports none of the rows")
        return 1
    return 1 if faults else 0
