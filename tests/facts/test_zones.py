"""No hint about a zone leads astray, and no slip in a zone or longitude gets a confident answer."""

import re
from datetime import UTC, datetime, timedelta

import pytest

from skyfacts import SkyfactsError, check_sky_fact, find_sky_events, get_sky_positions
from skyfacts.facts.clocks import is_mirrored
from skyfacts.facts.tools import call_tool
from skyfacts.facts.towns.table import all_towns
from skyfacts.sky.civil import own_zone_named
from tests.helpers import run

JULY = "1990-07-04T12:00"


def suggested(zone):
    with pytest.raises(SkyfactsError) as refused:
        get_sky_positions(local=JULY, zone=zone)
    return re.findall(r"[A-Z]\w+/[\w/+]+", str(refused.value).partition(repr(zone))[2])


@pytest.mark.parametrize(
    ("zone", "meant"),
    [
        ("Asia/Mumbai", ["Asia/Kolkata"]),
        ("India/Mumbai", ["Asia/Kolkata"]),
        ("Mumbai", ["Asia/Kolkata"]),
        ("America/Dallas", ["America/Chicago"]),
        ("America/Birmingham", ["America/Chicago"]),
        ("Europe/Birmingham", ["Europe/London"]),
        ("Asia/Cairo", ["Africa/Cairo"]),
        ("America/New_Yrok", ["America/New_York"]),
        ("Amerca/Chicago", ["America/Chicago"]),
        ("America/San_Jose", ["America/Costa_Rica", "America/Los_Angeles"]),
        *(
            (zone, [])
            for zone in ("Asia/Bali", "America/Texas", "India", "Mountain", "Pacific", "GMT+2", "AEST")
        ),
    ],
)
def test_a_zone_is_suggested_only_if_it_was_meant(zone, meant):
    assert suggested(zone) == meant


@pytest.mark.parametrize(
    ("zone", "by_the_clocks", "fixed"),
    [
        ("EST", "-04:00", "-05:00"),
        ("mst", "-06:00", "-07:00"),
        ("CST", "-05:00", "-06:00"),
        ("PST", "-07:00", "-08:00"),
        ("PDT", "-07:00", "-07:00"),
    ],
)
def test_an_abbreviation_is_refused_with_choices_that_work(zone, by_the_clocks, fixed):
    offsets = [get_sky_positions(local=JULY, zone=each)["offset"] for each in suggested(zone)]
    assert offsets[:2] == [by_the_clocks, fixed]
    with pytest.raises(SkyfactsError, match="more than one clock"):
        find_sky_events(next=1, zone=zone)


def test_cet_keeps_summer_time():
    assert get_sky_positions(local=JULY, zone="CET")["offset"] == "+02:00"


@pytest.mark.parametrize(
    ("zone", "longitude"),
    [("America/Chicago", 97.74), ("US/Pacific", 118.2), ("Asia/Kolkata", -72.9), ("Europe/Berlin", -13.4)],
)
def test_a_longitude_with_the_wrong_sign_is_refused(zone, longitude):
    place = {"zone": zone, "latitude": 30, "longitude": longitude}
    with pytest.raises(SkyfactsError, match=f"but {-longitude} fits"):
        check_sky_fact("rising", sign="leo", local=JULY, **place)
    assert "ascendant" in get_sky_positions(f"{JULY}Z", **place)


def test_no_town_is_mirrored_in_its_own_zone_and_no_longitude_in_an_offset():
    assert [town for town in all_towns() if is_mirrored(town.longitude, own_zone_named(town.zone))] == []
    for zone in ("UTC", "GMT", "Etc/GMT+6", "Etc/GMT-9"):
        assert not any(is_mirrored(longitude, own_zone_named(zone)) for longitude in range(-180, 181))


def test_coordinates_that_are_both_zero_are_left_out():
    oslo = {"local": JULY, "zone": "Europe/Oslo"}
    assert get_sky_positions(**oslo, latitude=0, longitude=0) == get_sky_positions(**oslo)
    with pytest.raises(SkyfactsError, match="not both 0"):
        check_sky_fact("rising", sign="leo", **oslo, latitude=0, longitude=0)
    assert "ascendant" in get_sky_positions(local=JULY, zone="Europe/London", latitude=51.48, longitude=0)
    assert "ascendant" in get_sky_positions(local=JULY, zone="America/Guayaquil", latitude=0, longitude=-78.5)


def test_positions_with_no_time_are_for_now():
    before = datetime.now(UTC) - timedelta(seconds=1)
    assert (
        before <= datetime.fromisoformat(call_tool("get_sky_positions", {})["instant"]) <= datetime.now(UTC)
    )


def test_an_instant_is_shown_by_the_clocks_of_a_zone_or_place():
    for where in ({"zone": "Asia/Tokyo"}, {"place": "Osaka"}):
        assert get_sky_positions("2024-04-08T18:00Z", **where)["local"] == "2024-04-09T03:00:00+09:00"
    shown = run("positions", "--instant", "2024-04-08T18:00Z", "--zone", "Asia/Tokyo").stdout
    assert shown.startswith("2024-04-08 18:00:00 UTC (2024-04-09 03:00:00, Asia/Tokyo, +09:00)")
