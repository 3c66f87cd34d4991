"""The evidence that takes too long for every build: it is recorded, and `make audit` reproduces it."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from skyfacts.base.differences import differences
from skyfacts.evidence import dense_scan, lahiri, report, second_opinions
from skyfacts.formats.shape import Shape
from skyfacts.releases.drift import Checked, Drift
from skyfacts.sets import published_set, published_versions

_REMEDY = "Find what changed. If the change is meant, run `make record-evidence` and commit the result."


def measure_evidence() -> Iterator[tuple[Path, Shape]]:
    yield report.record_path(), report.conformance_report()
    for questions in map(published_set, published_versions()):
        yield second_opinions.record_path(questions), second_opinions.consult(questions)
    yield lahiri.record_path(), lahiri.measure()
    yield dense_scan.record_path(), dense_scan.scan()


def _checked(subject: str, path: Path, problems: Iterable[str]) -> Checked:
    return Checked(subject, [Drift(path, problem, _REMEDY) for problem in problems])


def _reproduced(subject: str, path: Path, fresh: Shape, faults: Iterable[str] = ()) -> Checked:
    return _checked(subject, path, [*faults, *differences(fresh.read(path).as_json(), fresh.as_json())])


def reproduce_evidence() -> Iterator[Checked]:
    for questions in map(published_set, published_versions()):
        changes = second_opinions.changes(
            questions, second_opinions.recorded(questions), second_opinions.consult(questions)
        )
        yield _checked(
            f"second opinions on {questions.version}", second_opinions.record_path(questions), changes
        )
    yield _reproduced("variants of Lahiri", lahiri.record_path(), lahiri.measure())
    scan = dense_scan.scan()
    yield _reproduced("dense scan of every event", dense_scan.record_path(), scan, dense_scan.faults(scan))
