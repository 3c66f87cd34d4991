"""One comparison of an engine with a reference."""

from collections.abc import Callable
from datetime import datetime
from typing import Any, NamedTuple, TypeVar

from skyfacts.base.times import iso
from skyfacts.base.zodiac import ARCSEC_PER_DEGREE, angle_between
from skyfacts.engines import EngineError, UnsupportedError
from skyfacts.formats.evidence import ConformanceRow, RowStatus

_T = TypeVar("_T")


class NoValue(NamedTuple):
    """It stands for a value that the engine did not give."""

    status: RowStatus
    reason: str


def attempt(compute: Callable[..., _T], *arguments: object) -> _T | NoValue:
    try:
        return compute(*arguments)
    except UnsupportedError as error:
        return NoValue(RowStatus.UNSUPPORTED, str(error))
    except EngineError as error:
        return NoValue(RowStatus.ERRORED, str(error))


def _verdict(value: object, passed: bool) -> dict[str, Any]:
    if isinstance(value, NoValue):
        return {"passed": False, **value._asdict()}
    return {"passed": passed, "status": RowStatus.PASSED if passed else RowStatus.FAILED}


def arcsec_apart(value: float, reference: float) -> float:
    return round(abs(angle_between(value, reference)) * ARCSEC_PER_DEGREE, 4)


def angle_row(
    value: float | NoValue, reference: float, floor: float | None, *, matches: bool = True, **case: Any
) -> ConformanceRow:
    """Compare an angle with its reference. `matches` is whether all else that must be equal is."""
    measured: dict[str, Any] = {"value": None, "error": None}
    if not isinstance(value, NoValue):
        error = arcsec_apart(value, reference)
        degrees = round(abs(angle_between(value, reference)), 8)
        measured = {"value": round(value, 8), "error": error, "error_deg": degrees}
        matches = matches and (floor is None or error <= floor)
    return ConformanceRow(
        **measured, reference=reference, unit="arcsec", floor=floor, **_verdict(value, matches), **case
    )


def _to_the_millisecond(instant: datetime) -> datetime:
    return instant.replace(microsecond=instant.microsecond // 1000 * 1000)


def time_row(
    value: datetime | NoValue | None,
    reference: datetime | None,
    floor: float | None,
    *,
    matches: bool = True,
    **case: Any,
) -> ConformanceRow:
    """Compare a time with its reference, in minutes. `matches` is whether all else that must be equal is."""
    found = value if isinstance(value, datetime) else None
    error = round(abs((found - reference).total_seconds()) / 60, 4) if found and reference else None
    meets_floor = floor is None or (error is not None and error <= floor)
    return ConformanceRow(
        value=iso(_to_the_millisecond(found)) if found else None,
        reference=iso(reference) if reference else None,
        error=error,
        unit="min",
        floor=floor,
        **_verdict(value, matches and meets_floor),
        **case,
    )
