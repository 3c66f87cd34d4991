import html
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from skyfacts.pages.charts.ladder import share_by_rung
from skyfacts.pages.templates import Templates
from skyfacts.publication.result import Result
from skyfacts.releases.published_runs import published_runs
from tests.helpers import (
    REPOSITORY,
    RawSet,
    assert_one_message,
    assert_refused,
    edit_json,
    jsonl,
    read_json,
    run,
    snapshot,
    subset,
)
from tests.runs.scripted import chat_server, completion, failure


@pytest.fixture
def out(tmp_path):
    return tmp_path / "results/v0-m"


@pytest.fixture
def write(tmp_path):
    def write(rows):
        (tmp_path / "replies.jsonl").write_text(jsonl(rows))
        return tmp_path / "replies.jsonl"

    return write


def perfect(questions):
    return [{"id": name, "reply": entry["answer"]} for name, entry in questions.key.items()]


def batch_line(name, *said):
    return {"custom_id": name, "response": {"status_code": 200, "body": completion(*said)[1]}}


def published(folder):
    """The result's page and downloads, as the site would make them."""
    [result] = map(Result, published_runs(folder.parent))
    templates = Templates(REPOSITORY / "site_src/pages", {"share_by_rung": share_by_rung})
    return templates.render("_result.md.j2", "results/m.md", result=result).decode(), result.downloads


def ask(server, folder, *options):
    arguments = ("--model", "m", "--base-url", server.url, "--out", folder, "--retries", 0, *options)
    return run("run", *arguments, env={"OPENAI_API_KEY": ""})


def test_a_batch_becomes_a_self_reported_result(v0, write, out):
    rows = [batch_line(name, entry["answer"]) for name, entry in v0.key.items()]
    rows[:2] = batch_line("si-001", "Hmm", "length"), batch_line("si-002", "Leo", "content_filter")
    stated = ("--model", "m", "--system", "Be brief", "--temperature", 0.5, "--tools", "--note", "a batch")
    done = run("import", source := write(rows), "--set", "v0", *stated, "--out", out)
    assert "self-reported: 99.3% strict" in done.stdout
    before, after = (json.loads(run("score", path, "--json").stdout) for path in (source, out))
    assert after["rows"] == before["rows"]
    assert (after["outcomes"]["cutOff"], after["outcomes"]["refused"]) == (1, 1)
    assert after["run"]["promptTokens"] == 300 * 7
    assert "really called" not in run("score", out).stdout
    page, _ = published(out)
    for shown in (
        "imported, and self-reported",
        "gave:** scripted",
        "Be brief",
        "temperature 0.5",
        "Tools:** offered\n",
    ):
        assert shown in page
    scorer = [sys.executable, v0.folder / "scorer.py", out / "replies.jsonl"]
    assert json.loads(subprocess.check_output(scorer))["strict"]["correct"] == 298


def test_an_import_into_the_downloads_is_sealed(v0, write, checkout):
    arguments = ("import", write(perfect(v0)), "--model", "m", "--out")
    assert checkout.run(*arguments, checkout.downloads / "results/v0-m").returncode == 0
    assert "  results/v0-m/run.json\n" in (checkout.downloads / "SHA256SUMS").read_text()
    assert_one_message(checkout.run(*arguments, checkout.downloads / "v0/m"), "belongs in results/")


def test_a_ladder_result_shows_its_precision_and_errors(write, out):
    v2 = RawSet("v2")
    rows = [
        row | {"reply": f"{(float(row['reply']) + 0.05) % 360:.7f}"} if row["id"][:2] in ("lo", "as") else row
        for row in perfect(v2)
    ]
    rows = [row | {"reply": "?"} if v2.by_id[row["id"]]["rung"] == 0.01 else row for row in rows]
    assert run("import", write(rows), "--set", "v2", "--model", "m", "--out", out).returncode == 0
    page, _ = published(out)
    for shown in ("precision 0.1°", "<svg", ">0.0001°</td>", ">0.05°</td>", "Error: +0.05° (0.001° allowed,"):
        assert shown in html.unescape(page)


@pytest.mark.parametrize("last", [[], [{"id": "lu-060", "reply": None}]], ids=["missing", "null"])
def test_an_incomplete_file_is_refused(v0, write, out, last):
    done = run("import", write(perfect(v0)[:-1] + last), "--model", "m", "--out", out)
    assert_one_message(done, "incomplete", "1 of the 300", "lu-060")
    assert not out.exists()


def test_nothing_is_overwritten_or_misnamed(v0, write, out, tmp_path):
    arguments = ("import", write(perfect(v0)), "--out")
    assert_refused(run(*arguments, out), "--model", status=2)
    assert_one_message(run(*arguments, tmp_path / "My Model", "--model", "m"), "lower-case")
    part = subset(v0, tmp_path / "part", ["si-001"])
    assert_one_message(run(*arguments, out, "--model", "m", "--set", part), "published version")
    assert run(*arguments, out, "--model", "m").returncode == 0
    before = snapshot(out)
    assert_one_message(run(*arguments, out, "--model", "other"), "never overwritten")
    with chat_server(v0, lambda *_: completion("Leo")) as server:
        assert_one_message(ask(server, out), "imported result")
    assert before.items() <= snapshot(out).items()


def test_a_run_is_published_without_its_address(v0, out, tmp_path):
    def script(name, _):
        if name == "si-001":
            return failure(500, f"{server.url} cannot reach gpu-7.corp.example")
        return completion(f"Served from {server.url}.\nLeo", reasoning="Think.")

    folder = tmp_path / "runs/mine"
    with chat_server(v0, script) as server:
        ask(server, folder, "--note", f"on {server.url.removeprefix('http://')}")
    assert_one_message(run("import", folder, "--out", out), "failed for 1", "--allow-errors")
    assert "as a run" in run("import", folder, "--out", out, "--allow-errors").stdout
    assert read_json(out / "run.json")["errors"] == {"si-001": "HTTP 500"}
    assert b"127.0.0.1" in (folder / "run.json").read_bytes()
    for page, downloads in map(published, (folder, out)):
        everything = b"".join([page.encode(), *downloads.values(), *snapshot(out).values()])
        assert not any(secret in everything for secret in (b"127.0.0.1", b"corp.example"))
        assert "by `skyfacts run`" in page
        assert "Think." in page
        assert "HTTP 500" not in page
    renamed = run("import", folder, "--out", tmp_path / "renamed", "--allow-errors", "--model", "famous")
    assert "self-reported" in renamed.stdout


def test_a_file_is_published_with_its_reasoning_and_without_its_errors(v0, write, out):
    rows = perfect(v0)
    rows[0] |= {"reasoning_content": "Beside it"}
    rows[1] |= {"reply": "<think>Within it</think>Ophiuchus"}
    rows[2] |= {"reply": None, "error": "gpu-7 is down"}
    assert run("import", write(rows), "--model", "m", "--out", out, "--allow-errors").returncode == 0
    page, downloads = published(out)
    assert re.findall('class="aside-text">(.*?)</div>', html.unescape(page)) == [
        "Beside it",
        "<think>Within it</think>",
    ]
    assert '<div class="reply">Ophiuchus</div>' in page
    assert "<dt>errored</dt>" in page
    assert b"gpu-7" not in b"".join([page.encode(), *downloads.values(), *snapshot(out).values()])


def test_a_host_that_is_a_word_is_left_in_replies(v0, write, out):
    assert run("import", write(perfect(v0)), "--model", "m", "--out", out).returncode == 0
    edit_json(out / "run.json", lambda record: record.update(endpoint="http://leo:8000/v1", note="leo:8000"))
    page, downloads = published(out)
    assert "300 right" in page
    assert b"8000" not in downloads["results/v0-m/run.json"]


def test_epochs_become_samples(v0, write, out):
    rows = [
        {"id": name, "epoch": epoch, "output": {"completion": entry["answer"] if epoch == 1 else "?"}}
        for name, entry in v0.key.items()
        for epoch in (1, 2)
    ]
    assert_one_message(run("import", write(rows[:-1]), "--model", "m", "--out", out), "their 2 samples")
    assert "50.0%" in run("import", write(rows), "--model", "m", "--out", out).stdout
    page, downloads = published(out)
    assert downloads["results/v0-m/samples.jsonl"].count(b"\n") == 300
    assert (page.count('id="si-001"'), page.count('id="si-001-sample-2"')) == (1, 1)


def test_import_and_seal_act_on_the_clone_that_they_are_pointed_at(checkout):
    """This process stands for a wheel, whose own downloads are elsewhere."""
    before, out = snapshot(REPOSITORY / "downloads"), checkout.downloads / "results/v0-mine"
    assert run("import", REPOSITORY / "downloads/results/v0-smollm2-135m", "--out", out).returncode == 0
    assert "results/v0-mine/run.json" in (checkout.downloads / "SHA256SUMS").read_text()
    shutil.rmtree(out)
    assert run("seal", out).returncode == 0
    assert snapshot(REPOSITORY / "downloads") == before
    # Sealing leaves its lock, which git ignores, so a fresh clone has none before.
    assert snapshot(checkout.downloads) == before | {Path(".lock"): b""}
