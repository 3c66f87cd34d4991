"""Other people's engines, as real programs."""

import json
import re
import shlex
import sys
from collections import Counter

import pytest

from skyfacts.evidence import board
from skyfacts.evidence.report import outside_report
from skyfacts.formats.evidence import ConformanceReport
from tests.helpers import (
    PATIENCE,
    REPOSITORY,
    assert_one_message,
    assert_refused,
    growing_limits,
    has_ended,
    read_json,
    run,
    snapshot,
    spawn,
)
from tests.test_docs import blocks
from tests.tools import require, require_module

PAGE = REPOSITORY / "docs/test-an-engine.md"
PYTHON = shlex.quote(sys.executable)


@pytest.fixture
def documented(tmp_path):
    """Runs a line of the manual, in a folder that holds its two adapters."""
    require_module("ephem")
    (tmp_path / "my_engine.py").write_text(blocks(PAGE, "python")[0])
    (tmp_path / "my-engine.mjs").write_text(blocks(PAGE, "js")[0])
    (tmp_path / "node_modules").symlink_to(REPOSITORY / "node_modules")
    lines = (
        "".join(blocks(PAGE, "sh"))
        .replace('"python ', f'"{PYTHON} ')
        .replace("> baseline.json", "")
        .splitlines()
    )
    return lambda number, *more: run(*shlex.split(lines[number])[1:], *more, cwd=tmp_path)


def test_the_python_adapter_of_the_manual_conforms(documented, tmp_path):
    done = documented(0)
    assert (done.returncode, done.stdout.splitlines()[0]) == (
        0,
        "my-engine: 586 passed, 0 failed, 160 unsupported",
    )
    assert "It lacks: Chiron; sidereal longitudes; the ascendant; house cusps; time zones." in done.stdout
    page = (tmp_path / "conformance.html").read_text()
    assert page.count("<tr>") > 746
    for phrase in ("Black Moon Lilith", "Porphyry fallback", "CI runner is private"):
        assert phrase not in done.stdout
        assert phrase in page


def test_the_manuals_gate_passes_on_its_own_baseline(documented, tmp_path):
    (tmp_path / "baseline.json").write_text(documented(2).stdout)
    done = documented(3)
    assert (done.returncode, (tmp_path / "junit.xml").exists()) == (0, True)
    assert "0 rows newly broken, 0 known to fail, 0 mended" in done.stdout


def test_the_javascript_adapter_of_the_manual_has_pathfinders_own_errors(documented):
    """PathFinder is built on Astronomy Engine, so its published errors check our whole path to the library."""
    require("node")
    rows = json.loads(documented(1).stdout)["rows"]
    assert Counter(row["status"] for row in rows) == {"passed": 586, "unsupported": 160}
    for row in (row for row in rows if row["suite"] == "pathfinder" and row["passed"]):
        assert row["error"] == pytest.approx(
            row["pathfinder_error"], abs=0.01 if row["unit"] == "arcsec" else 0.2
        )


def test_an_engine_takes_version_2_and_what_it_lacks_is_missing(documented, tmp_path, downloads):
    done = documented(4)
    assert done.returncode == 0, done.stderr
    assert "On the 450 questions that it answered" in done.stdout
    report = json.loads(run("score", tmp_path / "engine-run", "--json").stdout)
    assert ("trial" in report, report["families"]["ascendant"]["statuses"]["missing"]) == (False, 150)
    assert report["scoreOfAnswered"] == pytest.approx(report["points"]["total"] / 450, abs=1e-4)
    assert [rung["points"]["score"] for rung in report["rungs"][:3]] == [0.75] * 3
    assert run("import", tmp_path / "engine-run", "--out", downloads / "results/engine").returncode == 0


@pytest.fixture
def engine(tmp_path):
    """Makes a program that starts a child, and runs `source` for each request `r` about a longitude."""

    def command(source):
        (tmp_path / "engine.py").write_text(
            "import json, os, subprocess, sys, time\n"
            f"print(os.getpid(), subprocess.Popen(['sleep', '600']).pid, file=open({str(tmp_path / 'pids')!r}, 'w'))\n"
            "def say(**fields): print(json.dumps({'id': r['id'], **fields}), flush=True)\n"
            "for r in map(json.loads, sys.stdin):\n"
            "    if r['kind'] != 'longitude': say(unsupported='no'); continue\n"
            f"    {source}\n"
        )
        return f"{PYTHON} -S {tmp_path / 'engine.py'}"

    yield command
    assert all(map(has_ended, (tmp_path / "pids").read_text().split()))


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("sys.exit('no ephemeris file')", "exited with status 1 without replying"),
        ("time.sleep(600)", "no reply in {seconds} s"),
        ("print('Loading…'); say(value=1)", "printed 'Loading…'"),
        ("say(value=1, id=99)", "out of order"),
        ("say(value=float('nan'))", "finite number"),
        ("say(value=None)", "finite number"),
        ("say(value='12.5')", "finite number"),
        ("while True: print('x' * 999, end='')", "not a JSON reply"),
    ],
)
def test_a_breach_of_the_protocol_gets_one_message_with_the_request(engine, source, message):
    request = '"kind": "longitude", "body": "Sun"'
    for seconds in growing_limits():
        done = run("conformance", "--engine", engine(source), "--timeout", seconds)
        hung_as_meant = "sleep" in source and request in done.stderr
        if hung_as_meant or "gave no reply" not in done.stderr:
            break
    assert done.stderr.count("no ephemeris file") == ("exit" in source)
    done.stderr = done.stderr.removeprefix("engine: no ephemeris file\n")
    assert_one_message(done, message.format(seconds=seconds), request)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("say(unsupported='no')", "supports none"),
        ("say(error='<b>Out of range</b>')", "): <b>Out of range</b>"),
        ("say(value=100)", ", where Horizons gives "),
    ],
)
def test_the_gate_fails_on_errors_failures_or_no_pass(engine, tmp_path, source, message):
    done = run("conformance", "--engine", engine(source), "--html", tmp_path / "page.html")
    assert (done.returncode, message in done.stdout) == (1, True)
    # Hundreds of failures leave the headline within reach.
    assert len(done.stdout.splitlines()) < 60
    assert "<b>" not in (tmp_path / "page.html").read_text()


def test_our_search_earns_a_useless_engine_nothing_and_sends_only_whole_seconds(engine, tmp_path):
    command = engine(f"print(json.dumps(r), file=open({str(tmp_path / 'asked')!r}, 'a')); say(value=100)")
    options = (
        "--set",
        "v2",
        "--family",
        "crossing-time",
        "--rung",
        1,
        "--model",
        "stuck",
        "--out",
        tmp_path / "run",
    )
    assert "0 right, 25 wrong" in run("run", "--engine", command, *options).stdout
    for request in map(json.loads, (tmp_path / "asked").read_text().splitlines()):
        assert list(request) == ["id", "kind", "body", "instant"]
        assert re.fullmatch(r"[0-9-]{10}T[0-9:]{8}Z", request["instant"])


@pytest.mark.parametrize("stop", ["os.kill(os.getppid(), 2)", "pass"], ids=["Ctrl-C", "a hang"])
def test_a_silent_engine_is_asked_nothing_more_once_the_run_has_to_stop(engine, tmp_path, stop):
    asked = tmp_path / "asked"
    asked.touch()
    command = engine(f"print(r, file=open({str(asked)!r}, 'a'), flush=True); {stop}")
    # Ctrl-C must stop the run by itself, so there the test gives up before the engine's limit would.
    for seconds in growing_limits() if stop == "pass" else [2 * PATIENCE]:
        options = ("--model", "e", "--out", tmp_path / "run", "--timeout", seconds)
        done = spawn("run", "--engine", command, *options, timeout=PATIENCE)
        if asked.read_text():
            break
    assert (done.returncode, len(asked.read_text().splitlines())) == (1 if stop == "pass" else 130, 1)
    assert len(done.stderr.splitlines()) == 1


def test_a_report_says_whose_an_engines_bars_are_and_when_nothing_was_asked(engine, tmp_path):
    options = ("--set", "v3", "--limit", 3, "--model", "e", "--out", tmp_path / "run")
    first, again = (run("run", "--engine", engine(f"say(value={value})"), *options) for value in (1, 2))
    assert "skyfacts set these from its errors" in first.stdout
    assert ["Nothing was asked" in each.stderr for each in (first, again)] == [False, True]


def test_an_engines_error_is_that_questions_alone(engine, tmp_path):
    command = engine("say(**{'error': 'no Moon'} if r['body'] == 'Moon' else {'value': 1})")
    options = ("--family", "sign-at-instant", "--model", "e", "--out", tmp_path / "run")
    assert_refused(run("run", "--engine", command, *options), "6 questions failed", "no Moon")
    assert len(read_json(tmp_path / "run/run.json")["errors"]) == 6


def test_a_recorded_library_is_reproduced_and_a_change_is_named():
    require_module("ephem")
    [library] = [each for each in board.LIBRARIES if each.name == "PyEphem"]
    [fresh], stored = board.ask_each([library], outside_report), ConformanceReport.read(library.record_path)
    assert list(board.changes(stored, fresh)) == []
    stored.rows[0].value += 1e-5
    assert [change.split()[0] for change in board.changes(stored, fresh)] == [stored.rows[0].case]


@pytest.mark.parametrize("limit", [2, 4], ids=["finished", "unfinished"])
@pytest.mark.parametrize("flag", ["--engine", "--command"])
def test_a_changed_command_is_not_given_the_old_ones_score(tmp_path, flag, limit):
    """The two programs have one name, and say the same about themselves."""
    source = f"#!{sys.executable}\n" + (
        (REPOSITORY / "tests/compatibility/toy_engine.py").read_text()
        if flag == "--engine"
        else "print('Leo')"
    )
    for name in ("old", "new"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "app").write_text(source)
        (tmp_path / name / "app").chmod(0o755)
    options = ("--family", "sign-at-instant", "--model", "app", "--out", tmp_path / "run")
    assert run("run", flag, tmp_path / "old/app", *options, "--limit", 2).returncode == 0
    before = snapshot(tmp_path / "run")
    changed = ("run", flag, tmp_path / "new/app", *options, "--limit", limit)
    assert_one_message(run(*changed), "the command has changed", "--allow-mixed")
    assert snapshot(tmp_path / "run") == before
    assert run(*changed, "--allow-mixed").returncode == 0
    assert len(read_json(tmp_path / "run/run.json")["commands"]) == limit // 2


@pytest.mark.parametrize(
    ("first_year", "refusal"), [(2000, "unsupported"), (2000, "error"), (2024, "unsupported")]
)
def test_an_engine_of_fewer_years_earns_the_estimates_that_it_can_give(v3, tmp_path, first_year, refusal):
    require_module("ephem")
    limit = f"    if request['instant'] < '{first_year}':\n        return {{'{refusal}': 'too early'}}\n    date = "
    (tmp_path / "engine.py").write_text(blocks(PAGE, "python")[0].replace("    date = ", limit))
    run(
        "run",
        "--engine",
        f"{PYTHON} {tmp_path / 'engine.py'}",
        "--set",
        "v3",
        "--model",
        "e",
        "--out",
        tmp_path / "run",
    )
    report = json.loads(run("score", tmp_path / "run", "--json").stdout)
    in_range = [name for name, entry in v3.key.items() if entry["facts"]["instant"] >= str(first_year)]
    assert [row["id"] for row in report["rows"] if row["bar"]] == in_range
    assert report["scoreOfAnswered"] > 0.6
