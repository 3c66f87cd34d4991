"""Counting from a time, filters, and the present."""

import pytest

from skyfacts import SkyfactsError, check_sky_fact, find_sky_events, get_sky_positions
from skyfacts.facts import clocks, moments
from tests.helpers import utc

NOW = "2024-04-08T18:00:00Z"


@pytest.fixture(autouse=True)
def _on_the_day_of_the_eclipse(monkeypatch):
    for module in (clocks, moments):
        monkeypatch.setattr(module, "now", lambda: utc(NOW[:-1]))


def days(*ends, **arguments):
    return [row.get("local", row["at"])[:10] for row in find_sky_events(*ends, **arguments)]


# The dates of phases are the US Naval Observatory's.
@pytest.mark.parametrize(
    ("ends", "arguments", "expected"),
    [
        ((), {"next": 2}, ["2024-04-08", "2024-05-08"]),
        ((), {"previous": 2}, ["2024-02-09", "2024-03-10"]),
        ((), {"next": 1, "zone": "asia/tokyo"}, ["2024-04-09"]),
        (("2024-04-08T18:30Z",), {"next": 1}, ["2024-05-08"]),
        ((None, "2024-04-08"), {"previous": 1}, ["2024-04-08"]),
        ((None, "2024-04-08"), {"previous": 1, "zone": "Asia/Tokyo"}, ["2024-03-10"]),
        (("2024-03-01",), {"previous": 1}, ["2024-02-09"]),
        ((None, "2024-05-31"), {"next": 5}, ["2024-04-08", "2024-05-08"]),
        (("2024-05-01", "2024-05-31"), {"next": 0, "previous": "0"}, ["2024-05-08"]),
    ],
)
def test_counting_new_moons(ends, arguments, expected):
    assert days(*ends, phase="new", **arguments) == expected


def test_counting_over_many_searches_gives_what_a_range_does():
    listed = find_sky_events("2000-01-01", "2011-12-31", body="mars")
    assert find_sky_events("2000-01-01", body="mars", next=len(listed)) == listed
    assert find_sky_events(None, "2011-12-31", body="mars", previous=len(listed)) == listed


def test_a_rare_event_is_reached_and_counting_stops_where_the_years_do():
    assert days(previous=1, body="pluto", kind="ingress", sign="leo")[0][:4] == "1958"
    assert len(days("2199-12-01", next=9, phase="new", zone="Etc/GMT+12")) == 1
    assert len(days(None, "1800-01-31", previous=9, phase="full", zone="Etc/GMT-14")) == 1


def test_a_sign_filters_any_kind():
    (row,) = find_sky_events("2024-01-01", "2024-12-31", phase="Full Moon", sign="LEO")
    assert (row["at"][:10], row["sign"]) == ("2024-01-25", "leo")
    assert days("2024-01-01", "2024-12-31", body="mercury", kind="station", sign="aries") == [
        "2024-04-01",
        "2024-04-25",
    ]


def test_the_result_says_what_the_present_was():
    assert find_sky_events(next=1)[0]["asOf"] == NOW
    assert find_sky_events("Today", "today", zone="Asia/Tokyo")[0]["asOf"] == "2024-04-09"
    assert (
        get_sky_positions("NOW")["instant"]
        == get_sky_positions(local="now", zone="Asia/Tokyo")["instant"]
        == NOW
    )
    result = check_sky_fact("phase", phase="new", date="today", zone="Asia/Tokyo")["result"]
    assert (result["answer"], result["fact"]["date"]) == ("true", "2024-04-09")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"next": 0}, "from is missing"),
        ({"next": -1}, "next must be a whole number"),
        ({"next": 1.5}, "next must be a whole number"),
        ({"next": 1, "previous": 1}, "not both"),
        ({"next": 1, "last": "2020-01-01"}, "must not be before"),
        ({"next": 1, "lon": 10}, "lon goes with the kind crossing"),
        ({"next": 1, "kind": "crossing"}, "lon is missing"),
        ({"next": 1, "kind": "crossing", "lon": "nan"}, "lon must be degrees"),
        ({"next": 1, "kind": "aspect", "other": "sun", "lon": 5}, "other or lon, not both"),
        ({"next": 1, "kind": "aspect", "body": "sun", "other": "sun", "angle": 0}, "two bodies"),
        ({"next": 1, "phase": "full", "body": "mars"}, "must be the Moon"),
        ({"next": 1, "phase": "full", "kind": "station"}, "phase goes with"),
    ],
)
def test_what_cannot_be_meant_is_refused(arguments, message):
    with pytest.raises(SkyfactsError, match=message):
        find_sky_events(**arguments)
