"""Where skyfacts is published, and how to cite it. An address appears only where the build was given it."""

import json
from typing import NamedTuple

from skyfacts.base.files import project_root, read_bytes
from skyfacts.formats.sets import ItemsFile

AUTHOR = "The skyfacts contributors"
TITLE = "skyfacts: a benchmark of questions about the sky that a calculation settles"


class SiteAddresses(NamedTuple):
    """Where a site is served and where its source is kept. Either is empty unless the build was given it.

    `site_url` ends in a slash, and `repository` does not.
    """

    site_url: str = ""
    repository: str = ""


NO_ADDRESSES = SiteAddresses()


def version_number(document: ItemsFile) -> str:
    """Return a version's number for citing. A released one never changes, so the last two parts stay zero."""
    return f"{document.version[1:]}.0.0"


def bibtex(document: ItemsFile, site_url: str) -> str:
    fields = {
        "author": f"{{{AUTHOR}}}",  # the inner braces keep it from being read as a first name and a surname
        "title": TITLE,
        "year": str(document.reference.year),
        "version": version_number(document),
        # BibTeX's classic styles drop `version`.
        "note": f"Version {document.version[1:]}, {document.count} questions",
        "url": site_url,
    }
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
    return f"@misc{{skyfacts-{document.version},\n{lines}}}\n"


def citation_file(addresses: SiteAddresses) -> bytes:
    fields = {"url": addresses.site_url, "repository-code": addresses.repository}
    lines = "".join(f"{name}: {json.dumps(address)}\n" for name, address in fields.items() if address)
    return read_bytes(project_root() / "CITATION.cff") + lines.encode()
