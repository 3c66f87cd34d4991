import json
import re
import subprocess
import sys
from pathlib import Path

import mlcroissant
import pytest

from skyfacts.base.writing import write_files
from skyfacts.publication.version import version_downloads
from skyfacts.sets import published_set, published_versions
from tests.helpers import REPOSITORY, SITE_URL, RawSet


@pytest.mark.parametrize("name", published_versions())
def test_the_downloads_pages_example_loads_each_version(name, tmp_path, monkeypatch):
    write_files(tmp_path, version_downloads(published_set(name)))
    page = (REPOSITORY / "site_src/pages/downloads.md.j2").read_text(encoding="utf-8")
    example = re.search("```python\n(.*?)```", page, re.DOTALL)[1].replace("v0", name)
    printing = (
        "print(json.dumps([list(table['answer']), list(dataset['test']['answer']), dataset['test'][-1]]))"
    )
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_HOME", str(tmp_path / "hf"))
    output = subprocess.check_output(
        [sys.executable, "-c", f"import json\n{example}{printing}"], cwd=tmp_path
    )
    from_pandas, from_datasets, last = json.loads(output)
    entries = list(RawSet(name).key.values())
    assert from_pandas == from_datasets == [entry["answer"] for entry in entries]
    assert (last["accepted"], json.loads(last["facts"])) == (entries[-1]["accepted"], entries[-1]["facts"])


@pytest.mark.parametrize("name", published_versions())
def test_croissant_metadata_validates_and_leads_to_the_records(name, tmp_path):
    metadata = tmp_path / f"skyfacts-{name}.croissant.json"
    for site_url in (SITE_URL, ""):
        write_files(tmp_path, version_downloads(published_set(name), site_url))
        command = [Path(sys.executable).with_name("mlcroissant"), "validate", "--jsonld", metadata]
        done = subprocess.run(command, capture_output=True, text=True)
        assert (done.returncode, "warning" in done.stderr.lower()) == (0, False), done.stderr
    records = list(mlcroissant.Dataset(metadata).records("questions"))
    assert [record["questions/id"].decode() for record in records] == list(RawSet(name).by_id)
