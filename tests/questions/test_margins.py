"""Each margin drops a candidate that nothing else would, and keeps one that is just outside it."""

from datetime import date, timedelta

import pytest

from skyfacts.base.zodiac import Body, Phase
from skyfacts.questions.margins import Drop
from skyfacts.sky.event_types import Lunation
from tests.helpers import utc
from tests.questions.staging import (
    KEPT,
    entry,
    fate,
    ingress_date,
    lunation_date,
    retrograde_on_date,
    sign_at_instant,
    sign_on_date,
    staged,
    station,
)

DAY = date(2000, 6, 15).toordinal()
WINDOW_OPENS, WINDOW_CLOSES = utc("2000-06-14T10:00"), utc("2000-06-16T12:00")
SECOND, MINUTE, HOUR = timedelta(seconds=1), timedelta(minutes=1), timedelta(hours=1)


@pytest.mark.parametrize(
    ("body", "instant", "expected"),
    [
        # The 2024 equinox was at 03:06 UTC, and the Sun needs 24.2 minutes to move 1′.
        (Body.SUN, "2024-03-20T03:30", Drop.NEAR_BOUNDARY),
        (Body.SUN, "2024-03-20T03:31", KEPT),
        (Body.SUN, "2024-03-20T02:43", Drop.NEAR_BOUNDARY),
        (Body.SUN, "2024-03-20T02:42", KEPT),
        # The Moon entered Scorpio at 12:39, and needed 58 minutes to move 30′.
        (Body.MOON, "2024-01-05T13:36", Drop.NEAR_BOUNDARY),
        (Body.MOON, "2024-01-05T13:39", KEPT),
    ],
)
def test_an_instant_near_a_boundary(setting, body, instant, expected):
    assert fate(sign_at_instant.ask(setting, body, utc(instant))) is expected


@pytest.mark.parametrize("edge", [WINDOW_OPENS, WINDOW_CLOSES])
@pytest.mark.parametrize("side", [-1, 1])
@pytest.mark.parametrize(("speed", "margin"), [(10.0, 10 * MINUTE), (120 / 3600, 6 * HOUR)])
def test_an_ingress_near_an_edge_of_the_window(edge, side, speed, margin):
    for gap, expected in ((margin - SECOND, Drop.EVENT_NEAR_EDGE), (margin + SECOND, KEPT)):
        assert fate(sign_on_date.ask(staged(entry(edge + side * gap, speed)), Body.MARS, DAY)) is expected


def test_a_slowing_planet_needs_longer_to_clear_the_boundary():
    # From 40″ a day, losing 20″ a day each day, 30″ take a whole day and not 18 hours.
    for hours, expected in ((23, Drop.EVENT_NEAR_EDGE), (25, KEPT)):
        slowing = entry(WINDOW_OPENS - hours * HOUR, 40 / 3600, -20 / 3600)
        assert fate(sign_on_date.ask(staged(slowing), Body.MARS, DAY)) is expected


@pytest.mark.parametrize(
    ("clock", "expected"),
    [
        ("09:49:59", KEPT),
        ("09:50:01", Drop.EVENT_NEAR_EDGE),
        ("11:00:00", KEPT),
        ("12:09:59", Drop.EVENT_NEAR_EDGE),
        ("12:10:01", KEPT),
    ],
)
def test_a_dated_event_near_ten_or_noon(clock, expected):
    ingress, lunation = entry(utc(f"2000-06-15T{clock}")), Lunation(utc(f"2000-06-15T{clock}"), Phase.FULL)
    assert fate(ingress_date.ask(staged(ingress), ingress)) is expected
    assert fate(lunation_date.ask(staged(lunation), lunation)) is expected


@pytest.mark.parametrize("edge", [WINDOW_OPENS, WINDOW_CLOSES])
@pytest.mark.parametrize("side", [-1, 1])
def test_a_station_near_an_edge_of_the_window(edge, side):
    for gap, expected in ((6 * HOUR - SECOND, Drop.STATION_NEAR_EDGE), (6 * HOUR + SECOND, KEPT)):
        assert fate(retrograde_on_date.ask(staged(station(edge + side * gap)), Body.MARS, DAY)) is expected


@pytest.mark.parametrize(("boundary", "inwards"), [(120.0, 1), (150.0, -1)])
@pytest.mark.parametrize(("arcsec", "expected"), [(29.9, Drop.STATION_NEAR_BOUNDARY), (30.1, KEPT)])
def test_a_station_near_a_boundary_of_the_sign(boundary, inwards, arcsec, expected):
    ingress = entry(utc("2000-03-01T00:00"))
    sky = staged(ingress, station(utc("2000-06-15T12:00"), boundary + inwards * arcsec / 3600))
    assert fate(sign_on_date.ask(sky, Body.MARS, DAY)) is expected
    assert fate(ingress_date.ask(sky, ingress)) is expected


@pytest.mark.parametrize(
    ("past_the_end", "expected"),
    [
        (-SECOND, Drop.REPEAT_IN_PERIOD),
        (10 * MINUTE - SECOND, Drop.REPEAT_OUTSIDE_PERIOD),
        (10 * MINUTE + SECOND, KEPT),
    ],
)
def test_the_same_event_again_near_the_periods_end(past_the_end, expected):
    ingress, lunation = entry(utc("2000-06-03T00:00")), Lunation(utc("2000-06-03T00:00"), Phase.NEW)
    next_ingress = entry(utc("2001-01-01T12:00") + past_the_end)
    next_lunation = Lunation(utc("2000-07-01T12:00") + past_the_end, Phase.NEW)
    assert fate(ingress_date.ask(staged(ingress, next_ingress), ingress)) is expected
    assert fate(lunation_date.ask(staged(lunation, next_lunation), lunation)) is expected


@pytest.mark.parametrize(
    ("at", "expected"), [("2000-06-02T09:00", Drop.NEAR_PERIOD_END), ("2000-06-02T10:30", KEPT)]
)
def test_an_event_less_than_two_days_inside_its_period(at, expected):
    lunation = Lunation(utc(at), Phase.NEW)
    assert fate(lunation_date.ask(staged(lunation), lunation)) is expected
