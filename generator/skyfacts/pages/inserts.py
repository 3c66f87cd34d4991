"""The parts of written pages that only a build can know, such as the site's address.

A page in `docs/` puts what a reader of the repository should see between `<!-- site: TEMPLATE -->` and
`<!-- /site -->`. On the site, that template takes its place. A page that exists only on the site is named as
`*words*<!-- page.md -->`, which becomes a link there and is no broken one in the repository.
"""

import re
from collections.abc import Iterator
from functools import partial

from skyfacts.base.files import project_root
from skyfacts.pages.templates import Templates
from skyfacts.publication.gather import Publication

_INSERT = re.compile(rb"<!-- site: (?P<template>\S+) -->\n.*?<!-- /site -->\n", re.DOTALL)
_SITE_LINK = re.compile(rb"\*(?P<words>[^*\n]+)\*<!-- (?P<page>\S+\.md\S*) -->")


def _render(templates: Templates, page: str, insert: re.Match[bytes]) -> bytes:
    return templates.render(insert["template"].decode(), page)


def pages_with_inserts(publication: Publication) -> Iterator[tuple[str, bytes]]:
    templates = Templates(project_root() / "site_src/pages", publication._asdict())
    for path in sorted((project_root() / "docs").glob("*.md")):
        text = _SITE_LINK.sub(rb"[\g<words>](\g<page>)", path.read_text(encoding="utf-8").encode())
        yield path.name, _INSERT.sub(partial(_render, templates, path.name), text)
