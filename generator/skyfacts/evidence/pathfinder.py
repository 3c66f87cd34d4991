"""The 101 rows of the PathFinder calculation benchmark, as its specification of 2026-08-25 has them."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from skyfacts.base.files import Json
from skyfacts.base.times import DAY, Span, from_timestamp, iso
from skyfacts.base.zodiac import Body, Direction
from skyfacts.evidence.references import CivilTime, CrossingTime, Cusp, Longitude, StationTime
from skyfacts.evidence.rows import angle_row, time_row
from skyfacts.formats.evidence import ConformanceRow
from skyfacts.sky import civil
from skyfacts.sky.clock import Floats, timestamps_at, tt_days_at
from skyfacts.sky.events import Sky
from skyfacts.sky.houses import houses
from skyfacts.sky.positions import longitude_at, longitudes
from skyfacts.sky.small_bodies import chiron_longitudes

LONGITUDE_FLOOR_ARCSEC = 60.0
CHIRON_FLOOR_ARCSEC = 1800.0
CUSP_FLOOR_ARCSEC = 3600.0
CROSSING_FLOOR_MINUTES = 90.0
STATION_FLOOR_MINUTES = 360.0
_STATION_GRID_DAYS = 10 / 1440
_angle_row, _time_row = partial(angle_row, suite="pathfinder"), partial(time_row, suite="pathfinder")


def _longitude_rows() -> Iterator[ConformanceRow]:
    for case in Longitude.table():
        if case.body == "Chiron":
            value, floor = float(chiron_longitudes(tt_days_at([case.instant]))[0]), CHIRON_FLOOR_ARCSEC
        else:
            value, floor = longitude_at(Body(case.body), case.instant), LONGITUDE_FLOOR_ARCSEC
        about: Json = {
            "body": case.body,
            "instant": iso(case.instant),
            "pathfinder_error": case.pathfinder_error_arcsec,
        }
        yield _angle_row(value, case.longitude_deg, floor, section="longitude", case=case.case, **about)


def _cusp_row(case: Cusp) -> ConformanceRow:
    cusps, system = houses(case.instant_ut1, case.latitude_deg, case.longitude_east_deg)
    return _angle_row(
        *(cusps[case.cusp - 1], case.longitude_deg, CUSP_FLOOR_ARCSEC),
        matches=system is case.system,
        section="cusp",
        case=case.case,
        cusp=case.cusp,
        system=system,
        instant=iso(case.instant_ut1),
        pathfinder_error=case.pathfinder_error_arcsec,
    )


def _window(case: StationTime) -> tuple[float, float]:
    start = float(tt_days_at([case.window_start])[0])
    return start, start + case.window_days


def _crossing(case: CrossingTime) -> Floats:
    span = Span(case.window_start, case.window_start + case.window_days * DAY)
    found, (start, end) = Sky(span).course(case.body).crossings(360.0, case.longitude_deg), _window(case)
    right_way = found.decreasing == (case.motion is Direction.RETROGRADE)
    return np.extract(right_way & (start <= found.days) & (found.days < end), found.days)


def _station(case: StationTime) -> Floats:
    """By the specification's own method: the extremum on a 10-minute grid, and a parabola through it."""
    grid = np.arange(*_window(case), _STATION_GRID_DAYS)
    angle = np.unwrap(longitudes(case.body, grid), period=360.0)
    index = int(np.argmax(angle) if case.motion is Direction.RETROGRADE else np.argmin(angle))
    if not 0 < index < len(grid) - 1:
        return np.empty(0)
    before, peak, after = angle[index - 1 : index + 2]
    return np.array([grid[index] + _STATION_GRID_DAYS * (before - after) / (2 * (before - 2 * peak + after))])


def _timing_row(kind: str, floor: float, case: StationTime, found: Floats) -> ConformanceRow:
    instant = from_timestamp(float(timestamps_at(found)[0])) if len(found) == 1 else None
    about: Json = {
        "kind": kind,
        "body": case.body,
        "motion": case.motion,
        "pathfinder_error": case.pathfinder_error_min,
    }
    return _time_row(instant, case.instant, floor, section="timing", case=case.case, **about)


def _civil_row(case: CivilTime) -> ConformanceRow:
    found = civil.resolve(case.local, civil.zone_named(case.zone))
    local = found.local.replace(tzinfo=None)
    return _time_row(
        *(found.instant, case.instant, 0.0),
        matches=(found.offset, local, found.warning or "")
        == (case.offset, case.resolved_local, case.warning),
        section="civil",
        case=case.case,
        zone=case.zone,
        local=case.local.isoformat(),
        offset=found.offset,
        resolved_local=local.isoformat(),
        warning=found.warning,
        tzdb=civil.TZDB_VERSION,
        reference_tzdb=case.tzdb,
    )


def rows() -> list[ConformanceRow]:
    return [
        *_longitude_rows(),
        *map(_cusp_row, Cusp.table()),
        *(
            _timing_row("crossing", CROSSING_FLOOR_MINUTES, case, _crossing(case))
            for case in CrossingTime.table()
        ),
        *(
            _timing_row("station", STATION_FLOOR_MINUTES, case, _station(case))
            for case in StationTime.table()
        ),
        *map(_civil_row, CivilTime.table()),
    ]
