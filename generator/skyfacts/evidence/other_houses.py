"""Koch, Regiomontanus and Campanus against Swiss Ephemeris: a suite apart from PathFinder's frozen rows."""

from functools import cache

from skyfacts.base.times import iso
from skyfacts.evidence.references import OtherSystemCusp
from skyfacts.evidence.rows import angle_row
from skyfacts.formats.evidence import ConformanceRow
from skyfacts.sky.houses import houses

# Ours, and set after measuring. PathFinder's degree would let a mistake in the geometry through.
FLOOR_ARCSEC = 0.1


def rows() -> list[ConformanceRow]:
    houses_of = cache(houses)

    def row(case: OtherSystemCusp) -> ConformanceRow:
        place = (case.latitude_deg, case.longitude_east_deg)
        cusps, system = houses_of(case.instant_ut1, *place, case.requested_system)
        return angle_row(
            cusps[case.cusp - 1],
            case.longitude_deg,
            FLOOR_ARCSEC,
            matches=system is case.system,
            suite="houses",
            section="cusp",
            case=case.case,
            cusp=case.cusp,
            system=system,
            requested_system=case.requested_system,
            instant=iso(case.instant_ut1),
        )

    return list(map(row, OtherSystemCusp.table()))
