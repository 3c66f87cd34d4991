"""Towns by their names. Coordinates and zones are from an atlas, not from the table."""

import json
import random
import re
import subprocess
import sys
from collections import Counter

import pytest

from skyfacts import SkyfactsError, check_sky_fact, find_sky_events, get_sky_positions
from skyfacts.facts.tools import call_tool
from skyfacts.facts.towns.search import town_named
from skyfacts.facts.towns.table import all_towns
from tests.helpers import assert_refused, run

AUSTIN = (30.27, -97.74, "America/Chicago")
BIRTH = "1992-03-14T16:00"
KNOWN = {
    ("Austin", "Austin, TX", "austin tx", "Austin, Texas, USA", "Austin Texas U.S.A."): AUSTIN,
    ("Paris",): (48.86, 2.35, "Europe/Paris"),
    ("London", "London, UK", "London, England"): (51.51, -0.13, "Europe/London"),
    ("Rome", "Roma"): (41.90, 12.50, "Europe/Rome"),
    ("Sao Paulo", "SÃO PAULO, Brazil"): (-23.55, -46.63, "America/Sao_Paulo"),
    ("Tromso", "Tromsø"): (69.65, 18.96, "Europe/Oslo"),
    ("New York", "New York, NY", "NYC"): (40.71, -74.01, "America/New_York"),
    ("Bombay",): (19.08, 72.88, "Asia/Kolkata"),
    ("München",): (48.14, 11.58, "Europe/Berlin"),
    ("Cologne",): (50.94, 6.96, "Europe/Berlin"),
    ("Kiev",): (50.45, 30.52, "Europe/Kyiv"),
    ("दिल्ली",): (28.66, 77.23, "Asia/Kolkata"),
    ("Cancun",): (21.16, -86.85, "America/Cancun"),
    ("Paris, Texas",): (33.66, -95.56, "America/Chicago"),
    ("London, Canada", "London, ON"): (42.98, -81.25, "America/Toronto"),
    ("Portland, Maine",): (43.66, -70.26, "America/New_York"),
    ("Portland, OR",): (45.52, -122.68, "America/Los_Angeles"),
    ("Hyderabad, Pakistan",): (25.39, 68.37, "Asia/Karachi"),
    ("St Louis, MO", "Saint Louis, USA", "St.Louis, Missouri"): (38.63, -90.20, "America/Chicago"),
    ("Washington", "Washington, DC", "Washington D.C."): (38.90, -77.04, "America/New_York"),
    ("Sydney, NSW",): (-33.87, 151.21, "Australia/Sydney"),
    ("Atlanta, Georgia",): (33.75, -84.39, "America/New_York"),
    ("Tbilisi, Georgia",): (41.72, 44.79, "Asia/Tbilisi"),
    ("Ontario, CA",): (34.06, -117.65, "America/Los_Angeles"),
}


def refusal(place):
    with pytest.raises(SkyfactsError) as refused:
        town_named(place)
    return str(refused.value)


def offers(message):
    return re.findall(r'"(.+?)"(?=; | \(or add|$)', message.partition("as place: ")[2])


@pytest.mark.parametrize(("name", "where"), [(name, KNOWN[names]) for names in KNOWN for name in names])
def test_a_name_is_the_town_that_people_mean(name, where):
    town = town_named(name)
    assert (town.latitude, town.longitude) == pytest.approx(where[:2], abs=0.06)
    assert town.zone == where[2]


@pytest.mark.parametrize(
    ("name", "offered"),
    [
        ("Springfield", "Springfield, Illinois, United States"),
        ("Birmingham", "Birmingham, Alabama, United States"),
        ("Hyderabad", "Hyderabad, Pakistan"),
        ("Cordoba", "Córdoba, Spain"),
        ("Salem, IN", "Salem, Indiana, United States"),
        ("Paris, Narnia", "Paris, France"),
        ("Paris, Germany", "Paris, France"),
        ("Austin, Texas, Canada", "Austin, Texas, United States"),
        ("Rome, Togo", "Rome, Italy"),
        ("Venice, Ohio", "Venice, Italy"),
        ("Mexico", "Mexico City, Mexico"),
    ],
)
def test_a_doubtful_name_is_refused_with_the_candidates(name, offered):
    assert offered in offers(refusal(name))


@pytest.mark.parametrize(
    "name", ["India", "Texas", "California", "Bali", "Asia", "Ontario", "Ontario, Canada"]
)
def test_a_region_is_not_taken_for_a_small_town_of_its_name(name):
    assert "town in it" in refusal(name)


@pytest.mark.parametrize("name", ["Xyzzy", "IST", "|", ",", ", France", "a|b", "\ud800", "US " * 2000])
def test_what_is_no_town_gets_a_short_message(name):
    assert len(refusal(name)) < 250


def test_each_candidate_can_be_sent_back_and_is_a_town_of_its_own():
    counts = Counter((town.name, town.country, town.state) for town in all_towns())
    twins = sorted({name for (name, *_), count in counts.items() if count > 1})
    with_position = 0
    for name in random.Random(1).sample(twins, 25):
        offered = offers(refusal(f"{name}, Narnia"))
        towns = [town_named(each) for each in offered]
        assert len(set(towns)) == len(offered) > 1
        assert all(text.startswith(f"{town.name}, ") for text, town in zip(offered, towns, strict=True))
        with_position += sum(bool(re.search(r"\d[EW]$", each)) for each in offered)
    assert with_position > 10


def test_a_place_stands_for_its_zone_and_coordinates_in_every_tool():
    sky = get_sky_positions(local=BIRTH, place="Austin")
    place = sky.pop("place")
    assert (place["name"], place["state"], place["country"]) == ("Austin", "Texas", "United States")
    spelt_out = {name: place[name] for name in ("zone", "latitude", "longitude")}
    assert sky == get_sky_positions(local=BIRTH, **spelt_out)
    assert sky["instant"] == "1992-03-14T22:00:00Z"

    claim = {"sign": sky["ascendant"]["sign"], "local": BIRTH}
    checked = check_sky_fact("rising", place="Austin", **claim)
    assert (checked["result"]["answer"], checked["result"]["place"]) == ("true", place)
    assert checked["receipt"]["towns"]["name"] == "GeoNames"
    assert "towns" not in check_sky_fact("rising", **spelt_out, **claim)["receipt"]

    found = call_tool("find_sky_events", {"from": "2024-04-08", "to": "2024-04-08", "place": "Austin"})
    assert found["place"] == place
    assert found["events"] == find_sky_events("2024-04-08", "2024-04-08", zone="America/Chicago")


def test_what_is_given_beside_a_place_must_agree_with_it():
    alone = get_sky_positions(local=BIRTH, place="Bombay")
    assert get_sky_positions(local=BIRTH, place="Bombay", zone="", latitude=0, longitude=0) == alone
    assert get_sky_positions(local=BIRTH, place="Bombay", zone="Asia/Calcutta") == alone
    spot = {"latitude": 18.9, "longitude": 72.8}
    exact = get_sky_positions(local=BIRTH, place="Bombay", **spot)
    assert exact["place"] == alone["place"] | spot
    assert exact["ascendant"] == get_sky_positions(local=BIRTH, zone="Asia/Kolkata", **spot)["ascendant"]
    for other in ({"zone": "UTC"}, {"latitude": 28.6, "longitude": 77.2}, {"latitude": 19}):
        with pytest.raises(SkyfactsError, match=r"disagree|both latitude and longitude"):
            get_sky_positions(local=BIRTH, place="Bombay", **other)


def test_each_command_says_which_town_it_took():
    said = "Place: Paris, Texas, United States (America/Chicago"
    place = ("--place", "Paris, TX")
    listing = ("events", "--from", "2024-04-08", "--to", "2024-04-08", *place)
    assert said in run("positions", *place).stdout
    assert said in run("fact", "--kind", "phase", "--phase", "new", "--date", "2024-04-08", *place).stdout
    assert said in run(*listing).stdout
    for_programs = run(*listing, "--format", "jsonl")
    assert said in for_programs.stderr
    assert all(json.loads(line) for line in for_programs.stdout.splitlines())
    assert_refused(run("positions", "--place", "Birmingham"), "Alabama")


def test_a_call_without_a_place_opens_no_towns():
    program = (
        "import sys, skyfacts\n"
        "sys.addaudithook(lambda event, details: event == 'open' and print(details[0]))\n"
        "skyfacts.check_sky_fact('rising', sign='leo', local='now', zone='Asia/Tokyo', latitude=35, longitude=139)\n"
        "print('with a place')\n"
        "skyfacts.check_sky_fact('rising', sign='leo', local='now', place='Tokyo')"
    )
    opened = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    ).stdout
    without, with_a_place = opened.split("with a place")
    assert "towns.tsv.xz" not in without
    assert "towns.tsv.xz" in with_a_place
