import shutil
from contextlib import ExitStack
from http.server import SimpleHTTPRequestHandler
from types import SimpleNamespace

import pytest
from playwright.sync_api import sync_playwright

from tests.helpers import serving
from tests.tools import missing

# No host name resolves, so a page cannot reach outside. Emulating a GPU would only cost time.
CHROMIUM_FLAGS = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-gpu"]
# The theme indexes the whole site at each load, which only the tests of searching need to wait for.
NOTHING_TO_SEARCH = (
    b'{"config": {"lang": ["en"], "separator": " ", "pipeline": [], "fields": {}}, "docs": []}'
)


# For one module at a time: while Playwright is open, its event loop would be in other tests' way.
@pytest.fixture(scope="module")
def chromium():
    program = (
        shutil.which("google-chrome") or shutil.which("chromium") or missing("Chromium is not installed")
    )
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS)


def _handler(folder, searchable):
    class Host(SimpleHTTPRequestHandler):
        def __init__(self, *arguments):
            super().__init__(*arguments, directory=folder)

        def do_GET(self):
            if searchable or not self.path.endswith("search_index.json"):
                super().do_GET()
            else:
                self.send_response(200)
                self.end_headers()
                self.wfile.write(NOTHING_TO_SEARCH)

        def guess_type(self, path):
            """As nginx does."""
            return "application/octet-stream" if str(path).endswith(".mjs") else super().guess_type(path)

    return Host


@pytest.fixture
def visit(chromium, site):
    """Opens a page of the site, served under a sub-path, and fails the test on any error or outside request."""
    faults, state = [], SimpleNamespace(requests=[])
    with ExitStack() as stack:

        def visit(path, folder=site, searchable=False, **options):
            host = stack.enter_context(serving(_handler(folder.parent, searchable)))
            page = stack.enter_context(chromium.new_context(**options)).new_page()
            page.on("console", lambda message: message.type == "error" and faults.append(message.text))
            page.on("pageerror", faults.append)
            page.on("request", state.requests.append)
            page.on("request", lambda request: host in request.url or faults.append(request.url))
            page.goto(f"{host}/{folder.name}/{path}")
            return page

        visit.requests = state.requests
        yield visit
    assert faults == []
