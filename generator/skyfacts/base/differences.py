"""Comparing two JSON values, forgiving only noise in the last digit."""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from skyfacts.base.errors import quoted
from skyfacts.base.zodiac import ARCSEC_PER_DEGREE

NOISE_SECONDS = 1.0
NOISE_ARCSEC = 0.001
# Lets a difference of exactly one last digit through, which floats overstate.
_SLACK = 1.0001
_INSTANT = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-9]{2}(\.[0-9]+)?Z")
# Fields that come out of a calculation. All others, such as a window's edges, must be equal.
_NOISE = {
    "lon": NOISE_ARCSEC / ARCSEC_PER_DEGREE,
    "degreeInSign": NOISE_ARCSEC / ARCSEC_PER_DEGREE,
    "degreesPerDay": NOISE_ARCSEC / ARCSEC_PER_DEGREE,
    **dict.fromkeys(("orb", "elongation"), NOISE_ARCSEC / ARCSEC_PER_DEGREE),
    "illuminated": 0.001,
    "boundaryMarginArcsec": NOISE_ARCSEC,
    "at": NOISE_SECONDS,
    "largestGapSeconds": NOISE_SECONDS,
    **dict.fromkeys(("medianSeconds", "worstSeconds"), NOISE_SECONDS),
    **dict.fromkeys(("medianArcsec", "worstArcsec", "moonArcsec", "othersArcsec"), NOISE_ARCSEC),
}


def _as_number(value: object) -> float | None:
    if isinstance(value, str) and _INSTANT.fullmatch(value):
        try:
            return datetime.fromisoformat(value).timestamp()
        except ValueError:
            return None
    return float(value) if isinstance(value, int | float) and not isinstance(value, bool) else None


def within_noise(stored: object, fresh: object, noise: float) -> bool:
    then = _as_number(stored)
    now = _as_number(fresh)
    if then is None or now is None or not noise:
        # Python takes True for 1, which JSON does not.
        return stored == fresh and isinstance(stored, bool) == isinstance(fresh, bool)
    return abs(then - now) <= noise * _SLACK


def without_additions(fresh: Any, stored: object) -> Any:
    """`fresh` with only the fields that `stored` has."""
    if isinstance(fresh, dict) and isinstance(stored, dict):
        return {name: without_additions(each, stored[name]) for name, each in fresh.items() if name in stored}
    if isinstance(fresh, list) and isinstance(stored, list) and len(fresh) == len(stored):
        return list(map(without_additions, fresh, stored))
    return fresh


def differences(stored: object, fresh: object, path: str = "") -> Iterator[str]:
    """A phrase for each place where the two differ."""
    if isinstance(stored, dict) and isinstance(fresh, dict):
        for name in stored | fresh:
            yield from differences(stored.get(name), fresh.get(name), f"{path}.{name}".lstrip("."))
    elif isinstance(stored, list) and isinstance(fresh, list) and len(stored) == len(fresh):
        for index, pair in enumerate(zip(stored, fresh, strict=True)):
            yield from differences(*pair, f"{path}[{index}]")
    else:
        _, _, field = path.rpartition(".")
        if not within_noise(stored, fresh, _NOISE.get(field, 0.0)):
            yield f"{path} is {quoted(stored)} in the file but {quoted(fresh)} now"
