import os
import shutil
import signal

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest
from filelock import FileLock
from hypothesis import HealthCheck, settings

from skyfacts.base import files
from skyfacts.questions.plan import Plan
from skyfacts.versions.v0 import V0
from tests.helpers import REPOSITORY, SITE_URL, Checkout, RawSet, spawn

settings.register_profile(
    "repeatable",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
    max_examples=60,
)
settings.load_profile("repeatable")
# A shell starts a background job with Ctrl-C ignored, which the commands under test would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def v0():
    return RawSet("v0")


@pytest.fixture(scope="session")
def v1():
    return RawSet("v1")


@pytest.fixture(scope="session")
def v2():
    return RawSet("v2")


@pytest.fixture(scope="session")
def v3():
    return RawSet("v3")


@pytest.fixture(scope="session")
def setting():
    """The real sky of 1900 to 2049."""
    return Plan.of_version(V0).setting_for(V0.families[0])


@pytest.fixture
def downloads(tmp_path, monkeypatch):
    """A copy of the downloads that this process takes for the real ones, for tests to damage."""
    shutil.copytree(REPOSITORY / "downloads", tmp_path / "project/downloads")
    monkeypatch.setattr(files, "project_root", lambda: tmp_path / "project")
    return tmp_path / "project/downloads"


@pytest.fixture
def checkout(tmp_path):
    """A copy of the package and the downloads, for tests to damage and then run commands with."""
    return Checkout(tmp_path / "checkout")


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """Built once, whichever of pytest's workers needs it first."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    out = shared / "host/skyfacts"
    with FileLock(shared / "site.lock"):
        if not out.exists():
            done = spawn("site", "--out", out, "--site-url", SITE_URL)
            assert done.returncode == 0, done.stderr
    return out
