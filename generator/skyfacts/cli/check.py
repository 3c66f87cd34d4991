"""`skyfacts check`."""

import argparse

from skyfacts.cli.options import Commands, add_command
from skyfacts.cli.output import note


def register(commands: Commands) -> None:
    add_command(commands, "check", _run, "fail if anything frozen has drifted; changes nothing")


def _run(arguments: argparse.Namespace) -> int:
    from skyfacts.releases import drift
    from skyfacts.sky.kernel import verify_kernel

    verify_kernel()
    found = []
    for version in drift.all_versions():
        found += (faults := drift.version_drift(version))
        if not faults:
            print(f"{version}: no drift")
    if found:
        note(drift.describe(found))
    return 1 if found else 0
