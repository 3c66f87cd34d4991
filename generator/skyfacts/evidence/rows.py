"""One comparison of the engine with a reference."""

from datetime import datetime
from typing import Any

from skyfacts.base.times import iso
from skyfacts.base.zodiac import ARCSEC_PER_DEGREE, angle_between
from skyfacts.formats.evidence import ConformanceRow


def arcsec_apart(value: float, reference: float) -> float:
    return round(abs(angle_between(value, reference)) * ARCSEC_PER_DEGREE, 4)


def angle_row(
    value: float, reference: float, floor: float, *, matches: bool = True, **case: Any
) -> ConformanceRow:
    """`matches` is whether all that must be equal besides the value is."""
    degrees, error = abs(angle_between(value, reference)), arcsec_apart(value, reference)
    measured: dict[str, Any] = {
        "value": round(value, 8),
        "reference": reference,
        "error": error,
        "error_deg": round(degrees, 8),
    }
    return ConformanceRow(**measured, unit="arcsec", floor=floor, passed=matches and error <= floor, **case)


def time_row(
    value: datetime | None, reference: datetime, floor: float, *, matches: bool = True, **case: Any
) -> ConformanceRow:
    error = None if value is None else round(abs((value - reference).total_seconds()) / 60, 4)
    shown = iso(value.replace(microsecond=value.microsecond // 1000 * 1000)) if value else None
    passed = matches and error is not None and error <= floor
    return ConformanceRow(
        value=shown, reference=iso(reference), error=error, unit="min", floor=floor, passed=passed, **case
    )
