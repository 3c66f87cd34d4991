import dataclasses
import hashlib
import json
import shutil
import subprocess
import sys

import pytest

from skyfacts.base.errors import SkyfactsError
from skyfacts.kinds.exact import SIGN
from skyfacts.releases import drift, freeze, set_drift
from skyfacts.sky import engine
from skyfacts.versions import VERSIONS
from skyfacts.versions.v0 import V0
from tests.helpers import REPOSITORY, RawSet, assert_refused, edit_json, jsonl, snapshot, spawn

# Released bytes never change, so neither does a line here.
RELEASED = {
    "v0": "7e6612b5b70f74d937f02d259e7a1d5aae0653c24701cd7bf2fb9e655609d596",
    "v1": "5dc334c3d8970f72f0c1fa66f9625419e3f187520eb03df320de4e57d276010e",
    "v2": "f718699416eccd952d8cdca0b0feda8c75ed8fcbd249a53008ccc7cfee3ea6e6",
    "v3": "a25bb89b3f33d47bdbf7f012f175faed927e6a10c3cb70c8eed9df56391ea0a3",
}
SCORER_3 = "f719ce9cf8d4405d5178d9a15e15f286312413c4c2d6f7943f43fb5feaed7d65"


@pytest.mark.parametrize("version", VERSIONS)
def test_the_checksums_are_the_released_ones(version):
    sums = (REPOSITORY / "downloads" / version / "SHA256SUMS").read_bytes()
    assert hashlib.sha256(sums).hexdigest() == RELEASED[version]


def test_scorer_3_is_the_released_one():
    files = [(REPOSITORY / "downloads/scorers/3" / name).read_bytes() for name in ("scorer.py", "scorer.mjs")]
    assert hashlib.sha256(b"".join(files)).hexdigest() == SCORER_3


def test_the_bundle_of_version_2_has_the_newest_scorer_and_the_released_files(site, tmp_path):
    shutil.unpack_archive(site / "downloads/skyfacts-v2.zip", tmp_path)
    bundle, replies = tmp_path / "skyfacts-v2", tmp_path / "replies.jsonl"
    assert snapshot(bundle / "as-released") == snapshot(REPOSITORY / "downloads/v2")
    replies.write_text(
        jsonl([{"id": "lo-001", "reply": "JD 2427105\n169.391\nThis may differ by up to 0.5°."}])
    )
    printed = (
        subprocess.check_output([sys.executable, folder / "scorer.py", replies])
        for folder in (bundle, bundle / "as-released")
    )
    assert [json.loads(each)["rows"][0]["finalValue"] for each in printed] == ["169.391", "0.5"]


def test_the_bundle_of_version_3_has_the_newest_scorer_and_the_site_serves_both(site, tmp_path):
    shutil.unpack_archive(site / "downloads/skyfacts-v3.zip", tmp_path)
    bundle = tmp_path / "skyfacts-v3"
    assert snapshot(bundle / "as-released") == snapshot(REPOSITORY / "downloads/v3")
    assert snapshot(site / "downloads/scorers") == snapshot(REPOSITORY / "downloads/scorers")
    assert snapshot(site / "downloads/scorers/4").items() <= snapshot(bundle).items()


def test_a_zip_that_was_downloaded_with_scorer_3_still_passes_its_check(tmp_path):
    bundle = shutil.copytree(REPOSITORY / "downloads/v2", tmp_path / "skyfacts-v2")
    shutil.copytree(REPOSITORY / "downloads/v2", bundle / "as-released")
    shutil.copytree(REPOSITORY / "downloads/scorers/3", bundle, dirs_exist_ok=True)
    (bundle / "SHA256SUMS").unlink()
    files = sorted((path.as_posix(), data) for path, data in snapshot(bundle).items())
    listing = "".join(f"{hashlib.sha256(data).hexdigest()}  {name}\n" for name, data in files)
    (bundle / "SHA256SUMS").write_text(listing)
    done = spawn("check", "--set", bundle)
    assert (done.returncode, done.stderr) == (0, "")


def test_check_passes_and_changes_nothing():
    before = snapshot(REPOSITORY / "downloads")
    done = spawn("check")
    assert (done.returncode, done.stderr) == (0, "")
    assert snapshot(REPOSITORY / "downloads") == before


def report(version="v0"):
    return drift.describe(set_drift.check_version(version).drift)


def test_missing_extra_and_corrupt_files_are_named(downloads):
    (downloads / "v0/scorer.mjs").unlink()
    (downloads / "v0/notes.txt").write_text("")
    (downloads / "v0/key.json").write_text("{")
    found = report()
    for phrase in (
        "scorer.mjs: is missing",
        "notes.txt: is not in SHA256SUMS",
        "key.json: differs from its checksum",
        "restore",
    ):
        assert phrase in found


def test_editing_a_file_with_its_checksum_is_caught_and_the_question_named(downloads):
    key, sums = downloads / "v0/key.json", downloads / "v0/SHA256SUMS"
    old = hashlib.sha256(key.read_bytes()).hexdigest()
    edit_json(key, lambda document: document["items"][4].update(answer="Ophiuchus"))
    sums.write_text(sums.read_text().replace(old, hashlib.sha256(key.read_bytes()).hexdigest()))
    found = report()
    assert "not the pinned one" in found
    assert "si-005: answer is 'Ophiuchus'" in found


def test_a_deleted_version_fails_check_and_is_drawn_again_the_same(downloads):
    before = (downloads / "v0/items.json").read_bytes()
    shutil.rmtree(downloads / "v0")
    assert "SHA256SUMS: is missing" in report()
    assert list(freeze.freeze_missing_versions()) == ["v0"]
    assert (downloads / "v0/items.json").read_bytes() == before
    assert list(freeze.freeze_missing_versions()) == []


def test_a_redraw_forgives_last_digit_noise_and_no_more(v0):
    def changed(name, field, value):
        fresh = RawSet("v0")
        fresh.key[name]["facts"][field] = value
        return list(set_drift.document_differences(v0.key_document, fresh.key_document))

    longitude = v0.key["si-001"]["facts"]["lon"]
    assert changed("si-001", "lon", longitude + 2e-7) == []
    assert changed("si-001", "lon", longitude + 4e-7)[0].startswith("si-001: facts.lon")
    name, at = next(
        (n, e["facts"]["at"]) for n, e in v0.key.items() if e["facts"].get("at", "").endswith("0Z")
    )
    assert changed(name, "at", at[:-2] + "1Z") == []
    assert changed(name, "at", at[:-2] + "2Z")[0].startswith(f"{name}: facts.at")


def test_a_reworded_rule_is_drift(monkeypatch):
    reworded = dataclasses.replace(V0, instructions={**V0.instructions, SIGN: "Name it."})
    monkeypatch.setitem(VERSIONS, "v0", reworded)
    found = report()
    assert "items.json: si-001: prompt" in found
    assert "new version" in found


def test_another_engine_is_drift_and_may_not_redraw(downloads, monkeypatch):
    monkeypatch.setattr(engine, "VERSION", "2")
    assert "drawn with another engine" in report()
    monkeypatch.setattr(engine, "RETIRED_VERSIONS", {"1"})
    _, found, verdict = set_drift.check_version("v0")
    assert found == []
    assert "Not redrawn: engine 1 is retired" in verdict
    shutil.rmtree(downloads / "v0")
    with pytest.raises(SkyfactsError, match="a new engine needs a new version"):
        list(freeze.freeze_missing_versions())
    assert not (downloads / "v0").exists()


def test_an_edit_to_the_scorers_source_fails_check_and_site(checkout, tmp_path):
    module = checkout.package / "scorer/points.py"
    module.write_bytes(module.read_bytes().replace(b"MISS_COST = 5", b"MISS_COST = 4"))
    for command in (["check", "--set", "v3"], ["site", "--out", tmp_path / "site"]):
        assert_refused(checkout.run(*command), "differs from the frozen copy", "never edited", "make scorer")
    assert not (tmp_path / "site").exists()


@pytest.mark.parametrize("name", ["scorers/3/scorer.py", "scorers/4/scorer.mjs"])
def test_one_byte_more_in_a_scorer_that_is_served_is_drift(name, downloads):
    assert set_drift.served_scorer_drift() == []
    (downloads / name).write_bytes((downloads / name).read_bytes() + b"\n")
    assert f"{name}: differs from its checksum" in drift.describe(set_drift.served_scorer_drift())


def test_a_new_version_is_told_where_its_digest_goes(monkeypatch):
    monkeypatch.setitem(VERSIONS, "v0", dataclasses.replace(V0, digest=""))
    found = drift.describe(set_drift.frozen_file_drift("v0", REPOSITORY / "downloads/v0"))
    assert RELEASED["v0"] in found and "versions/v0.py" in found and "restore" not in found


def test_check_exits_with_an_error_on_drift(checkout, tmp_path):
    (checkout.downloads / "v0/items.json").unlink()
    assert_refused(checkout.run("check", "--set", "v0"), "items.json: is missing", "restore")
    assert_refused(checkout.run("site", "--out", tmp_path / "site"), "items.json: is missing")
