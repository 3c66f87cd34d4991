"""Where a site is served and where its source is kept. Only the person who builds it knows."""

from typing import NamedTuple


class SiteAddresses(NamedTuple):
    """Either address is empty when it is not known. `site_url` ends in a slash, and `repository` does not."""

    site_url: str = ""
    repository: str = ""


NO_ADDRESSES = SiteAddresses()
