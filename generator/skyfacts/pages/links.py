"""Checking the links of a finished site. MkDocs checks only those written in Markdown."""

from collections.abc import Iterator
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit


class _Page(HTMLParser):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self.links: set[str] = set()
        self.anchors: set[str] = set()
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.links.update(value for name, value in attrs if value and name in ("href", "src"))
        self.anchors.update(value for name, value in attrs if value and name == "id")


def broken_links(site: Path) -> Iterator[str]:
    site = site.resolve()
    # The 404 page is served from any address, so its links start at the host's root.
    pages = {path: _Page(path) for path in sorted(site.rglob("*.html")) if path.name != "404.html"}
    for path, page in pages.items():
        for link in sorted(page.links):
            if not _leads_somewhere(link, path, site, pages):
                yield f"{path.relative_to(site)} links to {link}, which does not exist"


def _leads_somewhere(link: str, origin: Path, site: Path, pages: dict[Path, _Page]) -> bool:
    parts = urlsplit(link)
    if parts.scheme or parts.netloc:
        return True
    target = (origin.parent / unquote(parts.path)).resolve() if parts.path else origin
    if target.is_dir():
        target /= "index.html"
    if not (target.is_relative_to(site) and target.is_file()):
        return False
    return not parts.fragment or target not in pages or unquote(parts.fragment) in pages[target].anchors
