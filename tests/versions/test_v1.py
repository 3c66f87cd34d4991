from collections import Counter
from datetime import datetime, timedelta

import pytest

from skyfacts.base.times import julian_date
from skyfacts.base.zodiac import Body, Phase
from skyfacts.evidence.references import conformance_folder
from skyfacts.evidence.v1_margins import margins_of_v1
from skyfacts.facts.tools import call_tool
from skyfacts.formats.evidence import ConformanceReport
from skyfacts.questions.margins import Drop
from skyfacts.releases.set_drift import document_differences
from skyfacts.reports.baselines import baselines
from skyfacts.sky.civil import zone_named
from skyfacts.sky.event_types import Lunation
from skyfacts.versions import v1 as version_1
from tests.helpers import RawSet, utc
from tests.questions.staging import (
    KEPT,
    fate,
    lunation_local_date,
    rising_sign,
    sidereal_sign,
    sign_at_local_time,
    staged,
    station,
    station_local_date,
)
from tests.tools import require_module
from tests.versions.test_v0 import counts, family

CITIES = {city.zone.key: city for city in version_1.CITIES.all}


def test_each_family_has_100_different_questions_with_one_answer(v1):
    assert counts(item["family"] for item in v1.items) == [100] * 5
    assert len({item["prompt"] for item in v1.items}) == 500
    assert all(entry["accepted"] == [entry["answer"]] for entry in v1.key.values())
    for name in v1.families:
        openings = {item["prompt"][:6].rstrip("0123456789: ") for item in v1.items if item["family"] == name}
        assert len(openings) >= 4


def test_cities_span_the_world_within_the_years_that_tzdb_vouches_for(v1):
    placed = [entry["facts"] for entry in v1.key.values() if "place" in entry["facts"]]
    zones = {facts["place"]["zone"] for facts in placed}
    assert len(zones) >= 60
    assert {zone.split("/")[0] for zone in zones} == {
        "Africa",
        "America",
        "Asia",
        "Australia",
        "Europe",
        "Pacific",
    }
    assert {"+05:30", "+05:45", "+13:00", "-11:00"} <= {facts["offset"] for facts in placed}
    assert all("1970" <= facts.get("instant", facts.get("at")) < "2026-12-25" for facts in placed)
    assert CITIES["Europe/London"][2:] == (51.51, -0.13)


def test_prompts_ask_what_the_key_answers(v1):
    for item in v1.items:
        facts, prompt = v1.key[item["id"]]["facts"], item["prompt"]
        said = [facts.get("body"), facts.get("phase"), facts.get("type"), facts.get("place", {}).get("name")]
        if "period" in facts:
            day = datetime.fromisoformat(v1.key[item["id"]]["answer"])
            said.append(f"{day:%B %Y}" if facts.get("body", "Mercury") == "Mercury" else str(day.year))
        else:
            asked = datetime.fromisoformat(facts.get("local", facts["instant"]))
            said += [
                f"{asked:%H:%M}",
                f" {asked.day} {asked:%B %Y}",
                "tropical" if "place" in facts else "Lahiri",
            ]
        if item["family"] == "rising-sign":
            said.append(
                f"{abs(facts['place']['latitude']):.2f}°{'N' if facts['place']['latitude'] > 0 else 'S'}"
            )
        assert [words for words in said if words and words not in prompt] == []


def test_half_the_clocks_matter_and_half_the_sidereal_signs_are_tropical_too(v1):
    swe = require_module("swisseph")

    def tropical(facts, instant):
        return (
            swe.calc_ut(julian_date(instant), getattr(swe, facts["body"].upper()), swe.FLG_MOSEPH)[0][0] // 30
        )

    def misled(facts):
        local = datetime.fromisoformat(facts["local"]).replace(tzinfo=zone_named(facts["place"]["zone"]))
        misreadings = (utc(facts["local"]), datetime.fromisoformat(facts["instant"]) + local.dst())
        return any(tropical(facts, instant) != facts["lon"] // 30 for instant in misreadings)

    local, sidereal = ([entry["facts"] for entry in family(v1, prefix)] for prefix in ("sl", "ss"))
    assert sum(map(misled, local)) == 50
    assert Counter(facts["body"] for facts in local)["Moon"] == 70
    assert sum(tropical(f, datetime.fromisoformat(f["instant"])) == f["lon"] // 30 for f in sidereal) == 50


def test_answers_are_balanced(v1):
    for prefix in ("sl", "rs", "ss"):
        assert counts(entry["answer"] for entry in family(v1, prefix)) == [8] * 8 + [9] * 4
    assert counts(entry["facts"]["phase"] for entry in family(v1, "ll")) == [25] * 4
    assert counts(entry["facts"]["type"] for entry in family(v1, "st")) == [50, 50]
    assert set(counts(entry["facts"]["body"] for entry in family(v1, "st"))) == {12, 13}


def test_no_event_is_asked_twice_and_half_the_stations_need_their_city(v1):
    assert len({entry["facts"]["at"] for entry in family(v1, "ll") + family(v1, "st")}) == 200
    assert sum(entry["answer"] != entry["facts"]["at"][:10] for entry in family(v1, "st")) == 50


def test_rules_of_thumb_do_not_suffice(v1):
    almanac = baselines(v1.stored)["almanac"]
    assert almanac.score <= 0.55
    assert max(almanac.families.values()) <= 0.65


def test_each_margin_is_three_times_its_largest_doubt():
    rows = ConformanceReport.read(conformance_folder() / "baseline.json").rows
    assert min(margin.factor for margin in margins_of_v1(rows)) >= 3


def test_a_changed_offset_is_drift(v1):
    fresh = RawSet("v1")
    fresh.key["ll-001"]["facts"]["offset"] = "+09:15"
    (difference,) = document_differences(v1.key_document, fresh.key_document)
    assert difference.startswith("ll-001: facts.offset")


@pytest.mark.parametrize(
    ("instant", "expected"),
    [
        # The Moon entered Scorpio at 12:39:28, and needed four minutes to move 2′.
        ("2024-01-05T12:43", Drop.NEAR_BOUNDARY),
        ("2024-01-05T12:44", KEPT),
        # London had 01:30 twice that night.
        ("2024-10-27T00:30", Drop.REPEATED_CLOCK_TIME),
        ("2024-10-27T01:30", Drop.REPEATED_CLOCK_TIME),
        ("2024-10-27T02:00", KEPT),
    ],
)
def test_the_margins_of_a_local_time(setting, instant, expected):
    assert fate(sign_at_local_time.ask(setting, Body.MOON, utc(instant), CITIES["Europe/London"])) is expected


def test_the_margins_of_a_rising_and_a_sidereal_sign(setting):
    # Libra starts to rise everywhere at 06:00 sidereal time, which London reached at about 23:21 that night.
    rising = [
        fate(rising_sign.ask(setting, utc(f"1999-12-31T{t}"), CITIES["Europe/London"]))
        for t in ("23:26", "23:28")
    ]
    in_sidereal = setting._replace(sky=setting.sky.sidereal)
    # The Sun entered sidereal Capricorn at about 21:15, and needs 141 minutes to move 6′.
    sidereal = [
        fate(sidereal_sign.ask(in_sidereal, Body.SUN, utc(f"2024-01-14T{t}"))) for t in ("23:25", "23:45")
    ]
    assert rising == sidereal == [Drop.NEAR_BOUNDARY, KEPT]


@pytest.mark.parametrize("side", [-1, 1])
@pytest.mark.parametrize(("seconds", "expected"), [(-1, Drop.NEAR_MIDNIGHT), (1, KEPT)])
def test_an_event_near_local_midnight(side, seconds, expected):
    midnight, city = utc("2000-06-14T18:30"), CITIES["Asia/Kolkata"]
    lunation = Lunation(midnight + side * timedelta(minutes=10, seconds=seconds), Phase.FULL)
    turn = station(midnight + side * timedelta(hours=4, seconds=seconds))
    assert fate(lunation_local_date.ask(staged(lunation), (lunation, city))) is expected
    assert fate(station_local_date.ask(staged(turn), (turn, city))) is expected


def answer_with_one_tool_call(family_id, facts):
    """Using only what the prompt says."""
    place = facts.get("place", {})
    if "period" in facts:
        start, end = (
            datetime.fromisoformat(edge).astimezone(zone_named(place["zone"]))
            for edge in facts["period"].values()
        )
        span = {"from": str(start.date()), "to": str(end.date() - timedelta(1)), "zone": place["zone"]}
        events = call_tool("find_sky_events", span | {"body": facts.get("body", "Moon")})["events"]
        (event,) = (
            e for e in events if (e.get("phase"), e.get("type")) == (facts.get("phase"), facts.get("type"))
        )
        return event["local"][:10]
    if family_id == "sidereal-sign":
        request = {"instant": facts["instant"], "zodiac": "sidereal"}
    else:
        request = {"local": facts["local"]} | {
            name: place[name] for name in ("zone", "latitude", "longitude")
        }
    reply = call_tool("get_sky_positions", request | {"body": facts.get("body", "Sun")})
    return (reply["ascendant"] if family_id == "rising-sign" else reply["positions"][0])["sign"].title()


def test_one_tool_call_answers_every_question(v1):
    for item in v1.items:
        assert (
            answer_with_one_tool_call(item["family"], v1.key[item["id"]]["facts"])
            == v1.key[item["id"]]["answer"]
        )
