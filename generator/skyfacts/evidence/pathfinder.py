"""The 101 rows of the PathFinder calculation benchmark, as its specification of 2026-08-25 has them."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from functools import partial

import numpy as np

from skyfacts.base.files import Json
from skyfacts.base.times import DAY, Grid, Span, iso
from skyfacts.base.zodiac import Body, Direction, HouseSystem
from skyfacts.engines import Engine
from skyfacts.evidence.references import CivilTime, CrossingCase, Cusp, Longitude, StationCase
from skyfacts.evidence.rows import NoValue, angle_row, attempt, civil_row, cusp_rows, time_row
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
        "request": engine.last_request,
    }
    return _angle_row(value, case.longitude_deg, floor, section="longitude", case=case.case, **about)


def _cusp_rows(engine: Engine) -> Iterator[ConformanceRow]:
    """Ask for Placidus at every place. At Tromsø the right reply is Porphyry's cusps, named as such."""
    for chart in Cusp.charts():
        rows = cusp_rows(engine, chart, HouseSystem.PLACIDUS, CUSP_FLOOR_ARCSEC, suite="pathfinder")
        for case, row in zip(chart, rows, strict=True):
            row.pathfinder_error = case.pathfinder_error_arcsec
            yield row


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


def _timing_rows(solver: Solver) -> Iterator[ConformanceRow]:
    engine = solver.engine

    def row(kind: str, floor: float, case: StationCase, found: datetime | NoValue | None) -> ConformanceRow:
        about: Json = {
            "body": case.body,
            "motion": case.motion,
            "pathfinder_error": case.pathfinder_error_min,
            "request": engine.last_request,
        }
        return _time_row(found, case.instant, floor, section="timing", case=case.case, kind=kind, **about)

    for crossing in CrossingCase.table():
        yield row("crossing", CROSSING_FLOOR_MINUTES, crossing, attempt(_crossing, solver, crossing))
    for station in StationCase.table():
        yield row("station", STATION_FLOOR_MINUTES, station, attempt(_station, engine, station))


def own_civil_rows() -> Iterator[ConformanceRow]:
    """Hold our own engine to the rows as they were frozen, with their offsets and warnings."""
    for case in CivilTime.table():
        found = civil.resolve(case.local, civil.zone_named(case.zone))
        local = found.local.replace(tzinfo=None)
        expected = (case.offset, case.resolved_local, case.warning)
        yield _time_row(
            found.instant,
            case.instant,
            floor=0.0,
            matches=(found.offset, local, found.warning or "") == expected,
            section="civil",
            case=case.case,
            zone=case.zone,
            local=case.local.isoformat(),
            reference_tzdb=case.tzdb,
            offset=found.offset,
            resolved_local=local.isoformat(),
            warning=found.warning,
            tzdb=civil.TZDB_VERSION,
        )


def outside_civil_rows(engine: Engine) -> Iterator[ConformanceRow]:
    """Take any right instant: either reading of a skipped time, and the offset in either build of the tz database."""
    for case in CivilTime.table():
        by_later_offset = case.local.replace(tzinfo=civil.zone_named(case.zone), fold=1).astimezone(UTC)
        by_own_history = civil.resolve(case.local, civil.own_zone_named(case.zone)).instant
        row = civil_row(
            engine,
            case.local,
            case.zone,
            [case.instant, by_later_offset, by_own_history],
            may_refuse=bool(case.warning),
            suite="pathfinder",
            case=case.case,
            reference_tzdb=case.tzdb,
        )
        if row.passed and by_own_history != case.instant:
            row.tzdb_build = "main" if row.reference == iso(case.instant) else "backzone"
        yield row


def sky_rows(solver: Solver) -> list[ConformanceRow]:
    """Return all the rows but the three of civil time."""
    engine = solver.engine
    longitudes = [_longitude_row(engine, case) for case in Longitude.table()]
    return [*longitudes, *_cusp_rows(engine), *_timing_rows(solver)]
