"""What only the fact checker gives: the nodes, Lilith and Chiron, and the house that a longitude is in.

Positions and houses are held to Swiss Ephemeris on its data files, and the points' events to a dense scan.
"""

from collections.abc import Iterator
from datetime import datetime
from importlib import import_module
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from skyfacts.base.times import J2000_JD, julian_date, years
from skyfacts.base.zodiac import ARCSEC_PER_DEGREE, HouseSystem, Point, angle_between
from skyfacts.engines.libraries import SwissEphemerisFromFiles
from skyfacts.evidence import dense_scan
from skyfacts.evidence.references import conformance_folder
from skyfacts.formats.comparisons import BodyFigures, HouseCounts, PointComparison
from skyfacts.sky.clock import instants_at, tt_days_at
from skyfacts.sky.coverage import years_of
from skyfacts.sky.houses import house_of, houses
from skyfacts.sky.positions import longitudes

FLOOR_ARCSEC = 1.0
# Swiss Ephemeris has no south nodes, and ours are the north ones turned by half a circle.
_SWISS_POINTS = {
    Point.MEAN_NODE: "MEAN_NODE",
    Point.TRUE_NODE: "TRUE_NODE",
    Point.LILITH: "MEAN_APOG",
    Point.CHIRON: "CHIRON",
}
_SWISS_SYSTEMS = dict(zip(HouseSystem, "PKRCOWA", strict=True))
# No whole part of a month or a year, so the samples fall at every phase of both.
_STEP_DAYS = 9.7
_CHARTS = 1000
_MOST_LATITUDE = 80.0
_BESIDE_CUSP_ARCSEC = 10.0


class _Chart(NamedTuple):
    instant: datetime
    latitude: float
    longitude: float


def record_path() -> Path:
    return conformance_folder() / "points.json"


def _figures(point: Point) -> BodyFigures:
    swe = import_module(SwissEphemerisFromFiles.module)
    first, last = tt_days_at(years(*years_of(point))).tolist()
    days = np.arange(first + _STEP_DAYS, last, _STEP_DAYS)
    code = getattr(swe, _SWISS_POINTS[point])
    theirs = [swe.calc(J2000_JD + day, code, swe.FLG_SWIEPH)[0][0] for day in days]
    arcsec = np.abs(list(map(angle_between, longitudes(point, days), theirs))) * ARCSEC_PER_DEGREE
    return BodyFigures(
        count=len(days),
        years=years_of(point),
        median_arcsec=round(float(np.median(arcsec)), 3),
        worst_arcsec=round(float(arcsec.max()), 3),
        worst_year=instants_at(days)[arcsec.argmax()].year,
    )


def _charts(count: int) -> list[_Chart]:
    chance = Random(0)
    start, end = years(*dense_scan.SCANNED_YEARS)
    return [
        _Chart(
            start + (end - start) * chance.random(),
            chance.uniform(-_MOST_LATITUDE, _MOST_LATITUDE),
            chance.uniform(-180.0, 180.0),
        )
        for _ in range(count)
    ]


def _swiss_house(longitude: float, chart: _Chart, system: HouseSystem) -> int:
    """Return the house of a point on the ecliptic, by Swiss Ephemeris' own sidereal time and obliquity."""
    swe = import_module(SwissEphemerisFromFiles.module)
    day = julian_date(chart.instant)
    meridian = (swe.sidtime(day) * 15.0 + chart.longitude) % 360.0
    (obliquity, *_), _ = swe.calc_ut(day, swe.ECL_NUT)
    letter = _SWISS_SYSTEMS[system].encode()
    return int(swe.house_pos(meridian, chart.latitude, obliquity, (longitude, 0.0), letter))


def house_counts(system: HouseSystem, charts: int = _CHARTS) -> HouseCounts:
    """Try a longitude just before and just after every cusp, where a difference would show first."""
    beside = _BESIDE_CUSP_ARCSEC / ARCSEC_PER_DEGREE
    count = differ = fallbacks = 0
    for chart in _charts(charts):
        cusps, used = houses(*chart, system)
        tried = [(cusp + shift) % 360.0 for cusp in cusps for shift in (-beside, beside)]
        count += len(tried)
        differ += sum(house_of(each, cusps) != _swiss_house(each, chart, used) for each in tried)
        if used is not system:
            fallbacks += len(tried)
    return HouseCounts(count=count, by_porphyry=fallbacks, differ=differ)


def measure() -> PointComparison:
    engine = SwissEphemerisFromFiles()
    return PointComparison(
        package=engine.package,
        version=engine.version,
        step_days=_STEP_DAYS,
        floor_arcsec=FLOOR_ARCSEC,
        points={point: _figures(point) for point in _SWISS_POINTS},
        scan=dense_scan.scan_points(),
        charts=_CHARTS,
        chart_years=dense_scan.SCANNED_YEARS,
        most_latitude=_MOST_LATITUDE,
        beside_cusp_arcsec=_BESIDE_CUSP_ARCSEC,
        houses={system: house_counts(system) for system in HouseSystem},
    )


def faults(result: PointComparison) -> Iterator[str]:
    for point, figures in result.points.items():
        if figures.worst_arcsec > FLOOR_ARCSEC:
            yield f"{point} is {figures.worst_arcsec}″ from Swiss Ephemeris in {figures.worst_year}"
    yield from dense_scan.faults(result.scan)
    for system, counts in result.houses.items():
        if counts.differ:
            yield f"{system}: Swiss Ephemeris puts {counts.differ} longitudes in another house"
