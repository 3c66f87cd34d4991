"""What the Engines page says of each library, held to its recorded rows and to the library itself."""

import json
import math
import re
import subprocess
from functools import cache
from importlib.metadata import metadata

import erfa
import pytest

from skyfacts.base.times import julian_date
from skyfacts.engines.own import OwnEngine
from skyfacts.engines.program import ProgramEngine
from skyfacts.evidence import board
from skyfacts.evidence.charts import HOUSE_FLOOR_ARCSEC
from skyfacts.evidence.references import ChartAscendant
from skyfacts.evidence.rows import arcsec_apart
from tests.helpers import PATIENCE, REPOSITORY, read_json
from tests.tools import require, require_module

LIBRARIES = {each.name: each for each in board.LIBRARIES}
CIRCULAR = "Circular Natal Horoscope"
J2050 = 2_469_807.5


@cache
def report(name):
    return board.recorded(LIBRARIES[name])


def rows(name, **wanted):
    found = [row for row in report(name).rows if all(getattr(row, key) == wanted[key] for key in wanted)]
    assert found
    return found


def statuses(name, **wanted):
    return {row.status for row in rows(name, **wanted)}


def worst_degrees(name, **wanted):
    return max(row.error_deg for row in rows(name, **wanted))


def test_every_failure_is_one_that_a_remark_explains():
    failing = {name: {row.case for row in report(name).rows if row.is_fault} for name in LIBRARIES}
    chiron = "chiron-1950-01-01t00-00-00z"
    houses = {row.case for row in rows(CIRCULAR) if row.section in ("ascendant", "cusp")}
    assert failing.pop(CIRCULAR) - houses == {chiron}
    assert failing.pop("ephemeris") == {chiron}
    assert failing.pop("Kerykeion") == {"tromso-polar", "amsterdam-local-mean-time"}
    assert not any(failing.values())
    assert rows("Kerykeion", case="amsterdam-local-mean-time")[0].error == 0.5
    for name in (CIRCULAR, "ephemeris"):
        assert round(worst_degrees(name, case=chiron), 1) == 1.5


def test_a_library_is_credited_with_what_it_offers():
    assert (
        statuses("PyMeeus", section="ascendant") == statuses("astronomia", section="ascendant") == {"passed"}
    )
    assert statuses(CIRCULAR, section="civil") == {"passed"}
    assert statuses("Kerykeion", case="samoa-date-line-skip") == {"passed"}
    for name in ("Swiss Ephemeris", "Immanuel"):
        assert statuses(name, case="tromso-polar") == {"unsupported"}


def test_only_two_libraries_are_found_to_take_utc_for_terrestrial_time():
    named = [name for name in LIBRARIES if "utc-as-tt" in [each.fault for each in report(name).findings]]
    assert named == [name for name, each in LIBRARIES.items() if "for Terrestrial Time" in each.remark]
    assert named == [CIRCULAR, "ephemeris"]
    assert len(LIBRARIES) == 9
    assert "Two of nine popular libraries take UTC" in (REPOSITORY / "README.md").read_text(encoding="utf-8")


def test_circular_natals_cusps_are_as_far_off_as_its_remark_says():
    assert round(worst_degrees(CIRCULAR, case="london-j2000"), 1) == 0.3
    assert worst_degrees(CIRCULAR, case="stockholm-placidus") > 1
    for case in ("stockholm-koch", "chicago-koch"):
        assert sum(row.error_deg > 179 for row in rows(CIRCULAR, case=case)) == 3


def test_circular_natals_ascendants_would_pass_on_the_whole_minute():
    engine = OwnEngine()
    for case, row in zip(ChartAscendant.table(), rows(CIRCULAR, section="ascendant"), strict=True):
        minute = case.instant_ut1.replace(second=0)
        expected = engine.ascendant(minute, case.latitude_deg, case.longitude_east_deg)
        assert arcsec_apart(row.value, expected) < HOUSE_FLOOR_ARCSEC


@pytest.mark.parametrize("name", [name for name, each in LIBRARIES.items() if each.delta_t_in_2050])
def test_a_forecast_of_delta_t_explains_the_moon_in_2050(name):
    [moon] = rows(name, suite="pathfinder", body="Moon", instant="2050-01-01T00:00:00Z")
    # TT − UTC has been 69.184 s since 2017, and the Moon then moves 0.56″ a second.
    assert moon.error == pytest.approx(0.56 * (LIBRARIES[name].delta_t_in_2050 - 69.184), abs=0.7)


def test_the_forecasts_are_the_libraries_own():
    for module in ("ephem", "astronomy", "swisseph"):
        require_module(module)
    import astronomy
    import ephem
    import swisseph

    script = 'import("astronomia").then(({ deltat }) => console.log(String(deltat.deltaT(2050))))'
    forecasts = {
        "PyEphem": ephem.delta_t("2050/1/1"),
        "Astronomy Engine": astronomy.DeltaT_EspenakMeeus(J2050 - 2_451_545),
        "Swiss Ephemeris": swisseph.deltat(J2050) * 86_400,
        "astronomia": float(subprocess.check_output([require("node"), "-e", script], cwd=REPOSITORY)),
    }
    for name, seconds in forecasts.items():
        assert round(seconds) == LIBRARIES[name].delta_t_in_2050


def test_pyephems_adapter_adds_no_error_by_the_obliquity():
    """The mean obliquity would move the Moon by up to 0.8″. ERFA gives the true one."""
    require_module("ephem")
    import ephem

    with ProgramEngine(LIBRARIES["PyEphem"].command, PATIENCE) as engine:
        for case in ChartAscendant.table():
            instant = case.instant_ut1
            seen = ephem.Moon(instant.replace(tzinfo=None))
            tilt = erfa.obl80(julian_date(instant), 0) + erfa.nut80(julian_date(instant), 0)[1]
            expected, _ = erfa.c2s(erfa.rx(tilt, erfa.ir()) @ erfa.s2c(seen.g_ra, seen.g_dec))
            assert arcsec_apart(engine.longitude("Moon", instant), math.degrees(expected)) < 0.01


@pytest.mark.parametrize("name", [name for name, each in LIBRARIES.items() if not each.pins])
def test_the_licence_and_home_are_those_that_the_package_declares(name):
    library = LIBRARIES[name]
    if library.registry == "npm":
        manifest = read_json(REPOSITORY / "node_modules" / library.package / "package.json")
        assert manifest["license"] == library.licence
        assert library.home in json.dumps(manifest["repository"])
    else:
        require_module(
            {"pyswisseph": "swisseph", "astronomy-engine": "astronomy"}.get(library.slug, library.slug)
        )
        declared = metadata(library.package)
        words = {"AGPL-3.0": "Affero General Public License v3", "LGPL-3.0": "LGPLv3", "MIT": "MIT License"}
        assert any(words[library.licence] in each for each in declared.get_all("Classifier"))
        assert re.sub("^http:", "https:", declared["Home-page"]) == library.home
