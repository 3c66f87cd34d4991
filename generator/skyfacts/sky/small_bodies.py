"""Chiron, integrated under DE440's Sun and nine barycentres."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from scipy.integrate import solve_ivp
from scipy.interpolate import CubicHermiteSpline
from skyfield.constants import AU_KM

from skyfacts.base.times import SECONDS_PER_DAY
from skyfacts.base.zodiac import Body
from skyfacts.sky.clock import Floats
from skyfacts.sky.coverage import OutsideChironsYearsError
from skyfacts.sky.orbits import NAIF_CODES, Epochs, orbit_of

# Heliocentric position and then velocity at J2000, in au and days: solution JPL#171, from NASA JPL Horizons.
CHIRON_AT_J2000 = (
    -3.529597323721606,
    -8.675401114502414,
    -2.935904700117773,
    0.004971227226758336,
    -0.003626418894486951,
    -0.0008257960206970693,
)
# Fifty years either way, as far as the result has been compared with Horizons, and the spare samples of a search.
_REACH_DAYS = 18_440.0
# GM in km³/s² by NAIF code, as the comments in DE440's kernel give them.
_GM = {
    10: 132_712_440_041.279419,
    1: 22_031.868551,
    2: 324_858.592,
    3: 403_503.235625,
    4: 42_828.375816,
    5: 126_712_764.1,
    6: 37_940_584.8418,
    7: 5_794_556.4,
    8: 6_836_527.10058,
    9: 975.5,
}
_GM_IN_AU_AND_DAYS = np.array(list(_GM.values())) * SECONDS_PER_DAY**2 / AU_KM**3
# The integrator asks for one instant at a time, which Skyfield is slow at, so it reads a table.
_TABLE_STEP_DAYS = 8.0
# Left to choose its steps, the integrator chooses others on other processors, and moves Chiron by 0.03″.
# At 20 days it is so far inside its tolerance that every step is the same everywhere.
_STEPS: dict[str, Any] = {"rtol": 1e-11, "atol": 1e-11, "max_step": 20.0}


@cache
def _path(end: float) -> Callable[[Floats], Floats]:
    """Position and velocity, from J2000 to the day `end`."""
    table_days = np.arange(
        min(0, end) - _TABLE_STEP_DAYS, max(0, end) + 2 * _TABLE_STEP_DAYS, _TABLE_STEP_DAYS
    )
    states = np.array([orbit_of(code)(Epochs.of(table_days)) for code in _GM])
    masses_at = CubicHermiteSpline(table_days, states[:, 0], states[:, 1], axis=-1)

    def rate(day: float, state: Floats) -> Floats:
        towards = masses_at(day) - state[:3]
        pull = _GM_IN_AU_AND_DAYS / np.linalg.norm(towards, axis=1) ** 3
        return np.concatenate([state[3:], pull @ towards])

    sun = np.concatenate(orbit_of(NAIF_CODES[Body.SUN])(Epochs.of(np.zeros(1))))[:, 0]
    path = solve_ivp(rate, (0.0, end), sun + CHIRON_AT_J2000, "DOP853", dense_output=True, **_STEPS).sol
    assert path is not None
    return path


def chiron_orbit(epochs: Epochs) -> tuple[Floats, Floats]:
    days = epochs.whole + epochs.fraction
    if np.abs(days).max() > _REACH_DAYS:
        raise OutsideChironsYearsError
    states = np.empty((6, len(days)))
    for end, chosen in ((-_REACH_DAYS, days < 0), (_REACH_DAYS, days >= 0)):
        # Each half takes a while to integrate, so it waits until it is needed.
        if chosen.any():
            states[:, chosen] = _path(end)(days[chosen])
    return states[:3], states[3:]
