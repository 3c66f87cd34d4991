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
    """Each variant is taken both with and without nutation, since programs differ on that too."""
    first, last = tt_days_at(years(FIRST_YEAR, LAST_YEAR)).tolist()
    swiss, days = SwissEphemeris(), np.arange(first, last, _STEP_DAYS)
    ours = ayanamsa(days)
    gaps = {
        variant: max(
            np.abs(swiss.ayanamsas(variant, days, nutation) - ours).max() for nutation in (True, False)
        )
        for variant in _VARIANTS
    }
    return LahiriVariants(largest_arcsec={name: round(gap * ARCSEC_PER_DEGREE) for name, gap in gaps.items()})
