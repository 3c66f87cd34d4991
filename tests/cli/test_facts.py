import csv
import json

import pytest

from tests.helpers import assert_refused, run

CLAIM = {"kind": "retrograde", "body": "Mercury", "date": "2044-04-23"}
FLAGS = [part for name, value in CLAIM.items() for part in (f"--{name}", value)]


def test_a_claim_gets_one_sentence_or_the_whole_reply():
    assert run("fact", *FLAGS).stdout.startswith("False: Mercury is direct for the whole of 23 April 2044")
    assert json.loads(run("fact", *FLAGS, "--json").stdout)["result"]["basis"] == "any-zone-day"
    assert_refused(run("fact", *FLAGS, "--zone", "Mars/\x1b[31m"), "zone must be", "\\x1b")
    assert_refused(run("fact"), "--kind", status=2)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_bad_line_in_a_batch_loses_nothing_else(tmp_path, encoding):
    lines = [json.dumps(CLAIM), "{é", "", "[1]", "[" * 100_000, json.dumps(CLAIM | {"date": "2024-04-10"})]
    (tmp_path / "batch.jsonl").write_bytes("\r\n".join(lines).encode(encoding))
    done = run("fact", "--batch", tmp_path / "batch.jsonl")
    assert_refused(done, "3 of 5 requests")
    replies = [json.loads(line) for line in done.stdout.splitlines()]
    said = [reply["result"]["answer"] if "result" in reply else reply["error"][:6] for reply in replies]
    assert said == ["false", "line 2", "line 4", "line 5", "true"]


def test_events_as_jsonl_and_csv():
    span = ("events", "--from", "2024-09-01", "--to", "2024-09-03", "--body", "pluto", "--body", "uranus")
    station, ingress = map(json.loads, run(*span, "--format", "jsonl").stdout.splitlines())
    assert station | {"at": ""} == {
        "kind": "station",
        "body": "Uranus",
        "at": "",
        "type": "retrograde",
        "sign": "taurus",
        "lon": pytest.approx(57.25, abs=0.01),
    }
    assert ingress | {"at": ""} == {
        "kind": "ingress",
        "body": "Pluto",
        "at": "",
        "sign": "capricorn",
        "retrograde": True,
    }
    rows = list(csv.DictReader(run(*span, "--format", "csv").stdout.splitlines()))
    assert [(row["at"], row["retrograde"]) for row in rows] == [(station["at"], ""), (ingress["at"], "true")]


def test_aspects_in_words_and_a_count_that_falls_short():
    aspect = ("--kind", "aspect", "--body", "moon", "--other", "sun", "--angle", "square", "--sign", "")
    done = run(
        "events", *aspect, "--from", "2024-04-01", "--to", "2024-04-30", "--next", "3", "--zone", "asia/tokyo"
    )
    heading, waning, waxing = done.stdout.splitlines()
    assert heading.startswith("Asia/Tokyo")
    assert waning.endswith("square, 90° behind Sun")
    assert waxing.endswith("square, 90° ahead of Sun")
    assert "Found 2 of the 3" in done.stderr


def test_a_chart_says_how_its_clock_and_houses_were_taken():
    birth = (
        "--local",
        "1880-05-05T12:00",
        "--zone",
        "Europe/Oslo",
        "--latitude",
        "69.65",
        "--longitude",
        "19",
    )
    printed = run("positions", *birth).stdout
    assert printed.startswith("1880-05-05 10:44:00 UTC (local mean time, +01:16)")
    assert all(words in printed for words in ("Porphyry houses", "polar circles", "before 1970"))
