"""The claims that a horoscope makes, and answers in one call. Swiss Ephemeris and published almanacs give the truth."""

import json
import random
import re
from datetime import UTC, date, datetime, timedelta
from itertools import combinations, pairwise

import pytest

from skyfacts import SkyfactsError, check_sky_fact, find_sky_events, get_sky_positions
from skyfacts.facts.tools import TOOLS, call_tool
from tests.helpers import jsonl, run
from tests.tools import require_module

BODIES = ["Sun", "Moon", "Mercury", "Venus", "Mars", "Jupiter", "Saturn", "Uranus", "Neptune", "Pluto"]
SIGNS = [
    "aries",
    "taurus",
    "gemini",
    "cancer",
    "leo",
    "virgo",
    "libra",
    "scorpio",
    "sagittarius",
    "capricorn",
    "aquarius",
    "pisces",
]
ANGLES = {"conjunction": 0, "sextile": 60, "square": 90, "trine": 120, "opposition": 180}
AUSTIN = {"local": "1992-03-14T16:00", "zone": "America/Chicago", "latitude": 30.27, "longitude": -97.74}


@pytest.fixture(scope="module")
def swiss():
    """Swiss Ephemeris' longitude and speed of a body at an instant."""
    swe = require_module("swisseph")

    def place(body, at):
        tt, _ = swe.utc_to_jd(*at.timetuple()[:6])
        found, _ = swe.calc(tt, getattr(swe, body.upper()), swe.FLG_SPEED)
        return found[0], found[3]

    return place


def apart(one, other):
    return abs((one - other + 180) % 360 - 180)


def result(kind, **claim):
    return check_sky_fact(kind, **claim)["result"]


@pytest.mark.parametrize(
    ("kind", "claim", "answer"),
    [
        # The full moon of 25 January 2024 was in Leo, at 17:54 UTC.
        ("phase", {"phase": "full", "sign": "leo", "date": "2024-01-25"}, "true"),
        ("phase", {"phase": "full", "sign": "cancer", "date": "2024-01-25"}, "false"),
        ("phase", {"phase": "full", "sign": "cancer", "date": "2024-01-25", "zodiac": "sidereal"}, "true"),
        ("phase", {"phase": "waxing", "date": "2024-01-24"}, "true"),
        ("phase", {"phase": "waxing", "date": "2024-01-25"}, "depends"),
        ("phase", {"phase": "waning", "instant": "2024-01-25T17:50Z"}, "false"),
        ("phase", {"phase": "waning", "sign": "leo", "date": "2024-01-26"}, "true"),
        # Mercury turned retrograde at 27° Aries on 1 April 2024, and direct on the 25th.
        ("station", {"body": "Mercury", "date": "2024-04-01"}, "true"),
        ("station", {"body": "Mercury", "date": "2024-04-01", "type": "retrograde", "sign": "aries"}, "true"),
        ("station", {"body": "Mercury", "date": "2024-04-01", "type": "direct"}, "false"),
        ("station", {"body": "Mercury", "date": "2024-04-01", "zone": "Asia/Tokyo"}, "false"),
        ("station", {"body": "Mercury", "date": "2024-04-02", "zone": None}, "depends"),
        ("station", {"body": "Sun", "date": "2024-04-01"}, "false"),
        ("retrograde", {"body": "Mercury", "sign": "aries", "date": "2024-04-10"}, "true"),
        ("retrograde", {"body": "Mercury", "sign": "taurus", "date": "2024-04-10"}, "false"),
        ("retrograde", {"body": "Mercury", "sign": "aries", "date": "2024-04-25"}, "depends"),
        # The Sun was totally eclipsed at 19° Aries on 8 April 2024, at 18:17 UTC.
        ("eclipse", {"date": "2024-04-08"}, "true"),
        ("eclipse", {"date": "2024-04-08", "body": "solar", "type": "total", "sign": "aries"}, "true"),
        ("eclipse", {"date": "2024-04-08", "body": "Moon"}, "false"),
        ("eclipse", {"date": "2024-04-08", "type": "annular"}, "false"),
        ("eclipse", {"date": "2024-04-09", "zone": "Asia/Tokyo"}, "true"),
        ("sign", {"body": "Sun", "sign": "aries", "degree": 19, "instant": "2024-04-08T18:17Z"}, "true"),
        ("sign", {"body": "Sun", "sign": "aries", "degree": 0, "instant": "2024-04-08T18:17Z"}, "false"),
        ("sign", {"body": "Sun", "sign": "aries", "degree": 0, "instant": "2024-03-20T12:00Z"}, "true"),
        # Jupiter met Uranus at 02:27 UTC on 21 April 2024, and Saturn was square Uranus on 17 February 2021.
        ("aspect", {"body": "Jupiter", "other": "Uranus", "angle": "conjunct", "date": "2024-04-21"}, "true"),
        ("aspect", {"body": "Jupiter", "other": "Uranus", "angle": 0, "date": "2024-04-22"}, "false"),
        (
            "aspect",
            {"body": "Jupiter", "other": "Uranus", "angle": 0, "date": "2024-04-22", "orb": 1},
            "true",
        ),
        ("aspect", {"body": "Saturn", "other": "Uranus", "angle": 90, "date": "2021-02-17"}, "true"),
        ("aspect", {"body": "Uranus", "other": "Saturn", "angle": 90, "date": "2021-02-17"}, "true"),
        # The Sun reached 0° Cancer, which is square 0° Aries, on 20 June 2024.
        ("aspect", {"body": "Sun", "lon": 0, "angle": "square", "date": "2024-06-20"}, "true"),
        # The mean node entered Aries on 12 July 2023, and the true one on the 17th.
        ("sign", {"body": "Rahu", "sign": "aries", "date": "2023-07-20"}, "true"),
        ("sign", {"body": "north node", "sign": "aries", "date": "2023-07-14"}, "depends"),
        ("sign", {"body": "Ketu", "sign": "libra", "date": "2023-07-05"}, "false"),
        ("ingress", {"body": "True Node", "sign": "aries", "date": "2023-07-17"}, "true"),
        ("ingress", {"body": "Chiron", "sign": "aries", "date": "2018-04-17"}, "true"),
    ],
)
def test_claims_have_the_almanacs_answers(kind, claim, answer):
    assert result(kind, **{"zone": "UTC"} | claim)["answer"] == answer


def test_a_false_claim_says_what_is_true():
    eclipse = result("eclipse", date="2024-04-08", type="annular", zone="UTC")
    assert [(each["type"], each["sign"]) for each in eclipse["facts"]["others"]] == [("total", "aries")]
    assert eclipse["facts"]["nearest"]["at"].startswith("2023-10-14")
    assert "where it can be seen" in eclipse["note"]
    assert result("phase", phase="full", sign="virgo", date="2024-01-25")["facts"]["nearest"]["sign"] == "leo"
    never = result("aspect", body="Mercury", other="Sun", angle="square", date="2024-08-19")["facts"]
    assert (never["nearest"], apart(never["separation"], 0) < 2) == (None, True)


def test_a_claim_about_a_node_has_both_and_calls_them_conventions():
    found = result("sign", body="rahu", sign="aries", date="2023-07-14")
    assert found["fact"]["body"] == "North Node"
    answers = [(each["fact"]["body"], each["answer"]) for each in found["facts"]["nodes"]]
    assert answers == [("Mean Node", "true"), ("True Node", "false")]
    assert found["note"].count("is a convention") == 2


def test_a_state_on_a_date_is_what_a_scan_of_that_date_finds(swiss):
    stream = random.Random(15)
    answers = []
    for _ in range(30):
        day = date(1980, 1, 1) + timedelta(days=stream.randrange(16_000))
        times = [datetime(*day.timetuple()[:3], tzinfo=UTC) + timedelta(minutes=10 * n) for n in range(145)]
        body, other = stream.sample(BODIES[:5], 2)
        longitudes = [swiss(body, at)[0] for at in times]
        gaps = [apart(each, swiss(other, at)[0]) for each, at in zip(longitudes, times, strict=True)]
        angle = round(gaps[72]) + stream.choice([0, 0, 1, 3])
        degree = int(longitudes[72])
        for claim, holds in [
            (
                {"kind": "aspect", "other": other, "angle": angle, "orb": 1},
                [abs(gap - angle) <= 1 for gap in gaps],
            ),
            (
                {"kind": "sign", "sign": SIGNS[degree // 30], "degree": degree % 30},
                [int(each) == degree for each in longitudes],
            ),
        ]:
            answers.append("true" if all(holds) else "depends" if any(holds) else "false")
            assert result(**claim, body=body, date=day, zone="UTC")["answer"] == answers[-1], (
                claim,
                body,
                day,
            )
    assert set(answers) == {"true", "depends", "false"}


@pytest.mark.parametrize(("houses", "letter"), [("Placidus", b"P"), ("Whole Sign", b"W"), ("Koch", b"K")])
def test_each_body_is_in_the_house_that_swiss_ephemeris_has_it_in(swiss, houses, letter):
    swe = require_module("swisseph")
    cusps, _ = swe.houses(swe.julday(1992, 3, 14, 22), 30.27, -97.74, letter)
    for row in get_sky_positions(**AUSTIN, houses=houses)["positions"]:
        longitude, _ = swiss(row["body"], datetime(1992, 3, 14, 22))
        house = min(range(12), key=lambda place: (longitude - cusps[place]) % 360) + 1
        assert row["house"] == house
        claims = (
            result("house", body=row["body"], house=n, houses=houses, **AUSTIN)
            for n in (house, house % 12 + 1)
        )
        assert [(each["answer"], each["facts"]["house"]) for each in claims] == [
            ("true", house),
            ("false", house),
        ]


def test_positions_have_the_aspects_within_eight_degrees_and_the_moons_phase(swiss):
    at = datetime(1992, 3, 14, 22, tzinfo=UTC)
    expected = {}
    for pair in combinations(BODIES, 2):
        now, soon = (
            apart(*(swiss(body, when)[0] for body in pair)) for when in (at, at + timedelta(minutes=5))
        )
        for name, angle in ANGLES.items():
            if abs(now - angle) <= 8:
                expected[pair] = (
                    name,
                    pytest.approx(abs(now - angle), abs=1e-3),
                    abs(soon - angle) < abs(now - angle),
                )
    sky = get_sky_positions(at)
    assert {
        (a["body"], a["other"]): (a["aspect"], a["orb"], a["applying"]) for a in sky["aspects"]
    } == expected
    swe = require_module("swisseph")
    lit = swe.pheno_ut(swe.julday(1992, 3, 14, 22), swe.MOON)[1]
    assert (sky["moonPhase"]["name"], sky["moonPhase"]["illuminated"]) == (
        "waxing gibbous",
        pytest.approx(lit, abs=0.004),
    )


def test_one_search_finds_each_aspect_of_a_week_once(swiss):
    times = [datetime(2024, 4, 15, tzinfo=UTC) + timedelta(hours=n) for n in range(7 * 24 + 1)]
    places = {body: [swiss(body, at)[0] for at in times] for body in BODIES}
    expected = []
    for body, other in combinations(BODIES, 2):
        for angle in (0, 60, 90, 120, 180, 240, 270, 300):
            past = [
                (one - two - angle + 180) % 360 - 180
                for one, two in zip(places[body], places[other], strict=True)
            ]
            expected += [(body, other, angle) for a, b in pairwise(past) if a * b < 0 and abs(a - b) < 10]
    found = find_sky_events("2024-04-15", "2024-04-21", kind="aspect")
    assert sorted((each["body"], each["other"], each["angle"]) for each in found) == sorted(expected)
    assert ("Jupiter", "Uranus", 0) in expected
    assert all(ANGLES[each["aspect"]] == apart(each["angle"], 0) for each in found)


def test_a_birth_date_with_no_time_gets_no_houses_and_names_the_signs_in_doubt():
    """The Sun entered Pisces at 22:14 UTC on 18 February 1990, which was 06:14 on the 19th in Manila."""
    sky = get_sky_positions(date="1990-02-19", place="Manila", body="Sun,Saturn")
    assert (sky["local"], "houses" in sky, "ascendant" in sky) == ("1990-02-19T12:00:00+08:00", False, False)
    sun, saturn = sky["positions"]
    assert [(each["at"][:16], each["from"]) for each in sun["signChanges"]] == [
        ("1990-02-18T22:14", "aquarius")
    ]
    assert "signChanges" not in saturn
    with pytest.raises(SkyfactsError, match="not both instant and date"):
        get_sky_positions("now", date="1990-02-19")


def test_a_clock_time_that_came_twice_gives_the_other_instant_too():
    sky = get_sky_positions(local="1995-10-29T01:30", place="Boston", body="Sun")
    assert (sky["instant"], sky["laterInstant"]) == ("1995-10-29T05:30:00Z", "1995-10-29T06:30:00Z")


def test_aspects_to_a_fixed_point_are_the_seasons_for_the_sun_and_zero_aries():
    found = find_sky_events("2024-01-01", "2024-12-31", kind="aspect", body="Sun", lon=0, angle="square")
    assert [(each["at"][:16], each["angle"]) for each in found] == [
        ("2024-06-20T20:51", 90),
        ("2024-12-21T09:20", 270),
    ]


def test_lunations_stations_and_eclipses_have_their_signs(swiss):
    found = find_sky_events("2023-01-01", "2024-12-31", kind="lunation,station,eclipse")
    for each in found:
        longitude, _ = swiss(each["body"], datetime.fromisoformat(each["at"]))
        assert (each["sign"], each["lon"]) == (
            SIGNS[int(longitude // 30)],
            pytest.approx(longitude, abs=0.002),
        )
    totals = find_sky_events("2017-01-01", "2024-12-31", type="total", body="Sun")
    assert [each["at"][:4] for each in totals] == ["2017", "2019", "2020", "2021", "2024"]


@pytest.mark.parametrize(
    ("kind", "claim", "message"),
    [
        (
            "aspect",
            {"body": "Mars", "other": "Sun", "angle": 90, "date": None, "instant": "now"},
            "give its orb",
        ),
        ("aspect", {"body": "Mars", "angle": 90}, "other is missing"),
        ("aspect", {"body": "Mars", "other": "Sun", "lon": 5, "angle": 90}, "other or lon, not both"),
        ("aspect", {"body": "Rahu", "other": "Ketu", "angle": 180}, "are both nodes"),
        ("station", {"body": "Rahu"}, "planets and Chiron"),
        ("station", {"body": "Mars", "type": "total"}, "goes with the kind eclipse"),
        ("eclipse", {"body": "Mars"}, "the Sun or the Moon"),
        ("house", {"body": "Mars", "house": 1, "latitude": 1, "longitude": 1}, "give instant or local"),
        ("house", {"body": "Mars", "house": 13}, "from 1 to 12"),
        ("sign", {"body": "Mars", "sign": "leo", "degree": 14.5}, "whole number from 0 to 29"),
        ("sign", {"body": "Chiron", "sign": "leo", "date": "1949-06-01"}, "1950 to 2049"),
        ("sign", {"body": "Satrun", "sign": "leo"}, r"Did you mean Saturn\?$"),
        ("sign", {"body": "Vesta", "sign": "leo"}, r"not 'Vesta'\.$"),
        ("sign", {"body": "True Lilith", "sign": "leo"}, r"not 'True Lilith'\.$"),
    ],
)
def test_a_claim_that_cannot_be_judged_says_what_to_send(kind, claim, message):
    with pytest.raises(SkyfactsError, match=message):
        check_sky_fact(kind, **{"date": "2024-01-01"} | claim)


def as_a_strict_client(tool, arguments):
    """Fill every other argument with the value that its description gives for leaving it out."""
    filled = {}
    for name, schema in TOOLS[tool].input_schema["properties"].items():
        if name not in arguments:
            filled[name] = json.loads(re.search(r'leave it out, send ("\w*"|-?\d)', schema["description"])[1])
            assert filled[name] in schema.get("enum", [filled[name]])
            assert isinstance(filled[name], str) == (schema["type"] == "string")
    return call_tool(tool, filled | arguments)


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("check_sky_fact", {"kind": "sign", "body": "Sun", "sign": "aries", "date": "2024-04-08"}),
        ("check_sky_fact", {"kind": "retrograde", "body": "Mercury", "instant": "2024-04-08T00:00Z"}),
        ("check_sky_fact", {"kind": "phase", "phase": "new", "date": "2024-04-08", "zone": "UTC"}),
        ("check_sky_fact", {"kind": "eclipse", "date": "2024-04-08"}),
        ("check_sky_fact", {"kind": "house", "body": "Sun", "house": 8, **AUSTIN}),
        (
            "check_sky_fact",
            {"kind": "aspect", "body": "Sun", "other": "Moon", "angle": "0", "date": "2024-04-08"},
        ),
        (
            "check_sky_fact",
            {"kind": "aspect", "body": "Sun", "lon": 360, "angle": "square", "date": "2024-06-20"},
        ),
        ("find_sky_events", {"from": "2024-04-01", "to": "2024-04-09"}),
        ("find_sky_events", {"from": "2024-04-08", "to": "2024-04-09", "kind": "aspect"}),
        ("find_sky_events", {"from": "2024-01-01", "next": 1, "kind": "crossing", "body": "Sun", "lon": 0}),
        ("get_sky_positions", {"instant": "2024-04-08T18:00Z"}),
    ],
)
def test_a_strict_client_gets_the_same_reply(tool, arguments):
    assert as_a_strict_client(tool, arguments) == call_tool(tool, arguments)


@pytest.mark.parametrize(
    ("signs", "flags", "status", "count"),
    [
        (["aries", "leo"], [], 0, "1 true, 1 false, 0 depends, 0 refused"),
        (["aries", "leo"], ["--fail-if-false"], 1, "1 true, 1 false, 0 depends, 0 refused"),
        (["aries", "aries"], ["--fail-if-false"], 0, "2 true, 0 false, 0 depends, 0 refused"),
        (["aries", "ophiuchus"], ["--fail-if-false"], 1, "1 true, 0 false, 0 depends, 1 refused"),
    ],
)
def test_a_batch_ends_with_its_count_and_can_be_a_gate(signs, flags, status, count):
    claims = jsonl({"kind": "sign", "body": "Sun", "sign": sign, "date": "2024-04-08"} for sign in signs)
    done = run("fact", "--batch", "-", *flags, input=claims)
    assert (done.returncode, done.stderr.splitlines()[-1], len(done.stdout.splitlines())) == (
        status,
        count,
        2,
    )


def test_one_claim_can_be_a_gate_too():
    claim = ("fact", "--kind", "sign", "--body", "sun", "--date", "2024-04-08", "--fail-if-false", "--sign")
    assert [run(*claim, sign).returncode for sign in ("aries", "leo")] == [0, 1]
