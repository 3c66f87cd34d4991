from datetime import timedelta

import numpy as np
import pytest

from skyfacts.base.times import Span, years
from skyfacts.base.zodiac import Body, Direction, Sign
from skyfacts.sky.event_types import within
from skyfacts.sky.events import Sky
from tests.helpers import utc
from tests.sky import plain_skyfield


def test_the_totals_are_those_of_swiss_ephemeris(setting):
    sky, span = setting.sky, years(1900, 2049)
    assert sum(len(within(sky.ingresses(body), span)) for body in Body) == 31_505
    assert sum(len(within(sky.stations(body), span)) for body in Body) == 2_732
    assert len(within(sky.lunations, span)) == 7_422


def some(events):
    return events[:: len(events) // 150 + 1]


@pytest.mark.parametrize("body", Body)
def test_ingresses_are_within_a_second_of_a_skyfield_root(setting, body):
    ingresses = some(setting.sky.ingresses(body))
    found = plain_skyfield.longitudes(body, plain_skyfield.on_the_clock([each.at for each in ingresses]))
    lines = np.array([(each.leaves if each.retrograde else each.sign).first_degree for each in ingresses])
    arcsec = np.abs((found - lines + 180) % 360 - 180) * 3600
    arcsec_in_a_second = np.abs([each.speed for each in ingresses]) / 24
    assert (arcsec <= np.maximum(arcsec_in_a_second, 0.005)).all()


def test_lunations_are_within_a_second_of_a_skyfield_root(setting):
    lunations = some(setting.sky.lunations)
    time = plain_skyfield.on_the_clock([each.at for each in lunations])
    elongation = plain_skyfield.longitudes("Moon", time) - plain_skyfield.longitudes("Sun", time)
    gaps = (elongation - [each.phase.elongation for each in lunations] + 180) % 360 - 180
    assert np.abs(gaps).max() * 3600 < 0.44  # the Moon's least gain on the Sun in a second


def test_a_short_span_finds_what_a_long_one_does(setting):
    span = Span(utc("2024-04-01"), utc("2024-05-01"))
    short = Sky(span)
    assert short.lunations == within(setting.sky.lunations, span)
    assert [(s.at.day, s.type) for s in short.stations(Body.MERCURY)] == [
        (1, Direction.RETROGRADE),
        (25, Direction.DIRECT),
    ]
    for body in Body:
        assert [i[:4] for i in short.ingresses(body)] == [
            i[:4] for i in within(setting.sky.ingresses(body), span)
        ]


def test_a_span_without_events_still_knows_sign_and_direction():
    start = utc("2024-04-10")
    sky = Sky(Span(start, start + timedelta(hours=1)))
    assert sky.sign_before(Body.MERCURY, start) is Sign.ARIES
    assert [sky.retrograde_before(body, start) for body in (Body.MERCURY, Body.MARS, Body.SUN)] == [
        True,
        False,
        False,
    ]
