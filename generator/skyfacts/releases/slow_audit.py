"""The evidence that takes too long for every build: it is recorded, and `make audit` reproduces it."""

from collections.abc import Iterator

from skyfacts.conformance import second_opinions
from skyfacts.conformance.references import conformance_folder
from skyfacts.conformance.report import conformance_report
from skyfacts.files import json_bytes, write_atomically
from skyfacts.releases.drift import Drift
from skyfacts.sets import load_set, published_versions

_REMEDY = "Find what changed. If the change is meant, run `make record-evidence` and commit the result."


def record_evidence() -> Iterator[str]:
    """Writes each record, yielding its path."""
    path = conformance_folder() / "baseline.json"
    write_atomically(path, json_bytes(conformance_report()))
    yield str(path)
    for questions in map(load_set, published_versions()):
        path = second_opinions.record_path(questions)
        write_atomically(path, json_bytes(second_opinions.consult(questions)))
        yield str(path)


def reproduce_evidence() -> Iterator[tuple[str, list[Drift]]]:
    for questions in map(load_set, published_versions()):
        changes = second_opinions.changes(
            second_opinions.recorded(questions), second_opinions.consult(questions)
        )
        path = second_opinions.record_path(questions)
        yield f"second opinions on {questions.version}", [Drift(path, change, _REMEDY) for change in changes]
