"""The `charts` suite fails an engine that is subtly wrong, and passes one that is right in an unusual way."""

import json
import shlex
import sys
from collections import Counter
from datetime import datetime

import pytest

from skyfacts.evidence.references import ChartAscendant, ChartCivilTime, ChartLongitude, CivilTime
from tests.helpers import assert_one_message, run
from tests.tools import require_module

# An engine on Swiss Ephemeris and zoneinfo. A test's source comes after the functions, and may replace them.
SOURCE = """
import json, sys, zoneinfo
from datetime import datetime
import swisseph as swe

zoneinfo.reset_tzpath([])
swe.set_ephe_path("/usr/share/libswe/ephe")
swe.set_sid_mode(swe.SIDM_LAHIRI)
LETTERS = {"Placidus": b"P", "Koch": b"K", "Whole Sign": b"W", "Porphyry": b"O", "Equal": b"E"}
ABOUT = {"name": "app", "version": "1"}

def position(r, flags=0):
    tt, _ = swe.utc_to_jd(*datetime.fromisoformat(r["instant"]).timetuple()[:6])
    return swe.calc(tt, getattr(swe, r["body"].upper()), flags)[0][0]

def houses(r, system):
    at = datetime.fromisoformat(r["instant"])
    day = swe.julday(at.year, at.month, at.day, at.hour + at.minute / 60 + at.second / 3600)
    return list(swe.houses(day, r["latitude"], r["longitude"], LETTERS[system])[0])

def clock(r, fold=0):
    return datetime.fromisoformat(r["local"]).replace(tzinfo=zoneinfo.ZoneInfo(r["zone"]), fold=fold).isoformat()

def polar(r):
    return {"value": houses(r, "Porphyry"), "system": "Porphyry"}

KINDS = {
    "about": lambda r: ABOUT,
    "longitude": position,
    "sidereal-longitude": lambda r: position(r, swe.FLG_SIDEREAL),
    "ascendant": lambda r: houses(r, "Equal")[0],
    "cusps": lambda r: houses(r, r["system"]),
    "civil": clock,
}
CHANGE
for r in map(json.loads, sys.stdin):
    is_polar = r["kind"] == "cusps" and r["latitude"] > 66
    reply = polar(r) if is_polar else {"value": KINDS[r["kind"]](r)}
    print(json.dumps({"id": r["id"], **reply}), flush=True)
"""


@pytest.fixture
def conform(tmp_path):
    require_module("swisseph")

    def tested(change="", *options):
        (tmp_path / "app.py").write_text(SOURCE.replace("CHANGE", change))
        return run(
            "conformance",
            "--engine",
            shlex.join([sys.executable, str(tmp_path / "app.py")]),
            "--json",
            *options,
        )

    return tested


def rows_of(done):
    return json.loads(done.stdout)["rows"]


def not_passed(done):
    return Counter(
        (row["suite"], row["section"], row["status"]) for row in rows_of(done) if not row["passed"]
    )


def test_a_correct_engine_passes_every_row_and_each_has_its_request(conform):
    done = conform()
    assert (done.returncode, not_passed(done)) == (0, {})
    rows = rows_of(done)
    assert Counter(row["section"] for row in rows if row["suite"] == "charts") == {
        "longitude": 240,
        "sidereal": 12,
        "ascendant": 24,
        "cusp": 48,
        "civil": 21,
    }
    kinds = {"sidereal": "sidereal-longitude", "cusp": "cusps", "timing": "longitude", "answer": "longitude"}
    for row in rows:
        assert row["request"]["kind"] == kinds.get(row["section"], row["section"])
        assert row["request"].get("instant") == row.get("instant", row["request"].get("instant"))
    assert [row["tzdb_build"] for row in rows if "tzdb_build" in row] == ["main"]


def test_an_engine_that_is_right_in_other_ways_does_not_fail(conform):
    """It has each zone's own history, takes the later offset, falls back on Equal, and lists more systems."""
    done = conform(
        "KINDS['civil'] = lambda r: '1850-01-01T12:00:00+00:19:32' if 'Amsterdam' in r['zone'] else clock(r, 1)\n"
        "polar = lambda r: {'value': houses(r, 'Equal'), 'system': 'equal'}\n"
        "ABOUT['systems'] = ['koch', 'whole_sign', 'Morinus']"
    )
    assert (done.returncode, not_passed(done)) == (0, {("pathfinder", "cusp", "unsupported"): 12})
    rows = rows_of(done)
    asked = Counter(
        row["request"]["system"] for row in rows if (row["suite"], row["section"]) == ("charts", "cusp")
    )
    assert asked == {"Placidus": 48, "Koch": 48, "Whole Sign": 48}
    assert [row["tzdb_build"] for row in rows if "tzdb_build" in row] == ["backzone"]
    assert json.loads(done.stdout)["untested_systems"] == ["Morinus"]
    assert "not tested: Morinus." in done.stderr


@pytest.mark.parametrize(
    ("reply", "status"),
    [
        ("{'error': 'too far north'}", "unsupported"),
        ("{'value': houses(r, 'Porphyry')}", "failed"),
        ("{'value': [cusp + 2 for cusp in houses(r, 'Porphyry')], 'system': 'Porphyry'}", "failed"),
    ],
)
def test_at_tromso_only_cusps_that_are_not_what_they_are_called_fail(conform, reply, status):
    done = conform(f"polar = lambda r: {reply}")
    assert (done.returncode, not_passed(done)) == (
        int(status == "failed"),
        {("pathfinder", "cusp", status): 12},
    )


def test_faults_that_pathfinders_rows_let_through_each_fail_their_section(conform):
    done = conform(
        "swe.set_sid_mode(swe.SIDM_KRISHNAMURTI)\n"
        "KINDS['ascendant'] = lambda r: houses(r, 'Equal')[6]\n"
        "KINDS['cusps'] = lambda r: [cusp + 0.9 for cusp in houses(r, r['system'])]\n"
        "KINDS['civil'] = lambda r: clock(r).replace('+05:30', '+05:00')\n"
        "KINDS['longitude'] = lambda r: position(r) + (r['body'] == 'Uranus') * 5 / 3600",
        "--tolerance",
        2,
    )
    assert done.returncode == 1
    failed = {"longitude": 24, "sidereal": 12, "ascendant": 24, "cusp": 48, "civil": 1}
    assert {key[1]: count for key, count in not_passed(done).items() if key[0] == "charts"} == failed


def test_systems_that_are_no_list_are_refused(conform):
    assert_one_message(conform("ABOUT['systems'] = 'Koch'"), '"systems" is a list of names')


def test_a_row_compares_one_ingress_with_itself(conform):
    """The Moon enters Sagittarius 25 minutes into the window of sd-037. This engine's is 1.5° ahead, and is in it."""
    done = conform("KINDS['longitude'] = lambda r: position(r) + (r['body'] == 'Moon') * 1.5")
    (row,) = (row for row in rows_of(done) if row["case"] == "sd-037")
    assert 140 < row["error"] < 180


def test_the_cases_reach_where_code_goes_wrong():
    longitudes = ChartLongitude.table()
    assert set(Counter(case.body for case in longitudes).values()) == {24}
    assert {case.instant.hour for case in longitudes} == set(range(24))
    ascendants = ChartAscendant.table()
    assert len({(case.longitude_deg // 30, case.latitude_deg > 0) for case in ascendants}) == 24
    assert len({(case.latitude_deg > 0, case.longitude_east_deg > 0) for case in ascendants}) == 4
    assert not {case.case for case in ChartCivilTime.table()} & {case.case for case in CivilTime.table()}


def test_the_clock_times_have_the_offsets_that_the_laws_gave():
    def hours(case, instant):
        return (case.local - datetime.combine(instant.date(), instant.time())).total_seconds() / 3600

    offsets = [hours(case, case.instant) for case in ChartCivilTime.table()]
    assert offsets == [1, -5, -5, 11, -3, 5.5, 5.75, -3.5, 13, 14, 11, 10.5, 1, -5, 4, 3, -3, -7, 11, -4, 1]
    assert [hours(case, case.other_instant) for case in ChartCivilTime.table() if case.other_instant] == [
        -5,
        2,
    ]
