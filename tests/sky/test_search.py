"""The search on curves whose turns and crossings are known exactly."""

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from skyfacts.sky.search import Track, find_crossings, find_turns

GRID = np.arange(-300.0, 300.0, 6.0)
SECOND = 1 / 86400


def search(curve):
    track = Track(GRID, curve(GRID) % 360)
    turns = find_turns(track, curve)
    return turns, find_crossings(track, 30.0, turns, curve)


@pytest.mark.parametrize("overshoot", [1.0, 1e-3, 1e-7])
@pytest.mark.parametrize("peak_day", [0.0, 2.5, 5.999])
def test_a_graze_between_two_samples_is_found(overshoot, peak_day):
    turns, crossings = search(lambda days: 360 + overshoot - 1e-4 * (days - peak_day) ** 2)
    half = (overshoot / 1e-4) ** 0.5
    assert turns.days == pytest.approx([peak_day], abs=SECOND)
    assert crossings.days == pytest.approx([peak_day - half, peak_day + half], abs=SECOND)
    assert crossings.decreasing.tolist() == [False, True]


def test_a_near_miss_is_no_crossing():
    turns, crossings = search(lambda days: 30 - 1e-7 - 1e-4 * (days - 2.5) ** 2)
    assert (turns.to_decreasing.tolist(), len(crossings.days)) == ([True], 0)


def test_steady_motion_crosses_each_line_once_through_many_wraps():
    _, crossings = search(lambda days: 4.0 * days + 1.0)
    assert np.diff(crossings.multiple).tolist() == [1] * (len(crossings.days) - 1)
    assert crossings.days == pytest.approx(np.arange(-32, 33) * 7.5 - 0.25, abs=SECOND)


@pytest.mark.parametrize("seed", range(10))
def test_loops_match_a_brute_force_scan_despite_ripples_too_fast_for_the_grid(seed):
    start, period, size = np.random.default_rng(seed).uniform((0, 80, 15), (360, 200, 40))

    def curve(days):
        return start + 0.3 * days + size * np.sin(2 * np.pi * days / period) + 1e-3 * np.sin(days)

    turns, crossings = search(curve)
    fine = np.arange(GRID[9], GRID[-10], 0.002)
    assert crossings.days == pytest.approx(fine[np.flatnonzero(np.diff(curve(fine) // 30))], abs=0.0021)
    rising = np.diff(curve(fine)) > 0
    assert turns.days == pytest.approx(fine[np.flatnonzero(np.diff(rising)) + 1], abs=0.0021)


# The days between which a track on GRID interpolates.
FIRST, LAST = GRID[9], GRID[-10]


@given(start=st.floats(0, 360), speed=st.floats(0.01, 4.9), sign=st.sampled_from([-1, 1]))
def test_any_steady_motion_crosses_each_line_when_arithmetic_says(start, speed, sign):
    roots = np.sort((30.0 * np.arange(-60, 60) - start) / (sign * speed))
    assume(np.abs(roots[:, None] - [FIRST, LAST]).min() > 0.01)
    turns, crossings = search(lambda days: start + sign * speed * days)
    assert len(turns.days) == 0
    assert crossings.days == pytest.approx(roots[(roots > FIRST) & (roots < LAST)], abs=SECOND)
    assert crossings.decreasing.tolist() == [sign < 0] * len(crossings.days)


@given(
    line=st.integers(0, 12),
    peak_day=st.floats(-100, 100),
    half=st.floats(0.05, 100),
    sign=st.sampled_from([-1, 1]),
)
def test_any_parabola_turns_at_its_vertex_and_crosses_at_its_roots(line, peak_day, half, sign):
    turns, crossings = search(lambda days: 30 * line + sign * 1e-4 * (half**2 - (days - peak_day) ** 2))
    assert turns.days == pytest.approx([peak_day], abs=SECOND)
    assert turns.to_decreasing.tolist() == [sign > 0]
    assert crossings.days == pytest.approx([peak_day - half, peak_day + half], abs=SECOND)
    assert crossings.decreasing.tolist() == [sign < 0, sign > 0]


@given(start=st.floats(0, 360), period=st.floats(80, 200), size=st.floats(15, 40), phase=st.floats(0, 6.28))
def test_any_loop_matches_a_brute_force_scan(start, period, size, phase):
    def curve(days):
        return start + 0.3 * days + size * np.sin(phase + 2 * np.pi * days / period)

    fine = np.arange(FIRST, LAST, 0.002)
    scanned_crossings = fine[np.flatnonzero(np.diff(curve(fine) // 30))]
    scanned_turns = fine[np.flatnonzero(np.diff(np.diff(curve(fine)) > 0)) + 1]
    turns, crossings = search(curve)
    for found, scanned in ((crossings.days, scanned_crossings), (turns.days, scanned_turns)):
        # An event at the very end of the track may fall on either side of it.
        assume((np.abs(np.abs(scanned) - 239.5) > 0.01).all())
        assert found[np.abs(found) < 239.5] == pytest.approx(scanned[np.abs(scanned) < 239.5], abs=0.0021)
