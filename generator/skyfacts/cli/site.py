"""`skyfacts site`: freeze, verify, then render."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from skyfacts.cli.options import Command
from skyfacts.cli.output import note
from skyfacts.pages.output import claim

_ADDRESS = re.compile(r"https?://[\w.:-]+(/[\w./~%-]*)?")


def site(parser: ArgumentParser) -> Command:
    add = parser.add_argument
    add("--out", type=Path, default=Path("site"), help="where to build (default: %(default)s)")
    add("--site-url", type=_address, default="", metavar="URL", help="where the site will be served")
    add(
        "--repository",
        type=_repository,
        default="",
        metavar="URL",
        help="the source's web address, for links to it and to its issues",
    )
    add(
        "--results",
        type=Path,
        metavar="DIR",
        help="publish the runs in this folder, such as a clone's downloads/results, in place of the package's",
    )
    add(
        "--wheel",
        type=Path,
        metavar="FILE",
        help="the wheel to offer (default: in a clone, one built from it)",
    )
    return _run


def _address(text: str) -> str:
    if text and not _ADDRESS.fullmatch(text):
        raise ArgumentTypeError("must be an address such as https://example.org/skyfacts/")
    return f"{text.rstrip('/')}/" if text else ""


def _repository(text: str) -> str:
    if text and not _ADDRESS.fullmatch(text):
        raise ArgumentTypeError("must be a web address such as https://example.org/owner/skyfacts")
    return text.rstrip("/").removesuffix(".git")


def _run(arguments: Namespace) -> None:
    claim(arguments.out)
    # Slow to import, so a refusal comes first.
    from skyfacts.pages.build import build_site
    from skyfacts.pages.content import render_pages
    from skyfacts.pages.inserts import pages_with_inserts
    from skyfacts.pages.search import question_index
    from skyfacts.publication.citation import SiteAddresses
    from skyfacts.publication.gather import gather, verify_frozen_files
    from skyfacts.publication.wheel import built_wheel, given_wheel
    from skyfacts.releases.freeze import freeze_missing_versions
    from skyfacts.sky.kernel import verify_kernel

    verify_kernel()
    for version in freeze_missing_versions():
        note(f"Drew {version}, which did not exist.")
    verify_frozen_files()
    addresses = SiteAddresses(arguments.site_url, arguments.repository)
    wheel = given_wheel(arguments.wheel) if arguments.wheel else built_wheel()
    publication = gather(addresses, arguments.results, wheel)
    versions = publication.versions.values()
    pages = render_pages(publication) | dict(pages_with_inserts(publication)) | question_index(versions)
    newest = max(version.items.reference for version in versions)
    build_site(arguments.out, pages, publication.downloads, addresses, newest)
    note(f"Built the site in {arguments.out}")
    if not wheel:
        note("It offers no wheel, since an installed package cannot build one. Give one with --wheel.")
