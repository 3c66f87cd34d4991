"""The trial of the `charts` suite and its findings, on programs whose faults we planted and therefore know."""

from pathlib import Path

from skyfacts.engines import Engine
from skyfacts.evidence import charts
from skyfacts.evidence.findings import findings_in
from skyfacts.evidence.planted.cases import Case, cases
from skyfacts.evidence.references import conformance_folder
from skyfacts.formats.evidence import ConformanceRow, PlantedFaults, PlantedProgram


def record_path() -> Path:
    return conformance_folder() / "planted-faults.json"


def chart_rows(engine: Engine) -> list[ConformanceRow]:
    return [
        *charts.longitude_rows(engine, charts.LONGITUDE_FLOOR_ARCSEC),
        *charts.rows_against_others(engine),
    ]


def tried(case: Case) -> PlantedProgram:
    rows = chart_rows(case.app)
    return PlantedProgram(
        what=case.what,
        library=case.library,
        is_correct=case.is_correct,
        planted=sorted(case.faults),
        is_caught=any(row.is_fault for row in rows),
        named=sorted(finding.fault for finding in findings_in(rows)),
    )


def measure() -> PlantedFaults:
    return PlantedFaults(programs=list(map(tried, cases())))


def wrong_verdicts(trial: PlantedFaults) -> list[str]:
    """Return what must never be recorded: a correct program that fails, or a fault that is named and not there."""
    failed = [each for each in trial.programs if each.is_correct and each.is_caught]
    misnamed = [each for each in trial.programs if each.misnamed]
    return [
        *(f"{each.library}, {each.what}: it is correct, and fails" for each in failed),
        *(f"{each.library}, {each.what}: it does not have {', '.join(each.misnamed)}" for each in misnamed),
    ]
