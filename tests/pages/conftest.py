import shutil
from contextlib import ExitStack
from http.server import SimpleHTTPRequestHandler
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.helpers import PATIENCE, serving
from tests.pages.screens import PHONE
from tests.tools import missing

# The headless shell is Chromium without its windows, and opens a page in a third of the time.
BROWSERS = ("chromium-headless-shell", "google-chrome", "chromium")
# No host name resolves, so a page cannot reach outside. Emulating a GPU would only cost time.
CHROMIUM_FLAGS = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-gpu"]
# The theme indexes the whole site at each load, which only the tests of searching need to wait for.
NOTHING_TO_SEARCH = (
    b'{"config": {"lang": ["en"], "separator": " ", "pipeline": [], "fields": {}}, "docs": []}'
)
# Playwright's own limits, 5 s for an expectation and 30 s for an action, run out on a busy machine.
PATIENCE_MS = 1000 * PATIENCE
expect.set_options(timeout=PATIENCE_MS)


# For one module at a time: while Playwright is open, its event loop would be in other tests' way.
@pytest.fixture(scope="module")
def chromium():
    installed = [path for name in BROWSERS if (path := shutil.which(name))]
    program = installed[0] if installed else missing("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS, timeout=PATIENCE_MS)


@pytest.fixture
def new_page(chromium):
    """Opens a blank page in a context of its own, which closes with the test."""
    with ExitStack() as stack:

        def new_page(**options):
            # A narrow window is not a phone, which lays a page out and scrolls it in ways of its own.
            if options.get("viewport") == PHONE:
                options |= {"is_mobile": True, "has_touch": True}
            context = stack.enter_context(chromium.new_context(**options))
            context.set_default_timeout(PATIENCE_MS)
            return context.new_page()

        yield new_page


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
def visit(new_page, site):
    """Opens a page of the site, served under a sub-path, and fails the test on any error or outside request."""
    faults, state = [], SimpleNamespace(requests=[])
    with ExitStack() as stack:

        def visit(path, folder=site, searchable=False, **options):
            host = stack.enter_context(serving(_handler(folder.parent, searchable)))
            page = new_page(**options)
            # It closes before its server does, so that no request of its own can fail.
            stack.callback(page.close)
            page.on("console", lambda message: message.type == "error" and faults.append(message.text))
            page.on("pageerror", faults.append)
            page.on("request", state.requests.append)
            page.on("request", lambda request: host in request.url or faults.append(request.url))
            page.goto(f"{host}/{folder.name}/{path}")
            return page

        visit.requests = state.requests
        yield visit
    assert faults == []
