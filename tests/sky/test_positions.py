from datetime import timedelta

import numpy as np
import pytest

from skyfacts.base.times import J2000_JD
from skyfacts.base.zodiac import Body
from skyfacts.sky import clock, time_data
from skyfacts.sky.positions import longitudes
from skyfacts.sky.search import wrapped
from tests.helpers import assert_refused, spawn, utc
from tests.sky import plain_skyfield

INSTANTS = [
    utc("1800-01-01") + timedelta(minutes=int(m)) for m in np.random.default_rng(1).integers(0, 210e6, 120)
]


@pytest.mark.parametrize("body", Body)
def test_longitudes_are_those_of_plain_skyfield(body):
    time = plain_skyfield.on_the_clock(INSTANTS)
    ours = longitudes(body, time.tt - J2000_JD)
    assert np.abs(wrapped(ours - plain_skyfield.longitudes(body, time))).max() * 3600 < 0.005


def test_the_pinned_clock_is_ut1_and_then_utc():
    expected = plain_skyfield.on_the_clock(INSTANTS).tt - J2000_JD
    assert np.abs(clock.tt_days_at(INSTANTS) - expected).max() * 86400 < 0.02


@pytest.mark.parametrize(
    ("instant", "tt_minus_utc"),
    [("1972-01-01", 42.184), ("2016-12-31T23:59:59", 68.184), ("2017-01-01", 69.184), ("2199-12-31", 69.184)],
)
def test_leap_seconds_count_and_the_last_is_held(instant, tt_minus_utc):
    days = clock.tt_days_at([utc(instant)])
    elapsed = (utc(instant) - utc("2000-01-01T12:00")).total_seconds()
    assert days[0] * 86400 - elapsed == pytest.approx(tt_minus_utc, abs=1e-4)
    assert clock.instants_at(days) == [utc(instant)]


def test_the_uncertainty_bound_covers_skyfields_own_forecast():
    for year in range(2027, 2200):
        forecast = plain_skyfield.TIMESCALE.utc(year + 1).delta_t
        assert abs(forecast - 69.184) < time_data.uncertainty_seconds(year)


def test_uranus_keeps_moving_forward_behind_the_sun():
    days = clock.tt_days_at([utc("2029-06-03")]) + np.arange(0, 3, 1 / 1440)
    plain = plain_skyfield.longitudes("Uranus", plain_skyfield.TIMESCALE.tt_jd(J2000_JD, days))
    assert np.diff(plain).min() < 0
    assert np.diff(longitudes(Body.URANUS, days)).min() > 0


def test_a_missing_or_wrong_kernel_is_named(tmp_path):
    kernel = tmp_path / "de440.bsp"
    assert_refused(spawn("check", env={"SKYFACTS_KERNEL": str(kernel)}), "no ephemeris kernel", str(kernel))
    kernel.write_bytes(b"DAF/SPK")
    done = spawn("site", "--out", tmp_path / "site", env={"SKYFACTS_KERNEL": str(kernel)})
    assert_refused(done, "is not DE440")
    assert not (tmp_path / "site").exists()
