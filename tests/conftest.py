import os
import shutil

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest
from filelock import FileLock

from skyfacts import files
from skyfacts.questions.plan import Plan
from skyfacts.questions.rules import V0
from skyfacts.sets import load_set
from tests.helpers import REPOSITORY, SITE_URL, run


@pytest.fixture(scope="session")
def v0():
    return load_set("v0")


@pytest.fixture(scope="session")
def v1():
    return load_set("v1")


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


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """Built once, whichever of pytest's workers needs it first."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    out = shared / "host/skyfacts"
    with FileLock(shared / "site.lock"):
        if not out.exists():
            done = run("site", "--out", out, "--site-url", SITE_URL)
            assert done.returncode == 0, done.stderr
    return out
