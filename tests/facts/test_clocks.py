"""Old clocks and leap seconds. Offsets are from tzdb's `backzone` file, or four minutes a degree."""

import zipfile
from datetime import timedelta

import pytest

from skyfacts import SkyfactsError, check_sky_fact, find_sky_events, get_sky_positions
from skyfacts.sky.civil import HISTORIES, TZDB_VERSION, histories_version, own_zone_named, zone_named
from tests.helpers import utc


def reading(local, zone, **place):
    return get_sky_positions(local=local, zone=zone, body="moon", **place)


@pytest.mark.parametrize(
    ("local", "zone", "longitude", "instant", "mean_time"),
    [
        ("1947-07-01T12:00", "Europe/Stockholm", 18.07, "1947-07-01T11:00:00Z", False),
        ("1960-07-01T12:00", "Europe/Oslo", None, "1960-07-01T10:00:00Z", False),
        ("1960-01-15T12:00", "Atlantic/Reykjavik", None, "1960-01-15T13:00:00Z", False),
        ("1960-01-15T12:00", "Iceland", None, "1960-01-15T13:00:00Z", False),
        ("1880-05-05T12:00", "Europe/Berlin", 6.96, "1880-05-05T11:32:10Z", True),
        ("1880-05-05T12:00", "Europe/Berlin", None, "1880-05-05T11:06:32Z", False),
        ("1900-05-05T12:00", "Europe/Berlin", 6.96, "1900-05-05T11:00:00Z", False),
        # Zeros stand for nothing, and no clock of Berlin's zone was in New York.
        ("1880-05-05T12:00", "Europe/Berlin", 0, "1880-05-05T11:06:32Z", False),
        ("1880-05-05T12:00", "Europe/Berlin", -74, "1880-05-05T11:06:32Z", False),
        # Alaska kept Asia's date until 1867, and the Philippines America's until 1844. Fiji lies across 180°.
        ("1860-05-05T12:00", "America/Juneau", -135, "1860-05-04T21:00:00Z", True),
        ("1840-05-05T12:00", "Asia/Manila", 123, "1840-05-06T03:48:00Z", True),
        ("1880-05-05T12:00", "Pacific/Fiji", -179, "1880-05-04T23:56:00Z", True),
        # Before its city was founded, a zone has no offset at all.
        ("1900-05-05T12:00", "America/Inuvik", -135, "1900-05-05T21:00:00Z", True),
    ],
)
def test_old_clocks(local, zone, longitude, instant, mean_time):
    sky = reading(local, zone, longitude=longitude)
    assert (sky["instant"], sky["zone"], "localMeanTime" in sky) == (instant, zone, mean_time)
    assert "offset" in sky["caveat"]


def test_a_birth_in_stockholm_has_its_own_rising_sign_and_the_receipt_says_why():
    birth = {"local": "1947-07-01T12:00", "zone": "Europe/Stockholm", "latitude": 59.33, "longitude": 18.07}
    reply = check_sky_fact("rising", sign="libra", **birth)
    assert (reply["result"]["answer"], reply["result"]["offset"]) == ("true", "+01:00")
    assert "backzone" in reply["receipt"]["timeData"]["zoneHistories"]


def test_keys_keep_the_merged_history():
    assert utc("1947-07-01T12:00").astimezone(zone_named("Europe/Stockholm")).hour == 14


def test_only_a_places_clocks_before_1970_are_doubted():
    assert "caveat" not in reading("1970-01-01T00:00", "Europe/Oslo")
    assert "caveat" not in reading("1950-01-01T00:00", "UTC")
    assert "caveat" not in get_sky_positions("1950-01-01T00:00+01:00", zone="Europe/Oslo")
    assert "caveat" in check_sky_fact("phase", phase="new", date="1969-12-31", zone="Europe/Oslo")["result"]
    rows = find_sky_events("1969-12-29", "1970-01-03", zone="Europe/Oslo")
    assert {(row["local"][:4], "caveat" in row) for row in rows} == {("1969", True), ("1970", False)}


def test_the_histories_are_of_the_pinned_release_and_agree_with_it_from_1970():
    assert histories_version().split()[0] == TZDB_VERSION, "refresh them as docs/contributing.md says"
    times = [utc("1970-01-01") + timedelta(days=day) for day in range(0, 70 * 366, 9)]
    with zipfile.ZipFile(HISTORIES) as archive:
        names = archive.namelist()

    def offsets(zone):
        return [at.astimezone(zone).utcoffset() for at in times]

    assert "Europe/Oslo" in names
    assert [name for name in names if offsets(own_zone_named(name)) != offsets(zone_named(name))] == []


@pytest.mark.parametrize(
    "when",
    [
        {"instant": "2016-12-31T23:59:60Z"},
        {"instant": "2017-01-01T05:29:60+05:30"},
        {"local": "2016-12-31T18:59:60", "zone": "America/New_York"},
    ],
)
def test_a_leap_second_lies_between_its_neighbours(when):
    leap = get_sky_positions(body="moon", **when)
    before, after = (
        get_sky_positions(at, body="moon")["positions"][0]["lon"]
        for at in ("2016-12-31T23:59:59Z", "2017-01-01T00:00Z")
    )
    assert leap["instant"] == "2016-12-31T23:59:60Z"
    assert leap["positions"][0]["lon"] == pytest.approx((before + after) / 2, abs=2e-6)


@pytest.mark.parametrize(
    "instant", ["2015-12-31T23:59:60Z", "2016-12-31T23:59:60+01:00", "2016-12-31T12:00:60Z"]
)
def test_no_other_minute_has_a_second_60(instant):
    with pytest.raises(SkyfactsError, match="no leap second"):
        get_sky_positions(instant)
