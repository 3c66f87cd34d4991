"""The 101 rows of the PathFinder calculation benchmark, as its specification of 2026-08-25 has them."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import cache, partial

import numpy as np

from skyfacts.base.files import Json
from skyfacts.base.times import DAY, Grid, Span, iso
from skyfacts.base.zodiac import Body, Direction, HouseSystem
from skyfacts.engines import Engine
from skyfacts.engines.own import OwnEngine
from skyfacts.evidence.references import CivilTime, CrossingCase, Cusp, Longitude, StationCase
from skyfacts.evidence.rows import NoValue, angle_row, attempt, time_row
from skyfacts.formats.evidence import ConformanceRow
from skyfacts.questions.solver import Solver
from skyfacts.sky import civil

LONGITUDE_FLOOR_ARCSEC = 60.0
CHIRON_FLOOR_ARCSEC = 1800.0
CUSP_FLOOR_ARCSEC = 3600.0
CROSSING_FLOOR_MINUTES = 90.0
STATION_FLOOR_MINUTES = 360.0
_STATION_STEP = timedelta(minutes=10)

_angle_row = partial(angle_row, suite="pathfinder")
_time_row = partial(time_row, suite="pathfinder")


def _longitude_row(engine: Engine, case: Longitude) -> ConformanceRow:
    if case.body == "Chiron":
        value = attempt(engine.chiron, case.instant)
        floor = CHIRON_FLOOR_ARCSEC
    else:
        value = attempt(engine.longitude, Body(case.body), case.instant)
        floor = LONGITUDE_FLOOR_ARCSEC
    about: Json = {
        "body": case.body,
        "instant": iso(case.instant),
        "pathfinder_error": case.pathfinder_error_arcsec,
    }
    return _angle_row(value, case.longitude_deg, floor, section="longitude", case=case.case, **about)


def _cusp_rows(engine: Engine) -> Iterator[ConformanceRow]:
    """Ask for Placidus at every place. At Tromsø the right reply is Porphyry's cusps, named as such."""
    cusps_at = cache(partial(attempt, engine.cusps))
    for case in Cusp.table():
        found = cusps_at(case.instant_ut1, case.latitude_deg, case.longitude_east_deg, HouseSystem.PLACIDUS)
        value = found if isinstance(found, NoValue) else found.longitudes[case.cusp - 1]
        system = None if isinstance(found, NoValue) else found.system
        yield _angle_row(
            value,
            case.longitude_deg,
            CUSP_FLOOR_ARCSEC,
            matches=system == case.system,
            section="cusp",
            case=case.case,
            cusp=case.cusp,
            system=system,
            reference_system=case.system,
            instant=iso(case.instant_ut1),
            pathfinder_error=case.pathfinder_error_arcsec,
        )


def _crossing(solver: Solver, case: CrossingCase) -> datetime | None:
    """Find the crossing in the case's window. One in the wrong direction does not count."""
    window = Span(case.window_start, case.window_start + case.window_days * DAY)
    at = solver.find_passage(case.body, None, case.longitude_deg, window)
    if at is None:
        return None
    is_backward = solver.is_retrograde(case.body, at.replace(microsecond=0))
    return at if is_backward == (case.motion is Direction.RETROGRADE) else None


def _station(engine: Engine, case: StationCase) -> datetime | None:
    """Use the specification's own method: the extremum on a 10-minute grid, and a parabola through it."""
    grid = Grid(case.window_start, _STATION_STEP, case.window_days * DAY // _STATION_STEP)
    angle = np.unwrap(engine.longitudes(case.body, grid), period=360.0)
    extremum = angle.max() if case.motion is Direction.RETROGRADE else angle.min()
    ties = np.flatnonzero(angle == extremum)
    first, last = int(ties[0]), int(ties[-1])
    if first == 0 or last == grid.size - 1:
        return None
    if first < last:  # an engine that rounds its figures stays at the extremum for a while
        return grid.time((first + last) / 2)
    before, peak, after = angle[first - 1 : first + 2].tolist()
    return grid.time(first + (before - after) / (2 * (before - 2 * peak + after)))


def _timing_row(
    kind: str, floor: float, case: StationCase, found: datetime | NoValue | None
) -> ConformanceRow:
    about: Json = {"body": case.body, "motion": case.motion, "pathfinder_error": case.pathfinder_error_min}
    return _time_row(found, case.instant, floor, section="timing", case=case.case, kind=kind, **about)


def _own_civil_details(case: CivilTime) -> Json:
    """Hold our own engine to the offset and the warning too. An outside engine gives only the instant."""
    found = civil.resolve(case.local, civil.zone_named(case.zone))
    local = found.local.replace(tzinfo=None)
    expected = (case.offset, case.resolved_local, case.warning)
    return {
        "matches": (found.offset, local, found.warning or "") == expected,
        "offset": found.offset,
        "resolved_local": local.isoformat(),
        "warning": found.warning,
        "tzdb": civil.TZDB_VERSION,
    }


def _civil_row(engine: Engine, case: CivilTime) -> ConformanceRow:
    return _time_row(
        attempt(engine.civil, case.local, case.zone),
        case.instant,
        floor=0.0,
        section="civil",
        case=case.case,
        zone=case.zone,
        local=case.local.isoformat(),
        reference_tzdb=case.tzdb,
        **(_own_civil_details(case) if isinstance(engine, OwnEngine) else {}),
    )


def rows(solver: Solver) -> list[ConformanceRow]:
    engine = solver.engine
    return [
        *(_longitude_row(engine, case) for case in Longitude.table()),
        *_cusp_rows(engine),
        *(
            _timing_row("crossing", CROSSING_FLOOR_MINUTES, case, attempt(_crossing, solver, case))
            for case in CrossingCase.table()
        ),
        *(
            _timing_row("station", STATION_FLOOR_MINUTES, case, attempt(_station, engine, case))
            for case in StationCase.table()
        ),
        *(_civil_row(engine, case) for case in CivilTime.table()),
    ]
