"""What `skyfacts check` looks at."""

from collections.abc import Iterator

from skyfacts.questions.plan import BENCHMARK_NAME
from skyfacts.releases import drift, evidence_drift
from skyfacts.releases.drift import Drift
from skyfacts.releases.private import private_drift
from skyfacts.results import published_runs
from skyfacts.sets import load_set, published_set, published_versions, set_folder


def check_everything() -> Iterator[tuple[str, list[Drift]]]:
    """Each thing checked, and its drift."""
    for version in drift.all_versions():
        yield (
            version,
            drift.version_drift(version) or list(evidence_drift.opinion_drift(published_set(version))),
        )
    yield f"{len(published_runs())} published runs", []
    yield "conformance", list(evidence_drift.conformance_drift())


def check_set(name: str) -> Iterator[tuple[str, list[Drift]]]:
    """A published version, a downloaded copy of one, or a private set."""
    if name in published_versions():
        yield name, drift.version_drift(name, set_folder(name))
        return
    questions = load_set(name)
    if questions.name == BENCHMARK_NAME:
        yield questions.version, drift.version_drift(questions.version, questions.folder)
    else:
        yield questions.name, list(private_drift(questions.folder))
