"""Everything in `downloads/` that is outside a version's folder is held to a checksum too."""

import pytest

from skyfacts.releases import checks, checksums
from skyfacts.releases.checks import check_records
from tests.helpers import assert_refused, edit_json, run
from tests.runs.scripted import chat_server, completion

DIFFERS, UNLISTED, MISSING = "differs from its checksum", "is not in SHA256SUMS", "is missing"
RUN = "results/v0-smollm2-135m"


def faults(downloads):
    return {each.file.relative_to(downloads).as_posix(): each.problem for each in check_records().drift}


def replacing(old, new):
    return lambda path: path.write_bytes(path.read_bytes().replace(old, new, 1))


def in_json(change):
    return lambda path: edit_json(path, change)


EDITS = {
    "performance.json": in_json(lambda d: d["jobs"][0].update(seconds=0.001)),
    "conformance/second-opinions-v0.json": in_json(lambda d: d["engines"][0].update(version="9")),
    "conformance/second-opinions-v1.json": in_json(
        lambda d: d["engines"][0]["opinions"][0].update(difference=9.0)
    ),
    "conformance/dense-scan.json": in_json(lambda d: d.update(stepHours=1)),
    "conformance/lahiri-variants.json": in_json(lambda d: d["largestArcsec"].update(TRUE_CITRA=1)),
    "conformance/baseline.json": in_json(lambda d: d["versions"].update(numpy="9")),
    "conformance/references/longitudes.csv": replacing(b"280.0048301", b"280.0048302"),
    "conformance/references/ORIGIN.md": replacing(b"Horizons", b"Hearsay"),
    f"{RUN}/run.json": in_json(lambda d: d.update(model="a-famous-model")),
    f"{RUN}/replies.jsonl": replacing(b'"reply": "', b'"reply": "Leo'),
}


@pytest.mark.parametrize("name", EDITS)
def test_an_edit_to_any_kind_of_file_is_drift(downloads, name):
    assert faults(downloads) == {}
    EDITS[name](downloads / name)
    assert faults(downloads) == {name: DIFFERS}


@pytest.mark.parametrize("name", ["notes.txt", "conformance/references/more.csv", f"{RUN}/notes.txt"])
def test_an_added_file_is_drift(downloads, name):
    (downloads / name).write_text("")
    assert faults(downloads) == {name: UNLISTED}


@pytest.mark.parametrize("name", ["performance.json", f"{RUN}/replies.jsonl", "SHA256SUMS"])
def test_a_removed_file_is_drift(downloads, name):
    (downloads / name).unlink()
    assert faults(downloads) == {name: MISSING}


def test_check_fails_on_a_renamed_model_and_says_how_to_seal_it(downloads, monkeypatch):
    monkeypatch.setattr(checks, "recalculate", list)  # which test_drift.py runs whole
    EDITS[f"{RUN}/run.json"](downloads / RUN / "run.json")
    assert_refused(run("check"), f"run.json: {DIFFERS}", "skyfacts seal")


def tamper(downloads):
    """Changes that nobody has asked to have sealed, and the faults that they are."""
    EDITS["performance.json"](downloads / "performance.json")
    (downloads / "conformance/dense-scan.json").unlink()
    # Its name starts like that of the folders that the tests do seal.
    (downloads / "results/v0-smollm2-135m-notes.txt").write_text("")
    return {
        "performance.json": DIFFERS,
        "conformance/dense-scan.json": MISSING,
        "results/v0-smollm2-135m-notes.txt": UNLISTED,
    }


def resealed(downloads, action):
    """The files whose lines `action` adds, removes or rewrites."""
    before = set((downloads / "SHA256SUMS").read_text().splitlines())
    action()
    return {line.split()[1] for line in before ^ set((downloads / "SHA256SUMS").read_text().splitlines())}


def succeed(checkout, *arguments):
    done = checkout.run(*arguments)
    assert done.returncode == 0, done.stderr


@pytest.fixture
def root(checkout, monkeypatch):
    """The checkout's downloads, which this process takes for the real ones too."""
    monkeypatch.setattr("skyfacts.base.files.project_root", lambda: checkout.downloads.parent)
    return checkout.downloads


def test_seal_takes_in_an_edit_an_addition_and_a_removal_under_its_path_alone(checkout, root):
    others = tamper(root)
    EDITS[f"{RUN}/run.json"](root / RUN / "run.json")
    (root / RUN / "replies.jsonl").rename(root / RUN / "renamed.jsonl")
    changed = resealed(root, lambda: succeed(checkout, "seal", root / RUN))
    assert changed == {f"{RUN}/{name}" for name in ("run.json", "replies.jsonl", "renamed.jsonl")}
    assert faults(root) == others
    assert resealed(root, lambda: succeed(checkout, "seal", root / "performance.json")) == {
        "performance.json"
    }


def test_seal_refuses_a_path_elsewhere_and_cannot_bless_a_frozen_version(checkout, root, tmp_path):
    assert_refused(checkout.run("seal", tmp_path), "is not in")
    edit_json(root / "v0/key.json", lambda key: key.update(seed="another"))
    assert resealed(root, lambda: checkout.run("seal", root / "v0")) == set()
    assert_refused(checkout.run("check", "--set", "v0"), f"key.json: {DIFFERS}")


def test_a_run_into_the_downloads_seals_only_its_own_files(checkout, root, v0):
    others = tamper(root)
    with chat_server(v0, lambda *_: completion("Leo")) as server:
        command = (
            "run",
            "--model",
            "m",
            "--base-url",
            server.url,
            "--limit",
            2,
            "--out",
            root / "results/v0",
        )
        changed = resealed(root, lambda: succeed(checkout, *command))
    assert changed == {"results/v0/run.json", "results/v0/replies.jsonl"}
    assert faults(root) == others


def test_recording_evidence_seals_only_that_file(downloads):
    others, name = tamper(downloads), "conformance/lahiri-variants.json"
    assert resealed(downloads, lambda: checksums.record(downloads / name, b"{}\n")) == {name}
    assert ((downloads / name).read_bytes(), faults(downloads)) == (b"{}\n", others)
