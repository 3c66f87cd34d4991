"""`skyfacts check`, its slower companion `skyfacts audit`, and `skyfacts seal`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from pathlib import Path

from skyfacts.base.errors import SkyfactsError, printable
from skyfacts.cli.options import Command
from skyfacts.cli.output import note
from skyfacts.releases import checksums
from skyfacts.releases.checks import check_everything, check_set
from skyfacts.releases.drift import Checked, describe
from skyfacts.releases.slow_audit import measure_evidence, reproduce_evidence, skipped_evidence
from skyfacts.sky.kernel import verify_kernel


def check(parser: ArgumentParser) -> Command:
    parser.add_argument("--set", help="verify, redraw and audit only this version or folder")
    return _check


def audit(parser: ArgumentParser) -> Command:
    parser.add_argument("--record", action="store_true", help="rewrite the recorded evidence instead")
    parser.add_argument(
        "--references",
        type=Path,
        metavar="DIR",
        help="the folder that holds horizons-sweep/, usno/ and nasa-eclipses.csv; whichever is absent is skipped",
    )
    return _audit


def seal(parser: ArgumentParser) -> Command:
    parser.add_argument(
        "path", type=Path, nargs="+", help="a file or folder that was added, edited or removed"
    )
    return _seal


def _check(arguments: Namespace) -> int:
    if arguments.set is None:
        return _report(check_everything())
    # Lazy, so that the kernel is verified before the set is checked.
    return _report(map(check_set, [arguments.set]))


def _audit(arguments: Namespace) -> int:
    if arguments.record:
        _record(arguments.references)
        return 0
    return _report(reproduce_evidence(arguments.references))


def _report(checks: Iterable[Checked]) -> int:
    verify_kernel()
    status = 0
    for subject, drift, verdict in checks:
        if drift:
            note(describe(drift))
            status = 1
        else:
            print(printable(f"{subject}: {verdict}"), flush=True)
    return status


def _record(references: Path | None) -> None:
    _report(skipped_evidence(references))
    for path, evidence in measure_evidence(references):
        checksums.record(path, evidence.as_bytes())
        print(f"Wrote {path}", flush=True)


def _seal(arguments: Namespace) -> None:
    for path in arguments.path:
        if not checksums.seal(path):
            raise SkyfactsError(f"{path} is not in the downloads/ of a clone of skyfacts")
