import random
from datetime import datetime, timedelta

import pytest

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.times import julian_date
from skyfacts.base.zodiac import HouseSystem, angle_between
from skyfacts.sky.civil import resolve, zone_named
from skyfacts.sky.houses import ascendant, houses
from tests.helpers import utc
from tests.tools import require_module


def places_and_times(lowest, highest):
    chance = random.Random(7)
    for _ in range(200):
        instant = utc("1850-01-02") + timedelta(days=chance.uniform(0, 73_040))
        yield instant, chance.choice([-1, 1]) * chance.uniform(lowest, highest), chance.uniform(-180, 180)


@pytest.mark.parametrize(
    ("latitudes", "asked", "system", "code"),
    [
        ((0, 66), "Placidus", "Placidus", b"P"),
        ((0, 66), "Koch", "Koch", b"K"),
        ((0, 66), "Regiomontanus", "Regiomontanus", b"R"),
        ((0, 66), "Campanus", "Campanus", b"C"),
        ((0, 66), "Porphyry", "Porphyry", b"O"),
        ((67, 85), "Placidus", "Porphyry", b"O"),
        ((67, 85), "Campanus", "Porphyry", b"O"),
    ],
)
def test_houses_are_those_of_swiss_ephemeris(latitudes, asked, system, code):
    swe = require_module("swisseph")
    for instant, latitude, longitude in places_and_times(*latitudes):
        expected, _ = swe.houses(julian_date(instant), latitude, longitude, code)
        found = houses(instant, latitude, longitude, HouseSystem(asked))
        assert found.system == system
        assert max(abs(angle_between(*pair)) for pair in zip(found.cusps, expected, strict=True)) * 3600 < 0.1
        assert angle_between(ascendant(instant, latitude, longitude), found.cusps[0]) == pytest.approx(
            0, abs=1e-8
        )


@pytest.mark.parametrize(
    ("local", "instant", "resolved", "warning"),
    [
        ("2024-03-10T02:30", "2024-03-10T07:30", "2024-03-10T03:30:00-04:00", "dst_gap_adjusted"),
        ("2024-11-03T01:30", "2024-11-03T05:30", "2024-11-03T01:30:00-04:00", "dst_ambiguous_earlier"),
        ("2024-11-03T02:00", "2024-11-03T07:00", "2024-11-03T02:00:00-05:00", None),
    ],
)
def test_gaps_and_repeats_in_new_york(local, instant, resolved, warning):
    found = resolve(datetime.fromisoformat(local), zone_named("america/new_york"))
    assert (found.instant, found.local.isoformat(), found.warning) == (utc(instant), resolved, warning)


@pytest.mark.parametrize(
    ("name", "nearest"), [("Europe/Londn", "Europe/London"), ("new york", "America/New_York")]
)
def test_an_unknown_zone_gets_a_suggestion(name, nearest):
    with pytest.raises(SkyfactsError, match=f"Did you mean {nearest}"):
        zone_named(name)


@pytest.mark.parametrize("name", ["GMT+2", "UTC+2", "PST", "Mumbai", "Asia/Mumbai", "America/Dallas"])
def test_no_zone_is_suggested_that_would_mislead(name):
    with pytest.raises(SkyfactsError, match=r"'\.$"):
        zone_named(name)
