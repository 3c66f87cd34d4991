"""`skyfacts conformance`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.programs import split_command
from skyfacts.base.writing import write_atomically
from skyfacts.cli.conformance_text import note_verdict, print_summary
from skyfacts.cli.options import Command, amount, seconds
from skyfacts.cli.output import note
from skyfacts.cli.report_page import require_free_target, require_ours, write_page
from skyfacts.engines.program import SECONDS_TO_REPLY, ProgramEngine
from skyfacts.evidence.baseline import Baseline
from skyfacts.evidence.charts import LONGITUDE_FLOOR_ARCSEC
from skyfacts.evidence.junit import JUNIT_MARK, junit_of, junit_of_breach
from skyfacts.evidence.report import conformance_report, outside_report
from skyfacts.evidence.verdict import Verdict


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
        metavar="ARCSEC",
        help=f"the largest error that passes in the charts' longitudes (default: {LONGITUDE_FLOOR_ARCSEC:g})",
    )
    add(
        "--baseline",
        type=Path,
        metavar="FILE",
        help="an earlier --json report: fail only on what is newly broken",
    )
    add("--json", action="store_true", help="print every row")
    add("--html", type=Path, metavar="FILE", help="also write one self-contained page with every row")
    add("--junit", type=Path, metavar="FILE", help="also write every row as JUnit XML, for CI")
    return _run


def _check_options(arguments: Namespace) -> None:
    for name in ("tolerance", "baseline"):
        if arguments.engine is None and getattr(arguments, name) is not None:
            arguments.parser.error(f"--{name} is only for a program, which --engine names")
    require_free_target(arguments.html)
    if arguments.junit:
        require_ours(arguments.junit, JUNIT_MARK, "a JUnit file", "--junit")
        if arguments.html and arguments.html.resolve() == arguments.junit.resolve():
            arguments.parser.error("--html and --junit name the same file")


def _test_program(arguments: Namespace) -> Verdict:
    words = split_command(arguments.engine, "--engine")
    tolerance = LONGITUDE_FLOOR_ARCSEC if arguments.tolerance is None else arguments.tolerance
    baseline = Baseline(arguments.baseline, tolerance) if arguments.baseline else None
    try:
        with ProgramEngine(words, arguments.timeout, show_log=note) as engine:
            report = outside_report(engine, tolerance)
    except SkyfactsError as error:
        # Otherwise CI would show no tests, or those of an earlier run.
        if arguments.junit:
            write_atomically(arguments.junit, junit_of_breach(str(error)))
        raise
    return Verdict(report, baseline)


def _run(arguments: Namespace) -> int:
    _check_options(arguments)
    verdict = Verdict(conformance_report()) if arguments.engine is None else _test_program(arguments)
    if arguments.json:
        print(verdict.report.as_bytes().decode(), end="", flush=True)
        note_verdict(verdict)
    else:
        print_summary(verdict)
    if arguments.junit:
        write_atomically(arguments.junit, junit_of(verdict))
    if arguments.html:
        from skyfacts.pages.report_page import render_conformance_page  # slow to import

        write_page(arguments.html, render_conformance_page(verdict))
    return 0 if verdict.passes else 1
