"""The orbit of a small body such as Chiron, integrated under DE440's Sun and nine barycentres."""

from typing import Any

import numpy as np
from scipy.integrate import solve_ivp
from scipy.interpolate import CubicHermiteSpline
from skyfield.constants import AU_KM

from skyfacts.base.times import SECONDS_PER_DAY
from skyfacts.base.zodiac import Body
from skyfacts.sky.clock import Floats
from skyfacts.sky.positions import NAIF_CODES, Orbit, orbit_of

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


def integrated_orbit(epoch: float, heliocentric: Floats, first: float, last: float) -> Orbit:
    """From a position and velocity (au, days) at `epoch`, over the TT days `first` to `last` around it."""
    table_days = np.arange(first - _TABLE_STEP_DAYS, last + 2 * _TABLE_STEP_DAYS, _TABLE_STEP_DAYS)
    states = np.array([orbit_of(code)(table_days) for code in _GM])
    masses_at = CubicHermiteSpline(table_days, states[:, 0], states[:, 1], axis=-1)

    def rate(day: float, state: Floats) -> Floats:
        towards = masses_at(day) - state[:3]
        pull = _GM_IN_AU_AND_DAYS / np.linalg.norm(towards, axis=1) ** 3
        return np.concatenate([state[3:], pull @ towards])

    start = heliocentric + np.concatenate(orbit_of(NAIF_CODES[Body.SUN])(np.array([epoch])))[:, 0]
    backward, forward = (
        solve_ivp(rate, (epoch, end), start, "DOP853", dense_output=True, **_STEPS).sol
        for end in (first, last)
    )
    assert backward is not None and forward is not None

    def orbit(days: Floats) -> tuple[Floats, Floats]:
        found = np.where(days < epoch, backward(np.minimum(days, epoch)), forward(np.maximum(days, epoch)))
        return found[:3], found[3:]

    return orbit
