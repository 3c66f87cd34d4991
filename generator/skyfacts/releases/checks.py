"""What `skyfacts check` looks at."""

from collections.abc import Iterator

from skyfacts.releases import drift, evidence_drift
from skyfacts.releases.drift import Drift
from skyfacts.sets import load_set


def check_everything() -> Iterator[tuple[str, list[Drift]]]:
    """Each thing checked, and its drift."""
    for version in drift.all_versions():
        yield version, drift.version_drift(version) or list(evidence_drift.opinion_drift(load_set(version)))
    yield "conformance", list(evidence_drift.conformance_drift())
