"""The 101 rows of the PathFinder calculation benchmark, as its specification of 2026-08-25 has them."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial

import numpy as np

from skyfacts.conformance import references
from skyfacts.conformance.references import CHIRON, Reference
from skyfacts.conformance.rows import PATHFINDER, Comparison, Row
from skyfacts.sky import civil, search
from skyfacts.sky.clock import J2000_JD, Floats, timestamps_at, tt_days_at
from skyfacts.sky.events import GRID_DAYS
from skyfacts.sky.houses import houses
from skyfacts.sky.positions import Viewpoint, longitude_at, longitudes
from skyfacts.sky.small_bodies import integrated_orbit
from skyfacts.times import from_timestamp, iso
from skyfacts.zodiac import Direction

LONGITUDE_FLOOR_ARCSEC = 60.0
CHIRON_FLOOR_ARCSEC = 1800.0
CUSP_FLOOR_ARCSEC = 3600.0
CROSSING_FLOOR_MINUTES = 90.0
STATION_FLOOR_MINUTES = 360.0
_STATION_GRID_DAYS = 10 / 1440


def _chiron_longitudes(instants: list[datetime]) -> dict[datetime, float]:
    _, epoch_jd, *state = references.CHIRON_STATE.read()[0].values()
    epoch, days = epoch_jd - J2000_JD, tt_days_at(instants)
    # A day to spare covers the light time.
    orbit = integrated_orbit(epoch, np.array(state), min(epoch, *days) - 1, max(epoch, *days) + 1)
    return dict(zip(instants, Viewpoint.at(days).longitudes_along(orbit).tolist(), strict=True))


def _longitude_rows() -> Iterator[Row]:
    cases = references.LONGITUDES.read()
    chiron = _chiron_longitudes([case["instant"] for case in cases if case["body"] == CHIRON])
    for case in cases:
        body, instant = case["body"], case["instant"]
        if body == CHIRON:
            value, floor = chiron[instant], CHIRON_FLOOR_ARCSEC
        else:
            value, floor = longitude_at(body, instant), LONGITUDE_FLOOR_ARCSEC
        details = {
            "body": str(body),
            "instant": iso(instant),
            "pathfinder_error": case["pathfinder_error_arcsec"],
        }
        comparison = Comparison.of_angles(value, case["longitude_deg"], floor)
        yield Row(PATHFINDER, "longitude", case["case"], comparison, details)


def _cusp_row(case: Reference) -> Row:
    found = houses(case["instant_ut1"], case["latitude_deg"], case["longitude_east_deg"])
    comparison = Comparison.of_angles(found.cusps[case["cusp"] - 1], case["longitude_deg"], CUSP_FLOOR_ARCSEC)
    details = {
        "cusp": case["cusp"],
        "system": found.system.value,
        "instant": iso(case["instant_ut1"]),
        "pathfinder_error": case["pathfinder_error_arcsec"],
    }
    return Row(PATHFINDER, "cusp", case["case"], comparison, details, found.system is case["system"])


def _window(case: Reference) -> tuple[float, float]:
    start = float(tt_days_at([case["window_start"]])[0])
    return start, start + case["window_days"]


def _crossing(case: Reference) -> Floats:
    """By the search that finds ingresses, with the line moved to the longitude asked."""
    start, end = _window(case)

    def past_the_line(days: Floats) -> Floats:
        return longitudes(case["body"], days) - float(case["longitude_deg"])

    spare = (search.REACH + 1) * GRID_DAYS
    grid = np.arange(start - spare, end + spare, GRID_DAYS)
    track = search.Track(grid, past_the_line(grid))
    found = search.find_crossings(track, 360.0, search.find_turns(track, past_the_line), past_the_line)
    right_way = found.decreasing == (case["motion"] is Direction.RETROGRADE)
    return np.extract(right_way & (start <= found.days) & (found.days < end), found.days)


def _station(case: Reference) -> Floats:
    """By the specification's own method: the extremum on a 10-minute grid, and a parabola through it."""
    grid = np.arange(*_window(case), _STATION_GRID_DAYS)
    angle = np.unwrap(longitudes(case["body"], grid), period=360.0)
    index = int(np.argmax(angle) if case["motion"] is Direction.RETROGRADE else np.argmin(angle))
    if not 0 < index < len(grid) - 1:
        return np.empty(0)
    before, peak, after = angle[index - 1 : index + 2]
    return np.array([grid[index] + _STATION_GRID_DAYS * (before - after) / (2 * (before - 2 * peak + after))])


def _timing_row(kind: str, floor: float, case: Reference, found: Floats) -> Row:
    instant = from_timestamp(float(timestamps_at(found)[0])) if len(found) == 1 else None
    details = {
        "kind": kind,
        "body": case["body"].value,
        "motion": case["motion"].value,
        "pathfinder_error": case["pathfinder_error_min"],
    }
    return Row(
        PATHFINDER, "timing", case["case"], Comparison.of_instants(instant, case["instant"], floor), details
    )


def _civil_row(case: Reference) -> Row:
    found = civil.resolve(case["local"], civil.zone_named(case["zone"]))
    local = found.local.replace(tzinfo=None)
    details = {
        "zone": case["zone"],
        "local": case["local"].isoformat(),
        "offset": found.offset,
        "resolved_local": local.isoformat(),
        "warning": found.warning and found.warning.value,
        "tzdb": civil.TZDB_VERSION,
        "reference_tzdb": case["tzdb"],
    }
    matches = (found.offset, local, found.warning) == (
        case["offset"],
        case["resolved_local"],
        case["warning"],
    )
    comparison = Comparison.of_instants(found.instant, case["instant"], 0.0)
    return Row(PATHFINDER, "civil", case["case"], comparison, details, matches)


def rows() -> list[Row]:
    crossing_row = partial(_timing_row, "crossing", CROSSING_FLOOR_MINUTES)
    station_row = partial(_timing_row, "station", STATION_FLOOR_MINUTES)
    return [
        *_longitude_rows(),
        *map(_cusp_row, references.CUSPS.read()),
        *(crossing_row(case, _crossing(case)) for case in references.CROSSINGS.read()),
        *(station_row(case, _station(case)) for case in references.STATIONS.read()),
        *map(_civil_row, references.CIVIL_TIMES.read()),
    ]
