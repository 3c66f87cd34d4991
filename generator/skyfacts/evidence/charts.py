"""The `charts` suite: what a birth chart is made of, at floors that an app can be held to."""

from collections.abc import Iterator

from skyfacts.base.times import iso
from skyfacts.base.zodiac import HouseSystem
from skyfacts.engines import Engine
from skyfacts.evidence.references import (
    ChartAscendant,
    ChartCivilTime,
    ChartCusp,
    ChartLongitude,
    ChartSidereal,
)
from skyfacts.evidence.rows import NoValue, angle_row, attempt, civil_row, cusp_rows
from skyfacts.formats.evidence import ConformanceRow

# An arcminute is the finest figure that a chart prints, and is what the coarser libraries aim at.
LONGITUDE_FLOOR_ARCSEC = 60.0
# The variants of Lahiri's ayanamsa differ by up to 101″.
SIDEREAL_FLOOR_ARCSEC = 120.0
# At 60° of latitude, the 0.9 s between UTC and UT1 alone can move the ascendant by an arcminute.
HOUSE_FLOOR_ARCSEC = 180.0


def longitude_rows(engine: Engine, floor: float) -> Iterator[ConformanceRow]:
    for case in ChartLongitude.table():
        yield angle_row(
            attempt(engine.longitude, case.body, case.instant),
            case.longitude_deg,
            floor,
            suite="charts",
            section="longitude",
            case=case.case,
            body=case.body,
            instant=iso(case.instant),
            request=engine.last_request,
        )


def _sidereal_rows(engine: Engine) -> Iterator[ConformanceRow]:
    """Keep the engine's tropical longitude too, so that its ayanamsa can be told from its other errors."""
    for case in ChartSidereal.table():
        value = attempt(engine.sidereal_longitude, case.body, case.instant)
        request = engine.last_request
        tropical = value if isinstance(value, NoValue) else attempt(engine.longitude, case.body, case.instant)
        yield angle_row(
            value,
            case.longitude_deg,
            SIDEREAL_FLOOR_ARCSEC,
            suite="charts",
            section="sidereal",
            case=case.case,
            body=case.body,
            instant=iso(case.instant),
            tropical=None if isinstance(tropical, NoValue) else round(tropical, 8),
            reference_tropical=case.tropical_deg,
            request=request,
        )


def _ascendant_rows(engine: Engine) -> Iterator[ConformanceRow]:
    for case in ChartAscendant.table():
        yield angle_row(
            attempt(engine.ascendant, case.instant_ut1, case.latitude_deg, case.longitude_east_deg),
            case.longitude_deg,
            HOUSE_FLOOR_ARCSEC,
            suite="charts",
            section="ascendant",
            case=case.case,
            instant=iso(case.instant_ut1),
            latitude=case.latitude_deg,
            longitude=case.longitude_east_deg,
            request=engine.last_request,
        )


def _cusp_rows(engine: Engine) -> Iterator[ConformanceRow]:
    """Ask for Placidus, and for each other system that the engine lists."""
    for chart in ChartCusp.charts():
        system = chart[0].system
        if system is HouseSystem.PLACIDUS or system in engine.systems:
            yield from cusp_rows(engine, chart, system, HOUSE_FLOOR_ARCSEC, suite="charts")


def _civil_rows(engine: Engine) -> Iterator[ConformanceRow]:
    for case in ChartCivilTime.table():
        readings = [case.instant, case.other_instant] if case.other_instant else [case.instant]
        # A time that was repeated or skipped has no one instant, so an engine may also refuse it.
        may_refuse = len(readings) > 1
        yield civil_row(
            engine, case.local, case.zone, readings, may_refuse=may_refuse, suite="charts", case=case.case
        )


def rows_against_others(engine: Engine) -> list[ConformanceRow]:
    """Return the rows whose references are other people's. Those of `longitude_rows` are our own engine's."""
    return [*_sidereal_rows(engine), *_ascendant_rows(engine), *_cusp_rows(engine), *_civil_rows(engine)]
