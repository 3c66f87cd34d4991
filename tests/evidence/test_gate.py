"""What `conformance --engine` tells a user and gates on: the summary, the baseline, JUnit and the engine's log."""

import html
import json
import shlex
import subprocess
import sys
from collections import Counter
from xml.etree import ElementTree

import pytest

from skyfacts.base.program_secrets import ProgramRedactor
from skyfacts.base.programs import ErrorRelay
from tests.evidence.test_charts import SOURCE
from tests.helpers import REPOSITORY, assert_one_message, assert_refused, run
from tests.tools import require_module

# The searches take most of a run's time, and an engine without longitudes has none.
NO_BODIES = "refuses = lambda r: r['kind'] == 'longitude'\n"
KOCH = "ABOUT['systems'] = ['Koch']\n"
INDIA = "KINDS['civil'] = lambda r: clock(r).replace('+05:30', '+05:00')\n"
NEVER_STARTS = shlex.join([sys.executable, "-c", "raise SystemExit('it was started')"])


def cusps_off_by(degrees):
    return f"KINDS['cusps'] = lambda r: [cusp + {degrees} for cusp in houses(r, r['system'])]\n"


@pytest.fixture
def conform(tmp_path):
    """Tests Swiss Ephemeris with a change, which may say what it `refuses`, and with which `refusal`."""
    require_module("swisseph")
    source = SOURCE.replace("    reply = polar(r)", "    reply = refusal if refuses(r) else polar(r)")

    def tested(change, *options, **more):
        start = f"refusal = {{'unsupported': 'no'}}\n{NO_BODIES}"
        (tmp_path / "app.py").write_text(source.replace("CHANGE", start + change), encoding="utf-8")
        command = shlex.join([sys.executable, "app.py"])
        return run("conformance", "--engine", command, *options, cwd=tmp_path, **more)

    return tested


@pytest.fixture
def against(conform, tmp_path):
    """Tests one engine against the report of another, and makes sure that JUnit agrees with the exit status."""

    def tested(before, now):
        (tmp_path / "before.json").write_text(conform(before, "--json").stdout, encoding="utf-16")
        done = conform(now, "--baseline", "before.json", "--junit", "junit.xml")
        tags = outcomes(tmp_path)
        assert done.returncode == bool(tags["failure"] + tags["error"])
        return done

    return tested


def outcomes(folder):
    return Counter(element.tag for element in ElementTree.parse(folder / "junit.xml").iter())


def test_a_chart_is_one_failure_and_its_request_reproduces_it(conform, tmp_path):
    done = conform(cusps_off_by(0.9) + INDIA, "--html", "page.html", "--junit", "junit.xml")
    lines = done.stdout.splitlines()
    assert (done.returncode, lines[0]) == (1, "app: 107 passed, 49 failed, 590 unsupported")
    requests = [line.strip() for line in lines if line.lstrip().startswith("{")]
    assert Counter(json.loads(line)["kind"] for line in requests) == {"cusps": 4, "civil": 1}
    assert done.stdout.count("off by 3240″, floor 180″. It is the worst of 12 cusps") == 4
    again = subprocess.run(
        [sys.executable, tmp_path / "app.py"], input=requests[-1], capture_output=True, text=True, check=True
    )
    assert json.loads(again.stdout)["value"].endswith("+05:00")
    top = html.unescape((tmp_path / "page.html").read_text(encoding="utf-8").partition("<table")[0])
    assert all(line in top for line in [lines[0], *requests])
    tags = outcomes(tmp_path)
    assert (tags["testcase"], tags["failure"], tags["skipped"]) == (746, 49, 590)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ("KINDS['civil'] = lambda r: clock(r)[:22] + ':00'", "Likely cause: it drops the minutes"),
        ("KINDS['civil'] = lambda r: clock(r).replace('+05:30', '+07:11')", "No known fault explains"),
    ],
)
def test_the_cause_or_the_lack_of_one_follows_the_counts(conform, change, words):
    assert conform(change).stdout.splitlines()[1].startswith(words)


def test_cusps_of_another_system_are_called_that(conform):
    done = conform(
        KOCH + "polar = lambda r: {'value': houses(r, 'Porphyry')}\n"
        "refuses = lambda r: r.get('system') == 'Koch'\n"
        "refusal = {'value': list(range(0, 360, 30)), 'system': 'Whole Sign'}"
    )
    assert done.stdout.count("given as Whole Sign, but Koch was asked for") == 4
    assert done.stdout.count("given as Placidus, which is undefined at this latitude") == 1


@pytest.mark.parametrize(
    ("refuses", "words"),
    [
        (
            "r['kind'] != 'about' and (r['kind'], r.get('body')) != ('longitude', 'Sun')",
            "It has only the Sun. It lacks: the other 10 bodies; "
            "sidereal longitudes; the ascendant; house cusps; time zones.",
        ),
        (
            "r['kind'] == 'longitude' and (r['body'] == 'Pluto' or not '2000' < r['instant'] < '2031')",
            "It lacks: Pluto; longitudes in 1999 and earlier; longitudes in 2031 and later.",
        ),
        (
            "r['kind'] == 'longitude' or r.get('latitude', 0) > 66 or r.get('zone') == 'Asia/Kolkata'",
            "It lacks: the longitude of every body; "
            "a fallback on Porphyry where Placidus is undefined; 1 of 24 clock times.",
        ),
    ],
)
def test_what_an_engine_lacks_is_named_and_is_no_failure(conform, refuses, words):
    done = conform(f"refuses = lambda r: {refuses}")
    assert (done.returncode, words in done.stdout.splitlines()) == (0, True), done.stdout


NO_ZONES = "refuses = lambda r: r['kind'] in ('longitude', 'civil')\n"
NOTHING = "refuses = lambda r: True\n"
INDIA_ERRS = "refuses = lambda r: 'Kolkata' in r.get('zone', '')\nrefusal = {'error': 'no'}\n"


@pytest.mark.parametrize(
    ("before", "now", "status", "words"),
    [
        (INDIA, INDIA, 0, "0 rows newly broken, 1 known to fail, 0 mended"),
        (INDIA, "", 0, "Mended: Chart civil times (1)"),
        (INDIA, cusps_off_by(0.9), 1, "48 rows newly broken, 0 known to fail, 1 mended"),
        ("", NO_ZONES, 1, "no. It passed in the baseline."),
        (KOCH, "", 1, "no longer asked, since the engine's systems do not list Koch"),
        (NO_ZONES, INDIA, 1, "It was unsupported in the baseline."),
        (cusps_off_by(0.9), KOCH + cusps_off_by(0.9), 1, "The baseline lacks it."),
        (cusps_off_by(0.2), cusps_off_by(0.3), 0, "48 known to fail"),
        (cusps_off_by(0.2), cusps_off_by(0.5), 1, "it was off by only 720"),
        (INDIA, INDIA_ERRS, 1, "In the baseline it failed, but with no error from the engine."),
        (NOTHING, NOTHING, 1, "supports none of the rows"),
    ],
    ids=range(11),
)
def test_against_a_baseline_only_what_is_newly_broken_fails(against, before, now, status, words):
    done = against(before, now)
    assert (done.returncode, words in done.stdout) == (status, True), done.stdout


def test_a_baseline_must_have_this_tolerance_unless_it_is_older_than_the_charts(conform, tmp_path):
    report = json.loads(conform("", "--json", "--tolerance", 2).stdout)
    (tmp_path / "before.json").write_text(json.dumps(report))
    assert_one_message(conform("", "--baseline", "before.json"), "made with --tolerance 2,")
    assert conform("", "--baseline", "before.json", "--tolerance", 2).returncode == 0
    del report["findings"]
    report["rows"] = [row for row in report["rows"] if row.pop("request") and row["suite"] != "charts"]
    (tmp_path / "before.json").write_text(json.dumps(report))
    assert conform("", "--baseline", "before.json").returncode == 0


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        (b"", "the shell has emptied it"),
        (b"app: 3 passed", "is not valid JSON"),
        (b'{"score": 1}', "A baseline is what"),
        (b'{"engine": "e", "versions": {}, "notes": [], "rows": []}', "has no rows"),
        ((REPOSITORY / "downloads/conformance/baseline.json").read_bytes(), "skyfacts' own engine"),
    ],
    ids=range(5),
)
def test_a_file_that_is_no_baseline_is_refused_before_the_engine_starts(tmp_path, contents, message):
    (tmp_path / "r.json").write_bytes(contents)
    assert_one_message(
        run("conformance", "--engine", NEVER_STARTS, "--baseline", tmp_path / "r.json"), message
    )


@pytest.mark.parametrize("flag", ["--tolerance", "--baseline"])
def test_an_option_for_a_program_needs_one(flag):
    assert_refused(run("conformance", flag, 60), "--engine names", status=2)


def test_junit_survives_any_words_replaces_only_its_own_and_shows_a_breach(conform, tmp_path):
    conform(r"refusal = {'error': ']]></error>&\x00\x1b\ud800\uffff'}", "--junit", "junit.xml")
    assert outcomes(tmp_path)["error"] == 590
    assert conform("print('Loading')", "--junit", "junit.xml").returncode == 1
    assert (outcomes(tmp_path)["testcase"], outcomes(tmp_path)["error"]) == (1, 1)
    (tmp_path / "theirs.xml").write_text('<testsuites name="pytest"/>')
    assert_one_message(conform("", "--junit", "theirs.xml"), "Choose another --junit")
    assert_refused(conform("", "--junit", "out", "--html", "./out"), "the same file", status=2)


def test_an_engines_log_is_passed_on_safely_and_a_flood_is_cut_short(conform):
    done = conform(
        "import os\n"
        r"print('\x1b[2J', os.environ['APP_TOKEN'], *range(50_000), sep='\n', file=sys.stderr)",
        env={"APP_TOKEN": "correct-horse-battery\nstaple-and-paperclip"},
    )
    lines = done.stderr.splitlines()
    assert lines[:4] == [r"engine: \x1b[2J", "engine: [secret]", "engine: [secret]", "engine: 0"]
    assert (done.returncode, len(lines)) == (0, 101)
    assert lines[-1].startswith("The engine logged 49,903 more lines")
    assert lines[-1].endswith("49998 49999")


def test_a_secret_that_comes_in_pieces_is_hidden_and_a_last_line_needs_no_end():
    shown = []
    relay = ErrorRelay(ProgramRedactor([], {"API_KEY": "a1b2c3d4e5f6"}), shown.append)
    for piece in (b"key a1b2c3", b"d4e5f6\r\n", *[b"x" * 50_000] * 20):
        relay.add(piece)
    relay.finish()
    assert shown == ["key [secret]", "x" * 499 + "…"]
