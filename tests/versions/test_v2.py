"""Version 2's rules, held to Swiss Ephemeris called directly."""

import json
from collections import Counter
from datetime import datetime

import pytest

from skyfacts.base.errors import SkyfactsError
from skyfacts.engines.libraries import SwissEphemerisFromFiles
from skyfacts.evidence.second_opinions import recorded
from tests.helpers import RawSet, jsonl, read_json, run
from tests.tools import missing, require_module

RUNGS = [10, 1, 0.1, 0.01, 0.001, 0.0001]
TOLERANCES = [
    *(5, 10, 20, 30),
    *(60 * minutes for minutes in (1, 2, 5, 10, 20, 30, 60, 120, 180, 360, 720)),
    *(86400 * days for days in (1, 2, 5, 10)),
]


@pytest.fixture(scope="module")
def swiss():
    library = require_module("swisseph")
    try:
        SwissEphemerisFromFiles()  # points it at its data files
    except SkyfactsError as error:
        missing(str(error))
    return library


@pytest.fixture(scope="module")
def private(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ladder") / "set"
    done = run("draw", "--rules", "v2", "--count", 96, "--seed", "a seed for the ladder", "--out", folder)
    assert done.returncode == 0, done.stderr
    return RawSet(folder)


def apart(a, b):
    return (a - b + 180) % 360 - 180


def angle_and_speed(swiss, facts, at):
    """In degrees, and degrees a second."""
    day = swiss.utc_to_jd(*datetime.fromisoformat(at).timetuple()[:6])[0]
    first, second = (
        swiss.calc(day, getattr(swiss, facts[role].upper()))[0] if role in facts else [0] * 6
        for role in ("body", "other")
    )
    return first[0] - second[0], (first[3] - second[3]) / 86400


def swiss_error(swiss, entry):
    facts = entry["facts"]
    if "place" in facts:
        at, place = datetime.fromisoformat(facts["local"] + facts["offset"]), facts["place"]
        cusps, _ = swiss.houses(2440587.5 + at.timestamp() / 86400, place["latitude"], place["longitude"])
        return apart(cusps[0], float(entry["answer"]))
    if "instant" in facts:
        return apart(angle_and_speed(swiss, facts, facts["instant"])[0], float(entry["answer"]))
    angle, speed = angle_and_speed(swiss, facts, entry["answer"])
    return apart(angle, facts.get("angle", facts.get("lon"))) / speed


@pytest.mark.parametrize("which", ["v2", "private"])
def test_swiss_ephemeris_is_within_a_third_of_every_tolerance(swiss, request, which):
    questions = request.getfixturevalue(which)
    for item in questions.items:
        assert abs(swiss_error(swiss, questions.key[item["id"]])) <= item["tolerance"] / 3, item["id"]


def test_a_tolerance_is_the_time_to_move_by_the_rung_rounded_up(swiss, v2):
    for item in v2.items:
        facts = v2.key[item["id"]]["facts"]
        if item["answer"] == "degrees":
            assert item["tolerance"] == item["rung"]
            continue
        seconds = item["rung"] / abs(angle_and_speed(swiss, facts, facts["at"])[1])
        start, end = (datetime.fromisoformat(facts["period"][edge]) for edge in ("from", "to"))
        assert item["tolerance"] in {
            next((t for t in TOLERANCES if t >= seconds * k), None) for k in (0.999, 1.001)
        }
        assert seconds >= 2.5 and item["tolerance"] <= (end - start).total_seconds() / 20
        assert ((end - start).days <= 31) == ("Moon" in (facts["body"], facts.get("other")))


def test_the_finest_rung_is_asked_only_where_the_key_is_surest(v2):
    for facts in (v2.key[item["id"]]["facts"] for item in v2.items if item["rung"] == 0.0001):
        assert "1972" <= facts.get("instant", facts.get("at")) < "2026-12-25"
        assert not {facts.get("body"), facts.get("other")} & {"Uranus", "Neptune", "Pluto"}


def test_every_cell_is_full_and_an_id_does_not_tell_its_rung(v2):
    cells = Counter((item["family"], item["rung"]) for item in v2.items)
    assert cells == {(family, rung): 25 for family in v2.families for rung in RUNGS}
    assert len({item["prompt"] for item in v2.items}) == 600
    for family in v2.families:
        assert (
            len({item["rung"] for item in [each for each in v2.items if each["family"] == family][:25]}) == 6
        )


def test_answers_spread_over_the_circle_and_given_angles_are_in_no_almanac(v2):
    for prefix in ("lo", "as"):
        signs = Counter(float(e["answer"]) // 30 for name, e in v2.key.items() if name.startswith(prefix))
        assert len(signs) == 12 and max(signs.values()) <= 18
    for item in (each for each in v2.items if each["answer"] == "instant"):
        facts = v2.key[item["id"]]["facts"]
        value = facts.get("angle", facts.get("lon"))
        assert value % 15 and f"{value:.2f}°" in item["prompt"]


def test_a_prompt_says_all_that_decides_its_answer(v2):
    for item in v2.items:
        needed = ["UTC as UT1", "exact"] if item["family"] == "ascendant" else ["apparent", "geocentric"]
        for words in (*needed, "true ecliptic and equinox of date", "within", "best estimate"):
            assert words in item["prompt"], item["id"]


def test_the_recorded_opinions_of_swiss_ephemeris_cover_every_question(v2):
    assert [each.id for each in recorded(v2.stored).by_engine["Swiss Ephemeris"] if each.agrees] == list(
        v2.by_id
    )


def score(tmp_path, replies):
    (path := tmp_path / "replies.jsonl").write_text(jsonl({"id": k, "reply": v} for k, v in replies.items()))
    return json.loads(run("score", path, "--set", "v2", "--json").stdout), run(
        "score", path, "--set", "v2"
    ).stdout


def test_one_tool_call_answers_each_question(v2, tmp_path):
    def said(reply):
        if "events" in reply:
            return reply["events"][0]["at"]
        return f"{(reply.get('ascendant') or reply['positions'][0])['lon']}°"

    answers = read_json(v2.folder / "tool-answers.json")["answers"]
    report, _ = score(tmp_path, {each["id"]: f"Answer: {said(each['reply'])}" for each in answers})
    assert (report["final"]["correct"], report["precision"]) == (600, 0.0001)


def test_the_report_leads_with_the_precision_then_the_rungs_and_the_errors(v2, tmp_path):
    """Every longitude is 0.005° out, and the two finest rungs have no times."""
    replies = {
        item["id"]: f"\\boxed{{{float(answer) + 0.005:.7f}}}" if item["answer"] == "degrees" else answer
        for item in v2.items
        if (answer := v2.key[item["id"]]["answer"]) and (item["answer"] == "degrees" or item["rung"] > 0.001)
    }
    report, text = score(tmp_path, replies)
    assert [(each["rung"], each["final"]["correct"]) for each in report["rungs"]] == [
        *zip(RUNGS, (100, 100, 100, 100, 0, 0), strict=True)
    ]
    assert (report["families"]["longitude"]["medianError"], report["rows"][0]["error"]) == (0.005, 0.005)
    assert text.startswith("skyfacts v2: 66.7% final, precision 0.01°\n")
    assert text.index("\nrung ") < text.index("median error") < text.index("almanac")
