"""`skyfacts site`."""

import argparse
from pathlib import Path

from skyfacts.cli.options import Commands, add_command
from skyfacts.cli.output import note


def register(commands: Commands) -> None:
    parser = add_command(commands, "site", _run, "verify the frozen files and build the site")
    parser.add_argument(
        "--out", type=Path, default=Path("site"), help="where to build (default: %(default)s)"
    )


def _run(arguments: argparse.Namespace) -> None:
    from skyfacts.pages.build import build_site
    from skyfacts.pages.output import claim
    from skyfacts.releases.freeze import freeze_missing_versions

    claim(arguments.out)
    for version in freeze_missing_versions():
        note(f"Drew {version}, which did not exist.")
    build_site(arguments.out)
    note(f"Built the site in {arguments.out}")
