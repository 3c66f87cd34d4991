"""The nodes, Lilith and Chiron. Expected values are from Swiss Ephemeris 2.10, on its data files."""

import subprocess
import sys
from datetime import timedelta

import numpy as np
import pytest

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.times import DAY, Grid, Span, years
from skyfacts.base.zodiac import Body, Direction, HouseSystem, Point, Sign, Zodiac
from skyfacts.evidence.audit.sampling import turns
from skyfacts.facts import lookup
from skyfacts.sky.clock import tt_days_at, tt_days_on
from skyfacts.sky.events import Sky
from skyfacts.sky.houses import house_of, houses
from skyfacts.sky.positions import longitudes
from tests.helpers import PATIENCE, utc

TROPICAL, SIDEREAL = Zodiac
# The points are slow, so a fraction of an arcsecond is minutes.
NEAR = timedelta(minutes=10)


@pytest.mark.parametrize(
    ("point", "expected"),
    [
        (Point.MEAN_NODE, (267.428042, 15.647730, 351.453090)),
        (Point.MEAN_SOUTH_NODE, (87.428042, 195.647730, 171.453090)),
        (Point.TRUE_NODE, (266.487610, 15.626843, 351.432203)),
        (Point.TRUE_SOUTH_NODE, (86.487610, 195.626843, 171.432203)),
        (Point.LILITH, (249.162705, 170.947842, 146.753202)),
        (Point.CHIRON, (305.273235, 19.404486, 355.209846)),
    ],
)
def test_a_point_is_within_half_an_arcsecond(point, expected):
    asked = [("1955-06-01", TROPICAL), ("2024-04-08T18:00", TROPICAL), ("2024-04-08T18:00", SIDEREAL)]
    found = [lookup.position(point, utc(at), zodiac).longitude for at, zodiac in asked]
    assert found == pytest.approx(expected, abs=0.5 / 3600)


@pytest.mark.parametrize(
    ("point", "zodiac", "year", "expected"),
    [
        (Point.MEAN_NODE, TROPICAL, 2025, {"01-29T06:49": "pisces"}),
        (Point.MEAN_SOUTH_NODE, TROPICAL, 2025, {"01-29T06:49": "virgo"}),
        (Point.TRUE_NODE, SIDEREAL, 2025, {"05-29T18:47": "aquarius"}),
        (
            Point.TRUE_NODE,
            TROPICAL,
            2007,
            {"12-15T00:32": "aquarius", "12-16T04:47": "pisces", "12-18T06:06": "aquarius"},
        ),
        (Point.LILITH, TROPICAL, 2025, {"03-27T00:29": "scorpio", "12-20T19:11": "sagittarius"}),
        (Point.CHIRON, TROPICAL, 2026, {"06-19T21:19": "taurus", "09-18T01:52": "aries"}),
        (Point.CHIRON, TROPICAL, 2049, {"11-09T10:08": "sagittarius"}),
    ],
)
def test_a_year_has_every_ingress(point, zodiac, year, expected):
    found = lookup.ingresses(point, years(year, year), zodiac)
    assert [each.sign for each in found] == list(expected.values())
    for each, at in zip(found, expected, strict=True):
        assert abs(each.at - utc(f"{year}-{at}")) < NEAR


def test_the_true_node_has_the_stations_that_close_samples_show():
    span = years(2024, 2024)
    grid = Grid.covering(span, timedelta(minutes=20))
    sampled = turns(grid, longitudes(Point.TRUE_NODE, tt_days_on(grid)))
    found = lookup.stations(Point.TRUE_NODE, span)
    assert len(found) > 48
    for station, turn in zip(found, sampled, strict=True):
        assert (station.type is Direction.RETROGRADE) == turn.to_backward
        assert abs(station.at - turn.at) < NEAR


def test_the_mean_points_never_turn():
    sky = Sky(years(2020, 2029))
    for point, is_retrograde in ((Point.MEAN_NODE, True), (Point.LILITH, False)):
        assert sky.stations(point) == []
        assert sky.retrograde_before(point, utc("2024-01-01")) is is_retrograde


def test_a_node_makes_no_aspect_with_its_opposite():
    with pytest.raises(SkyfactsError, match="always opposite"):
        Sky(years(2024, 2024)).course(Point.TRUE_SOUTH_NODE, Point.TRUE_NODE)


@pytest.mark.parametrize(
    ("year", "expected"), [(1950, ("04-01T20:12", "08-18T19:29")), (2049, ("03-09T18:35", "07-21T04:35"))]
)
def test_chiron_has_events_from_its_first_date_to_its_last_in_any_zone(year, expected):
    span = years(year, year).padded(timedelta(hours=14))
    found = lookup.stations(Point.CHIRON, span)
    assert [each.type for each in found] == [Direction.RETROGRADE, Direction.DIRECT]
    for each, at in zip(found, expected, strict=True):
        assert abs(each.at - utc(f"{year}-{at}")) < NEAR
    edge = span.start if year == 1950 else span.end
    assert lookup.sky_at(edge).sign_before(Point.CHIRON, edge) is Sign.SAGITTARIUS
    assert not lookup.sky_at(edge).retrograde_before(Point.CHIRON, edge)
    assert len(Sky(span).course(Body.SUN, Point.CHIRON).passages(180.0, span)) == 1


def test_chirons_nearest_ingress_is_sought_within_its_years():
    # Its next entry into Capricorn, just after its years, is far nearer than the one before.
    last_day = Span(utc("2049-12-31"), utc("2050-01-01"))
    nearest = lookup.nearest_ingress(Point.CHIRON, Sign.CAPRICORN, last_day, TROPICAL)
    assert abs(nearest.at - utc("2005-08-01T03:43")) < NEAR


@pytest.mark.parametrize("at", [utc("1900-01-01"), utc("1949-12-29"), utc("2050-01-03"), utc("2150-01-01")])
def test_chiron_is_refused_outside_its_years(at):
    day = Span(at, at + DAY)
    questions = [
        lambda: lookup.position(Point.CHIRON, at),
        lambda: lookup.ingresses(Point.CHIRON, day, SIDEREAL),
        lambda: lookup.stations(Point.CHIRON, Span(*sorted([at, utc("2000-01-01")]))),
        lambda: lookup.nearest_ingress(Point.CHIRON, Sign.LEO, day, TROPICAL),
        lambda: lookup.sky_at(at).sign_before(Point.CHIRON, at),
        lambda: Sky(day).course(Body.MARS, Point.CHIRON),
    ]
    for ask in questions:
        with pytest.raises(SkyfactsError, match="only for the years 1950 to 2049"):
            ask()


def test_chirons_path_is_never_extrapolated():
    with pytest.raises(SkyfactsError, match="only for the years 1950 to 2049"):
        longitudes(Point.CHIRON, tt_days_at([utc("2000-01-01"), utc("2051-01-01")]))


def test_only_chiron_loads_scipy():
    program = """
import sys
from skyfacts.base.times import years
from skyfacts.base.zodiac import Body, Point, Zodiac
from skyfacts.facts import lookup
for body in {*Body, *Point} - {Point.CHIRON}:
    lookup.ingresses(body, years(2024, 2024), Zodiac.TROPICAL)
assert "scipy" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True, timeout=PATIENCE)


@pytest.mark.parametrize(
    ("system", "expected"),
    [
        (HouseSystem.PLACIDUS, [8, 9, 10, 11, 1, 3, 5, 8]),
        (HouseSystem.KOCH, [8, 8, 10, 11, 1, 3, 4, 8]),
        (HouseSystem.REGIOMONTANUS, [8, 9, 10, 11, 1, 3, 4, 8]),
        (HouseSystem.CAMPANUS, [8, 8, 10, 11, 1, 3, 5, 8]),
        (HouseSystem.PORPHYRY, [8, 8, 10, 11, 1, 3, 5, 8]),
        (HouseSystem.WHOLE_SIGN, [9, 9, 10, 12, 1, 3, 5, 8]),
        (HouseSystem.EQUAL, [8, 8, 10, 11, 1, 2, 5, 8]),
    ],
)
def test_a_longitude_is_in_the_house_between_its_cusps(system, expected):
    cusps, _ = houses(utc("1992-03-14T22:00"), 30.27, -97.74, system)
    assert [house_of(longitude, cusps) for longitude in (0, 18, 52, 110, 145, 200, 262, 354)] == expected
    assert [house_of(cusp, cusps) for cusp in cusps] == list(range(1, 13))
    assert house_of(np.nextafter(cusps[0], 0.0), cusps) == 12
