"""`skyfacts check` and its slower companion, `skyfacts audit`."""

import argparse
from collections.abc import Iterable
from typing import TYPE_CHECKING

from skyfacts.cli.options import Commands, add_command
from skyfacts.cli.output import note
from skyfacts.errors import printable

if TYPE_CHECKING:
    from skyfacts.releases.drift import Drift


def register(commands: Commands) -> None:
    check = add_command(commands, "check", _check, "fail if anything frozen has drifted; changes nothing")
    check.add_argument("--set", help="verify, redraw and audit only this version or folder")
    audit = add_command(commands, "audit", _audit, "reproduce the slow evidence; needs two other engines")
    audit.add_argument("--record", action="store_true", help="rewrite the recorded evidence instead")


def _report(results: Iterable[tuple[str, list["Drift"]]]) -> int:
    from skyfacts.releases.drift import describe
    from skyfacts.sky.kernel import verify_kernel

    verify_kernel()
    status = 0
    for subject, found in results:
        if found:
            note(describe(found))
            status = 1
        else:
            print(f"{printable(subject)}: no drift", flush=True)
    return status


def _check(arguments: argparse.Namespace) -> int:
    from skyfacts.releases.checks import check_everything, check_set

    return _report(check_everything() if arguments.set is None else check_set(arguments.set))


def _audit(arguments: argparse.Namespace) -> int:
    from skyfacts.releases.slow_audit import record_evidence, reproduce_evidence

    if not arguments.record:
        return _report(reproduce_evidence())
    for path in record_evidence():
        print(f"Wrote {path}", flush=True)
    return 0
