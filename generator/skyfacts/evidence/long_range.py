"""Horizons' longitudes over three centuries, compared in the key's frame and again in Horizons' own."""

import numpy as np

from skyfacts.base.times import J2000_JD
from skyfacts.base.zodiac import Body
from skyfacts.evidence.references import LongRangeLongitude
from skyfacts.evidence.rows import angle_row, arcsec_apart
from skyfacts.evidence.viewpoints import longitudes_in_horizons_frame
from skyfacts.formats.evidence import ConformanceRow
from skyfacts.sky.positions import longitudes

# Both were set after measuring, so they guard against change and are no independent test.
FLOOR_ARCSEC = 0.5
MATCHED_FLOOR_ARCSEC = 0.02
_DAYS_PER_YEAR = 365.25


def _row(case: LongRangeLongitude, value: float, matched: float) -> ConformanceRow:
    matched_error = arcsec_apart(matched, case.longitude_deg)
    return angle_row(
        value,
        case.longitude_deg,
        FLOOR_ARCSEC,
        matches=matched_error <= MATCHED_FLOOR_ARCSEC,
        suite="horizons",
        section="longitude",
        case=case.case,
        body=case.body,
        jd_tt=case.jd_tt,
        year=round(2000 + (case.jd_tt - J2000_JD) / _DAYS_PER_YEAR, 2),
        matched_error=matched_error,
        matched_floor=MATCHED_FLOOR_ARCSEC,
    )


def _rows_of(body: Body, cases: list[LongRangeLongitude]) -> list[ConformanceRow]:
    days = np.array([case.jd_tt - J2000_JD for case in cases])
    values = longitudes(body, days)
    matched = longitudes_in_horizons_frame(body, days)
    return list(map(_row, cases, values.tolist(), matched.tolist()))


def rows() -> list[ConformanceRow]:
    """Return the rows in the table's order. They are worked out a body at a time, which is quicker."""
    table = LongRangeLongitude.table()
    by_case = {
        row.case: row
        for body in {case.body for case in table}
        for row in _rows_of(body, [case for case in table if case.body is body])
    }
    return [by_case[case.case] for case in table]
