"""A fault that is planted in a program on Swiss Ephemeris is named, and no other is. `make audit` tries many more."""

import json
from dataclasses import replace
from datetime import timedelta
from math import radians

import pytest

from skyfacts.base.zodiac import Body
from skyfacts.engines import EngineError
from skyfacts.evidence import planted
from skyfacts.evidence.findings import FAULTS, findings_in
from skyfacts.evidence.planted.apps import App, ayanamsa, swiss
from skyfacts.evidence.planted.cases import cases
from skyfacts.formats.evidence import PlantedFaults
from tests.evidence.test_charts import conform  # noqa: F401
from tests.tools import require_module

CASES = {case.what: case for case in cases() if case.library != "Astronomy Engine"}
RECORD = PlantedFaults.read(planted.record_path())
# Between them, these have every known fault.
KNOWN = [
    "No nutation, and no aberration",
    "Geometric positions, and no ΔT",
    "The equinox of J2000, and heliocentric positions",
    "Sidereal for tropical, and an hour early",
    "Radians, and always midnight",
    "An ayanamsa of 24° in every year",
    "West positive, and south positive",
    "An ascendant by atan",
    "Always whole signs",
    "Standard offsets in whole hours",
]
# Each of these is close to some known fault, or is what any fit might be made to match.
NOT_KNOWN = [
    "Seconds dropped",
    "UTC read as New York's time",
    "No minus sign on a longitude above −1°",
    "Each zone's offset of January",
    "The same angle for everything",
    "Random angles",
    "With up to 30″ of noise",
    "Its apparent place",
]


@pytest.fixture(autouse=True)
def _swiss():
    require_module("swisseph")


def found(app, keep=lambda row: True):
    return {each.fault: each for each in findings_in(filter(keep, planted.chart_rows(app)))}


@pytest.mark.parametrize("what", KNOWN + NOT_KNOWN)
def test_the_planted_faults_are_named_and_no_others_as_the_record_says(what):
    program = planted.tried(CASES[what])
    assert program.named == program.planted
    assert program in RECORD.programs


def test_every_fault_is_tried_and_the_record_has_every_program_and_no_wrong_verdict():
    assert {fault for what in KNOWN for fault in CASES[what].faults} == {fault.name for fault in FAULTS}
    assert [(each.what, each.library) for each in RECORD.programs] == [case[:2] for case in cases()]
    assert planted.wrong_verdicts(RECORD) == []


def test_a_misnamed_fault_or_a_correct_program_that_fails_is_a_wrong_verdict():
    correct = next(each for each in RECORD.programs if each.is_correct)
    spoilt = correct.model_copy(update={"is_caught": True, "named": ["j2000"]})
    assert len(planted.wrong_verdicts(PlantedFaults(programs=[spoilt]))) == 2


@pytest.mark.parametrize("step", ["clock", "house_clock"])
def test_a_clock_offset_is_named_once_with_its_size(step):
    (finding,) = findings_in(planted.chart_rows(App(**{step: lambda at: at - timedelta(hours=12)})))
    assert (finding.fault, finding.offset_seconds) == ("clock-offset", -43_200)
    assert finding.sentence.startswith("it computes for 12 h before the instant")


@pytest.mark.parametrize(
    ("mode", "name"),
    [
        ("FAGAN_BRADLEY", "Fagan"),
        ("KRISHNAMURTI", "Krishnamurti"),
        ("RAMAN", "Raman"),
        ("YUKTESHWAR", "Yukteshwar"),
    ],
)
def test_another_ayanamsa_is_called_by_its_name(mode, name):
    assert f"as {name}" in found(App(ayanamsa=ayanamsa(mode)))["ayanamsa"].sentence


def test_right_sidereal_longitudes_are_not_blamed_for_wrong_tropical_ones():
    class OnlyTropicalIsWrong(App):
        def sidereal_longitude(self, body, instant):
            return swiss("SIDEREAL")(body, instant)

    assert list(found(OnlyTropicalIsWrong(swiss("J2000")))) == ["j2000"]


def test_a_fault_is_named_despite_missing_bodies_errors_and_a_stray_answer():
    def patchy(body, instant):
        if instant.second < 6:
            raise EngineError("out of range")
        return 100.0 if instant.year == 1973 else swiss(delta_ts=0)(body, instant)

    assert list(found(App(patchy), lambda row: row.body in (Body.SUN, Body.MOON))) == ["utc-as-tt"]


def test_a_constant_error_in_the_sun_alone_is_no_clock_offset():
    assert found(App(angle=lambda angle: angle + 0.02), lambda row: row.body == Body.SUN) == {}


def test_an_engine_with_only_houses_has_its_unit_named_even_from_minus_pi_to_pi():
    app = replace(App(), angle=lambda angle: radians((angle + 180) % 360 - 180))
    assert list(found(app, lambda row: row.section == "ascendant")) == ["radians"]


def test_no_rows_give_no_findings():
    assert findings_in([]) == []


def test_the_command_names_faults_and_only_a_failed_row_changes_its_status(conform):  # noqa: F811
    done = conform(
        "KINDS['longitude'] = lambda r: swe.calc("
        "2440587.5 + datetime.fromisoformat(r['instant']).timestamp() / 86400, getattr(swe, r['body'].upper()))[0][0]"
    )
    (finding,) = json.loads(done.stdout)["findings"]
    assert (done.returncode, finding["fault"], finding["subject"]) == (0, "utc-as-tt", "the Moon")
    # The Moon moves 0.55″ a second, and ΔT grew from 42 s to 69 s over these years.
    assert 23 < finding["error"] < 38
    assert finding["error_left"] < 0.1
    assert finding["sentence"].endswith("Add ΔT before you call the ephemeris.")
