"""Positions, angles and houses, held to Swiss Ephemeris."""

import csv
from datetime import timedelta
from random import Random

import pytest

from skyfacts import SkyfactsError, get_sky_positions
from skyfacts.evidence.references import conformance_folder
from skyfacts.sky.small_bodies import CHIRON_AT_J2000
from tests.helpers import utc
from tests.sky import swiss
from tests.tools import require_module


def an_instant(chance):
    return utc("1900-01-01") + timedelta(seconds=chance.randrange(124 * 365 * 86_400))


@pytest.mark.parametrize("seed", range(8))
def test_longitudes_speeds_and_signs(seed):
    at = an_instant(Random(seed))
    rows = get_sky_positions(at)["positions"]
    assert tuple(row["body"] for row in rows) == swiss.NAMES
    for row in rows:
        longitude, speed = swiss.motion(row["body"], at)
        assert abs(swiss.wrapped(row["lon"] - longitude)) * 3600 < swiss.ARCSEC
        assert row["degreeInSign"] == pytest.approx(longitude % 30, abs=1e-3)
        assert (row["degreesPerDay"], row["retrograde"]) == (pytest.approx(speed, abs=1e-3), speed < 0)


@pytest.mark.parametrize("zodiac", ["tropical", "sidereal"])
@pytest.mark.parametrize("latitude", [0, 51.5, -33.9, 66, 69.6, -77.8])
def test_angles_and_cusps(latitude, zodiac):
    swe, chance, polar = require_module("swisseph"), Random(latitude), abs(latitude) > 66.6
    swe.set_sid_mode(swe.SIDM_LAHIRI)
    for _ in range(4):
        at, longitude = an_instant(chance), chance.uniform(-180, 180)
        sky = get_sky_positions(at, body="sun", latitude=latitude, longitude=longitude, zodiac=zodiac)
        # The houses take the clock for UT1.
        day = swe.julday(at.year, at.month, at.day, at.hour + at.minute / 60 + at.second / 3600)
        flags = swe.FLG_SIDEREAL if zodiac == "sidereal" else 0
        cusps, angles = swe.houses_ex(day, latitude, longitude, b"O" if polar else b"P", flags)
        found = [sky["ascendant"], sky["midheaven"], *sky["houses"]["cusps"]]
        for ours, theirs in zip(found, [*angles[:2], *cusps], strict=True):
            assert abs(swiss.wrapped(ours["lon"] - theirs)) * 3600 < 1
        assert (sky["houses"]["system"], "note" in sky["houses"]) == (("Placidus", "Porphyry")[polar], polar)


def test_chiron_starts_from_the_state_that_horizons_gave():
    with (conformance_folder() / "references/chiron.csv").open(encoding="utf-8") as file:
        _, (_, day, *state) = csv.reader(file)
    assert (float(day), tuple(map(float, state))) == (2_451_545.0, CHIRON_AT_J2000)


def test_chiron_is_given_on_request_within_its_years():
    # It was found at 3°08′ Taurus, retrograde.
    (row,) = get_sky_positions("1977-11-01T18:00Z", body="chiron")["positions"]
    assert (row["lon"], row["retrograde"]) == (pytest.approx(33.14, abs=0.02), True)
    for instant in ("1949-12-31T23:59Z", "2050-01-01T00:01Z"):
        with pytest.raises(SkyfactsError, match="1950 to 2049"):
            get_sky_positions(instant, body="Chiron")
