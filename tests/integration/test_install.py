"""The package away from the checkout, with the newest dependencies that it allows."""

import html
import os
import re
import shutil
import subprocess
import sys
from http.server import SimpleHTTPRequestHandler
from pathlib import Path

import pytest

from tests.helpers import REPOSITORY, SITE_URL, serving

UV = REPOSITORY / ".tools/bin/uv"


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_package_checks_scores_and_builds_the_site(source, tmp_path):
    def call(*command):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    if source == "wheel":
        call(UV, "build", REPOSITORY, "--out-dir", tmp_path)  # by way of the sdist
    package = next(tmp_path.glob("*.whl"), f"git+{REPOSITORY.as_uri()}")
    call(UV, "venv", "--python", sys.executable, "env")
    call(UV, "pip", "install", "--python", "env", package)
    (tmp_path / "replies.jsonl").write_text('{"id": "si-001", "reply": "Leo"}\n')
    assert "of 300" in call("env/bin/skyfacts", "score", "replies.jsonl", "--set", "v0")
    assert "v1: no drift" in call("env/bin/skyfacts", "check")
    call("env/bin/skyfacts", "site", "--out", "site")
    assert (tmp_path / "site/downloads/skyfacts-v1.zip").is_file()
    assert "built without a wheel" in (tmp_path / "site/install/index.html").read_text(encoding="utf-8")


def test_the_install_page_works_as_typed_and_its_package_publishes_other_results(site, tmp_path):
    class Host(SimpleHTTPRequestHandler):
        def __init__(self, *arguments):
            super().__init__(*arguments, directory=site)

    def shell(script):
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        subprocess.run(["bash", "-ec", script], cwd=tmp_path, env=os.environ | {"PATH": path}, check=True)

    page = (site / "install/index.html").read_text(encoding="utf-8")
    typed = html.unescape(re.sub("<[^>]*>", "", re.search("<pre.*?</pre>", page, re.DOTALL)[0]))
    with serving(Host) as address:
        shell(typed.replace(SITE_URL, f"{address}/") + "skyfacts check --set v2")

    (wheel,) = site.glob("downloads/*.whl")
    shutil.copytree(next(REPOSITORY.glob("downloads/results/v1-*")), tmp_path / "results/mine")
    shell(f"skyfacts-env/bin/skyfacts site --out site --results results --wheel '{wheel}'")
    assert [path.name for path in tmp_path.glob("site/downloads/results/*")] == ["mine"]
    assert (tmp_path / "site/downloads" / wheel.name).read_bytes() == wheel.read_bytes()
