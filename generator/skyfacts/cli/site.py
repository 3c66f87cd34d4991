"""`skyfacts site`."""

import argparse
import re
from pathlib import Path

from skyfacts.cli.options import Commands, add_command
from skyfacts.cli.output import note


def register(commands: Commands) -> None:
    parser = add_command(commands, "site", _run, "verify the frozen files and build the site")
    parser.add_argument(
        "--out", type=Path, default=Path("site"), help="where to build (default: %(default)s)"
    )
    parser.add_argument(
        "--site-url", type=_address, default="", metavar="URL", help="where the site will be served"
    )


def _address(text: str) -> str:
    if text and not re.fullmatch(r"https?://[\w.:-]+(/[\w./~%-]*)?", text):
        raise argparse.ArgumentTypeError("must be an address such as https://example.org/skyfacts/")
    return text and f"{text.rstrip('/')}/"


def _run(arguments: argparse.Namespace) -> None:
    from skyfacts.pages.output import claim
    from skyfacts.releases.freeze import freeze_missing_versions

    claim(arguments.out)
    for version in freeze_missing_versions():
        note(f"Drew {version}, which did not exist.")

    from skyfacts.pages.build import build_site  # slow to import, so a refusal comes first

    build_site(arguments.out, arguments.site_url)
    note(f"Built the site in {arguments.out}")
