"""`skyfacts site`: freeze, verify, then render."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from skyfacts.cli.options import Command
from skyfacts.cli.output import note
from skyfacts.pages.build import build_site
from skyfacts.pages.output import claim


def site(parser: ArgumentParser) -> Command:
    add = parser.add_argument
    add("--out", type=Path, default=Path("site"), help="where to build (default: %(default)s)")
    add("--site-url", type=_address, default="", metavar="URL", help="where the site will be served")
    return _run


def _address(text: str) -> str:
    if text and not re.fullmatch(r"https?://[\w.:-]+(/[\w./~%-]*)?", text):
        raise ArgumentTypeError("must be an address such as https://example.org/skyfacts/")
    return text and f"{text.rstrip('/')}/"


def _run(arguments: Namespace) -> None:
    claim(arguments.out)
    # Slow to import, so a refusal comes first.
    from skyfacts.pages.content import render_pages
    from skyfacts.releases.freeze import freeze_missing_versions
    from skyfacts.releases.publication import gather, verify_frozen_files
    from skyfacts.sky.kernel import verify_kernel

    verify_kernel()
    for version in freeze_missing_versions():
        note(f"Drew {version}, which did not exist.")
    verify_frozen_files()
    publication = gather(arguments.site_url)
    newest = max(version.items.reference for version in publication.versions.values())
    build_site(arguments.out, render_pages(publication), publication.downloads, arguments.site_url, newest)
    note(f"Built the site in {arguments.out}")
