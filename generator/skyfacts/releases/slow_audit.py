"""The evidence that takes too long for every build: it is recorded, and `make audit` reproduces it."""

from collections.abc import Iterator

from skyfacts.conformance import dense_scan, lahiri, second_opinions
from skyfacts.conformance.references import conformance_folder
from skyfacts.conformance.report import conformance_report
from skyfacts.differences import differences
from skyfacts.files import json_bytes, read_json, write_atomically
from skyfacts.releases.drift import Drift
from skyfacts.sets import published_set, published_versions

_REMEDY = "Find what changed. If the change is meant, run `make record-evidence` and commit the result."


def record_evidence() -> Iterator[str]:
    """Writes each record, yielding its path."""
    path = conformance_folder() / "baseline.json"
    write_atomically(path, json_bytes(conformance_report()))
    yield str(path)
    for questions in map(published_set, published_versions()):
        path = second_opinions.record_path(questions)
        write_atomically(path, json_bytes(second_opinions.consult(questions)))
        yield str(path)
    for path, measure in (
        (lahiri.record_path(), lahiri.measure),
        (dense_scan.record_path(), dense_scan.scan),
    ):
        write_atomically(path, json_bytes(measure()))
        yield str(path)


def reproduce_evidence() -> Iterator[tuple[str, list[Drift]]]:
    for questions in map(published_set, published_versions()):
        changes = second_opinions.changes(
            second_opinions.recorded(questions), second_opinions.consult(questions)
        )
        path = second_opinions.record_path(questions)
        yield f"second opinions on {questions.version}", [Drift(path, change, _REMEDY) for change in changes]
    path = lahiri.record_path()
    yield (
        "variants of Lahiri",
        [Drift(path, each, _REMEDY) for each in differences(read_json(path), lahiri.measure())],
    )
    path, scan = dense_scan.record_path(), dense_scan.scan()
    problems = [*dense_scan.faults(scan), *differences(read_json(path), scan)]
    yield "dense scan of every event", [Drift(path, problem, _REMEDY) for problem in problems]
