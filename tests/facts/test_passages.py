"""Crossings and aspects, held to Swiss Ephemeris."""

from datetime import datetime, timedelta
from itertools import combinations, pairwise
from random import Random

import numpy as np
import pytest

from skyfacts import find_sky_events
from skyfacts.base.times import years
from skyfacts.base.zodiac import PLANETS, Body
from skyfacts.sky.clock import instants_at, tt_days_at
from skyfacts.sky.events import Sky
from skyfacts.sky.positions import longitudes, separations
from tests.sky import swiss


def passages(body, other, angle, start, end):
    sought = (
        {"kind": "aspect", "other": other, "angle": angle} if other else {"kind": "crossing", "lon": angle}
    )
    return find_sky_events(start, end, body=body, **sought)


def time_of(row):
    return datetime.fromisoformat(row["at"])


def assert_as_swiss_finds(body, other, angle, sampled):
    found = passages(body, other, angle, sampled[0][0], sampled[-1][0])
    brackets, slack = swiss.brackets(sampled, angle), timedelta(hours=6)
    assert len(found) == len(brackets)
    for row, (before, after) in zip(found, brackets, strict=True):
        value, speed = swiss.motion(body, time_of(row), other)
        assert before - slack < time_of(row) < after + slack
        assert abs(swiss.wrapped(value - angle)) * 3600 < swiss.ARCSEC
        assert other or row["retrograde"] == (speed < 0)
    return found


def test_a_saturn_return():
    found = passages("saturn", None, 287.31, "1980-01-01", "2029-12-31")
    assert [(row["at"][:7], row["retrograde"]) for row in found] == [
        ("1990-01", False),
        ("2019-02", False),
        ("2019-07", True),
        ("2019-11", False),
    ]


def test_the_great_conjunctions():
    found = passages("jupiter", "saturn", "Conjunction", "1979-01-01", "2021-12-31")
    days = ["1980-12-31", "1981-03-04", "1981-07-24", "2000-05-28", "2020-12-21"]
    assert [row["at"][:10] for row in found] == days


@pytest.mark.parametrize(
    ("body", "other"), [*((b, None) for b in swiss.NAMES), *combinations(swiss.NAMES, 2)]
)
def test_every_body_and_every_pair(body, other):
    chance = Random(f"{body} {other}")
    if other and chance.random() < 0.5:
        body, other = other, body
    start = years(year := chance.randrange(1900, 2024), year).start
    days = 60 if "Moon" in (body, other) else 500
    sampled = swiss.samples(body, other, start, start + timedelta(days), hours=48)
    # Just after a sample, so that the angle is one which is really passed.
    (_, value), (_, following) = chance.choice(list(pairwise(sampled)))
    assert assert_as_swiss_finds(body, other, (value + swiss.wrapped(following - value) / 2) % 360, sampled)


@pytest.mark.parametrize("body", PLANETS)
def test_a_longitude_just_inside_a_station_is_passed_twice_and_one_just_outside_never(body):
    for station in Sky(years(2020, 2020)).stations(body)[:2]:
        inward = -1 if station.type == "retrograde" else 1
        start, end = (station.at + timedelta(days) for days in (-9, 9))
        sampled = swiss.samples(body, None, start, end, hours=6)
        for arcsec, count in ((4, 2), (-4, 0)):
            angle = (station.longitude + inward * arcsec / 3600) % 360
            assert len(assert_as_swiss_finds(body, None, angle, sampled)) == count
        # Far finer than two ephemerides agree, so this is held to the engine's own positions.
        hair = station.longitude + inward * 0.001 / 3600
        first, second = map(time_of, passages(body, None, hair, start, end))
        assert first < station.at < second
        assert longitudes(body, tt_days_at([first, second])) == pytest.approx(hair, abs=1e-5 / 3600 * 5)
        assert passages(body, None, station.longitude - inward * 0.001 / 3600, start, end) == []


def test_the_closest_turning_points_of_mercury_and_venus_hide_no_aspect():
    days = Sky(years(1900, 2049)).course(Body.MERCURY, Body.VENUS).turns.days
    for index in np.argsort(np.diff(days))[:3]:
        pair = days[index : index + 2]
        first, second = swiss.wrapped(separations(Body.MERCURY, Body.VENUS, pair))
        start, end = instants_at(pair + np.array([-1, 1]) * np.diff(pair))
        sampled = swiss.samples("Mercury", "Venus", start, end, hours=3)
        assert len(assert_as_swiss_finds("Mercury", "Venus", (first + second) / 2 % 360, sampled)) == 3


def test_a_name_means_either_side_and_a_number_one():
    def times(angle, body="mars", other="sun"):
        return [row["at"] for row in passages(body, other, angle, "2020-01-01", "2023-12-31")]

    assert times("SQUARE") == sorted(times(90) + times(270))
    assert times(-90) == times(270) == times("90°", "sun", "mars") != times(90)
    assert times(360) == times(0) == times(-1e-20) == times("conjunct")
    assert times(180) == times(-180) == times("opposition")
    assert [at[:10] for at in times(180)] == ["2020-10-13", "2022-12-08"]


@pytest.mark.parametrize("zodiac", ["tropical", "sidereal"])
def test_crossing_the_start_of_a_sign_is_entering_it(zodiac):
    year = {"first": "2024-01-01", "last": "2024-12-31", "body": "moon", "zodiac": zodiac}
    crossed = find_sky_events(**year, kind="crossing", lon=360)
    assert [row["at"] for row in crossed] == [
        row["at"] for row in find_sky_events(**year, kind="ingress", sign="aries")
    ]
    assert {row["lon"] for row in crossed} == {0}
