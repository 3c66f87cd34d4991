"""A wrong ayanamsa. It is judged by the engine's own tropical longitudes, so that their faults do not count twice."""

from collections.abc import Collection, Iterator, Sequence

import numpy as np

from skyfacts.base.zodiac import ARCSEC_PER_DEGREE
from skyfacts.evidence.charts import SIDEREAL_FLOOR_ARCSEC
from skyfacts.evidence.findings.fault import (
    Fault,
    angle_text,
    column,
    from_radians,
    may_be_radians,
    near_worst,
    signed,
    sizes,
    typical,
)
from skyfacts.evidence.findings.longitudes import AYANAMSA_REACH, J2000, RADIANS
from skyfacts.formats.evidence import ConformanceRow, Finding
from skyfacts.sky.clock import Floats

AYANAMSA = Fault(
    "ayanamsa",
    "uses another ayanamsa than Lahiri's, or one that does not grow",
    "Subtract Lahiri's ayanamsa, which was 23°51′ in 2000 and grows by 50.3″ a year.",
)
FAULTS = (AYANAMSA,)

# How many degrees each exceeds Lahiri's by, in Swiss Ephemeris.
_OTHERS = {
    "Fagan and Bradley's": 0.8832,
    "Krishnamurti's": -0.0969,
    "Raman's": -1.4463,
    "Yukteshwar's": -1.3783,
}
_SAME_WITHIN_DEGREES = 0.01
_FEWEST_ROWS = 4
# If the tropical longitudes are further off than this, in arcseconds, nothing can be judged by them.
_WILD = 5 * ARCSEC_PER_DEGREE


def _another(gap: float) -> Fault:
    size = f"{angle_text(abs(gap) * ARCSEC_PER_DEGREE)} {'more' if gap > 0 else 'less'} than Lahiri's"
    for name, known in _OTHERS.items():
        if abs(gap - known) < _SAME_WITHIN_DEGREES:
            return AYANAMSA.in_detail(f"uses an ayanamsa that is {size}, as {name} is")
    return AYANAMSA.in_detail(f"uses an ayanamsa that is {size}")


def _models(used: Floats, lahiri: Floats, named: Collection[str]) -> Iterator[tuple[Fault, Floats]]:
    """Yield each wrong ayanamsa that may be the one used, with its values."""
    yield AYANAMSA.in_detail("subtracts no ayanamsa from its sidereal longitudes"), np.zeros_like(used)
    gap = typical(used - lahiri)
    if abs(gap) > AYANAMSA_REACH:
        return
    yield _another(gap), lahiri + gap
    # From the equinox of J2000, even the right ayanamsa does not grow.
    if J2000.name not in named:
        fixed = typical(used)
        yield AYANAMSA.in_detail(f"uses an ayanamsa that stays at {fixed:.2f}°"), np.full_like(used, fixed)


def findings(rows: Sequence[ConformanceRow], named: Collection[str]) -> list[Finding]:
    """`named` holds the faults that the tropical longitudes are known to have."""
    rows = [row for row in rows if row.tropical is not None]
    if len(rows) < _FEWEST_ROWS:
        return []
    values = column(rows, "value")
    tropical = column(rows, "tropical")
    if RADIANS.name in named:
        tropical = from_radians(tropical)
        values = from_radians(values) if may_be_radians(values) else values
    reference = column(rows, "reference")
    reference_tropical = column(rows, "reference_tropical")
    used = signed(tropical - values)
    lahiri = signed(reference_tropical - reference)
    error = typical(sizes(used - lahiri))
    # An engine whose sidereal longitudes are right has no such fault, whatever its tropical ones are.
    is_wrong = min(error, typical(sizes(values - reference))) > SIDEREAL_FLOOR_ARCSEC
    if not is_wrong or typical(sizes(tropical - reference_tropical)) > _WILD:
        return []
    for fault, model in _models(used, lahiri, named):
        left = sizes(used - model)
        if near_worst(left) <= SIDEREAL_FLOOR_ARCSEC:
            return [fault.finding("the ayanamsa", error, typical(left))]
    return []
