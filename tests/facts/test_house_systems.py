import json
from datetime import datetime

import pytest

import skyfacts
from skyfacts.evidence.references import OtherSystemCusp
from tests.compatibility.observe import mcp_results
from tests.helpers import run
from tests.tools import require_module

LONDON = {"instant": "2000-01-01T00:00Z", "latitude": 51.5074, "longitude": -0.1278}
TROMSO = {"instant": "2024-06-21T12:00Z", "latitude": 69.6492, "longitude": 18.9553}


def assert_cusps(houses, case):
    expected = [each.longitude_deg for each in OtherSystemCusp.table() if each.case == case]
    assert [cusp["lon"] for cusp in houses["cusps"]] == pytest.approx(expected, abs=1e-5)


def test_the_function_the_command_and_the_tool_each_take_a_system():
    houses = skyfacts.get_sky_positions(**LONDON, houses="koch")["houses"]
    assert (houses["system"], "note" in houses) == ("Koch", False)
    assert_cusps(houses, "london-j2000-koch")
    done = run(
        "positions", *(f"--{name}={value}" for name, value in LONDON.items()), "--houses=campanus", "--json"
    )
    assert_cusps(json.loads(done.stdout)["houses"], "london-j2000-campanus")
    _, (result,) = mcp_results(
        [{"tool": "get_sky_positions", "arguments": LONDON | {"houses": "Regiomontanus"}}]
    )
    assert_cusps(result["returns"]["houses"], "london-j2000-regiomontanus")


@pytest.mark.parametrize("asked", ["Placidus", "Koch", "Regiomontanus", "Campanus", "Porphyry"])
def test_a_fallback_names_the_system_that_it_replaces(asked):
    houses = skyfacts.get_sky_positions(**TROMSO, houses=asked)["houses"]
    assert houses["system"] == "Porphyry"
    assert "note" not in houses if asked == "Porphyry" else asked in houses["note"]
    assert_cusps(houses, "tromso-polar-koch")


def test_a_system_needs_a_known_name_and_a_place():
    with pytest.raises(skyfacts.SkyfactsError, match="Did you mean Koch"):
        skyfacts.get_sky_positions(**LONDON, houses="kock")
    with pytest.raises(skyfacts.SkyfactsError, match="need a latitude and a longitude"):
        skyfacts.get_sky_positions(LONDON["instant"], houses="Koch")


@pytest.mark.parametrize("place", [LONDON, TROMSO])
@pytest.mark.parametrize(("asked", "letter"), [("whole-sign", b"W"), ("Whole Sign", b"W"), ("equal", b"E")])
@pytest.mark.parametrize("zodiac", ["tropical", "sidereal"])
def test_whole_sign_and_equal_houses_are_those_of_swiss_ephemeris(place, asked, letter, zodiac):
    swe = require_module("swisseph")
    swe.set_sid_mode(swe.SIDM_LAHIRI)
    day = 2440587.5 + datetime.fromisoformat(place["instant"]).timestamp() / 86400
    flags = swe.FLG_SIDEREAL if zodiac == "sidereal" else 0
    expected, _ = swe.houses_ex(day, place["latitude"], place["longitude"], letter, flags)
    houses = skyfacts.get_sky_positions(**place, houses=asked, zodiac=zodiac)["houses"]
    assert "note" not in houses
    assert [cusp["lon"] for cusp in houses["cusps"]] == pytest.approx(expected, abs=1e-4)
