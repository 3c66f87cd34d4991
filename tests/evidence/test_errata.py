"""The recorded errata, held to Swiss Ephemeris' own topocentric and equatorial positions."""

from datetime import date, datetime, time, timedelta

import pytest

from skyfacts.base.times import julian_date
from skyfacts.evidence import errata
from skyfacts.formats.comparisons import Errata
from skyfacts.sets import published_set
from skyfacts.sky.civil import zone_named
from tests.helpers import REPOSITORY, run
from tests.tools import require_module


@pytest.fixture(scope="module")
def recorded():
    return Errata.read(errata.record_path())


def entries(affected):
    key = published_set(affected.version).key
    return [entry for entry in key.values() if entry.facts.family == affected.family]


def local_day(entry):
    start = datetime.combine(date.fromisoformat(entry.answer), time(), zone_named(entry.facts.place.zone))
    return start, start + timedelta(days=1)


def swiss(body, instant, flag, place=None):
    swe = require_module("swisseph")
    if place:
        swe.set_topo(place.longitude, place.latitude)
    flags = swe.FLG_MOSEPH | swe.FLG_SPEED | getattr(swe, flag)
    return swe.calc_ut(julian_date(instant), getattr(swe, body.upper()), flags)[0]


def backwards(body, instants):
    return {swiss(body, each, "FLG_EQUATORIAL")[3] < 0 for each in instants}


def test_the_answers_that_right_ascension_changes(recorded):
    retrogrades, stations = recorded.by_right_ascension
    words = {"YES": {True}, "NO": {False}, "DEPENDS": {True, False}}
    differing = [
        e.id for e in entries(retrogrades) if backwards(e.facts.body, e.facts.window) != words[e.answer]
    ]
    assert retrogrades.ids == differing
    assert stations.ids == [
        e.id for e in entries(stations) if len(backwards(e.facts.body, local_day(e))) == 1
    ]


def test_the_answers_that_parallax_changes(recorded):
    def longitude(body, instant, entry):
        return swiss(body, instant, "FLG_TOPOCTR", entry.facts.place)[0]

    def quarters(entry):
        return {
            (longitude("Moon", at, entry) - longitude("Sun", at, entry)) % 360 // 90
            for at in local_day(entry)
        }

    signs, lunations = recorded.from_the_city
    moons = [e for e in entries(signs) if e.facts.body == "Moon"]
    assert signs.ids == [
        e.id for e in moons if longitude("Moon", e.facts.instant, e) // 30 != e.facts.lon // 30
    ]
    assert lunations.ids == [e.id for e in entries(lunations) if len(quarters(e)) == 1]


@pytest.mark.parametrize(
    ("field", "place", "reading"),
    [
        ("by_right_ascension", 0, errata.retrograde_by_right_ascension),
        ("by_right_ascension", 1, errata.station_by_right_ascension),
        ("from_the_city", 0, errata.sign_from_the_city),
        ("from_the_city", 1, errata.lunation_from_the_city),
    ],
)
def test_the_code_still_gives_the_first_recorded_ids(recorded, field, place, reading):
    affected = getattr(recorded, field)[place]
    found = [entry.id for entry in entries(affected)[:12] if reading(entry.facts) not in entry.accepted]
    assert found == [name for name in affected.ids if int(name[-3:]) <= 12] != []


def test_a_change_in_a_remote_zone_alone_is_told_from_another():
    key = published_set("v0").key
    assert [errata.depends_in_near_zones(key[name].facts) for name in ("sd-001", "sd-005")] == [
        "DEPENDS",
        None,
    ]


def test_drawing_stations_and_the_manual_say_that_sets_overlap(recorded, tmp_path):
    options = ("--rules", "v1", "--family", "station-local-date", "--count", 4, "--from", 2000, "--to", 2003)
    done = run("draw", *options, "--out", tmp_path / "set")
    assert f"at most {recorded.stations_to_ask} stations" in done.stderr
    assert f"only {recorded.stations_to_ask} stations" in (REPOSITORY / "docs/private-sets.md").read_text(
        "utf-8"
    )
