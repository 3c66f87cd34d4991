"""How far the variants of Lahiri's ayanamsa in Swiss Ephemeris are from ours, over all the years that can be drawn."""

from pathlib import Path

import numpy as np

from skyfacts.base.times import FIRST_YEAR, LAST_YEAR, years
from skyfacts.base.zodiac import ARCSEC_PER_DEGREE
from skyfacts.engines.libraries import SwissEphemeris
from skyfacts.evidence.references import conformance_folder
from skyfacts.formats.evidence import LahiriVariants
from skyfacts.sky.clock import tt_days_at
from skyfacts.sky.sidereal import ayanamsa

_VARIANTS = ("LAHIRI", "LAHIRI_ICRC", "LAHIRI_1940", "LAHIRI_VP285", "TRUE_CITRA")
_STEP_DAYS = 47.0


def record_path() -> Path:
    return conformance_folder() / "lahiri-variants.json"


def measure() -> LahiriVariants:
    """Find each variant's largest gap, both with and without nutation, since programs differ on that too."""
    first, last = tt_days_at(years(FIRST_YEAR, LAST_YEAR)).tolist()
    days = np.arange(first, last, _STEP_DAYS)
    swiss = SwissEphemeris()
    ours = ayanamsa(days)
    largest_arcsec = {}
    for variant in _VARIANTS:
        gaps = [np.abs(swiss.ayanamsas(variant, days, nutation) - ours).max() for nutation in (True, False)]
        largest_arcsec[variant] = round(max(gaps) * ARCSEC_PER_DEGREE)
    return LahiriVariants(largest_arcsec=largest_arcsec)
