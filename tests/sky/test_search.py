"""The search on curves whose turns and crossings are known exactly."""

import numpy as np
import pytest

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
