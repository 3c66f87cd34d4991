"""One comparison of an engine with a reference."""

from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple, TypeVar

from skyfacts.base.times import iso
from skyfacts.base.zodiac import ARCSEC_PER_DEGREE, HouseSystem, angle_between
from skyfacts.engines import Engine, EngineError, UnsupportedError
from skyfacts.evidence.references import HouseCusp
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
        reference=iso(reference.astimezone(UTC)) if reference else None,
        error=error,
        unit="min",
        floor=floor,
        **_verdict(value, matches and meets_floor),
        **case,
    )


def _excused(value: _T | NoValue) -> _T | NoValue:
    """Take an error as a refusal, for a request that has no one right answer."""
    return value._replace(status=RowStatus.UNSUPPORTED) if isinstance(value, NoValue) else value


def cusp_rows(
    engine: Engine, chart: Sequence[HouseCusp], asked: HouseSystem, floor: float, **suite: Any
) -> Iterator[ConformanceRow]:
    """Compare the cusps of a chart with their references, which must be in the system that the engine names.

    Where the system that is asked for is undefined, the engine may refuse, or name a fallback of its own.
    """
    first = chart[0]
    found = attempt(engine.cusps, first.instant_ut1, first.latitude_deg, first.longitude_east_deg, asked)
    system = None if isinstance(found, NoValue) else found.system
    if first.system is not asked:
        found = _excused(found)
        if system not in (None, asked, first.system):
            found = NoValue(RowStatus.UNSUPPORTED, f"it falls back on {system}, which has no reference here")
    for case in chart:
        yield angle_row(
            found if isinstance(found, NoValue) else found.longitudes[case.cusp - 1],
            case.longitude_deg,
            floor,
            matches=system == case.system,
            section="cusp",
            case=case.case,
            cusp=case.cusp,
            system=system,
            requested_system=asked,
            reference_system=case.system,
            instant=iso(case.instant_ut1),
            latitude=case.latitude_deg,
            longitude=case.longitude_east_deg,
            request=engine.last_request,
            **suite,
        )


def civil_row(
    engine: Engine,
    local: datetime,
    zone: str,
    readings: Sequence[datetime],
    *,
    may_refuse: bool = False,
    **case: Any,
) -> ConformanceRow:
    """Compare the instant of a clock time with its readings, any of which is right."""
    found = attempt(engine.civil, local, zone)
    return time_row(
        _excused(found) if may_refuse else found,
        found if isinstance(found, datetime) and found in readings else readings[0],
        floor=0.0,
        section="civil",
        zone=zone,
        local=local.isoformat(),
        request=engine.last_request,
        **case,
    )
