"""Drift in the evidence that is published beside the versions."""

from collections.abc import Iterator

from skyfacts.base.differences import NOISE_ARCSEC, NOISE_SECONDS, within_noise
from skyfacts.base.zodiac import ARCSEC_PER_DEGREE
from skyfacts.evidence import second_opinions
from skyfacts.evidence.audit import audit
from skyfacts.evidence.horizons.records import Records, default_folder
from skyfacts.evidence.report import conformance_report, record_path
from skyfacts.formats.evidence import ConformanceReport, ConformanceRow
from skyfacts.releases.drift import Drift, disagreements
from skyfacts.sets import SetFolder

_MOVED = "Find what moved it. If the change is meant, run `make record-evidence` and commit the result."
_FAILED = "Mend the engine or the reference. A floor is never loosened."
_ORPHANED = "Remove the file if it is not a record. If the audit's samples have changed, undo that."
_EXACT_FIELDS = (
    "reference",
    "floor",
    "matched_floor",
    "system",
    "offset",
    "resolved_local",
    "warning",
    "reference_accepted",
)


def _moves(stored: ConformanceRow, fresh: ConformanceRow) -> Iterator[str]:
    noise = NOISE_ARCSEC / ARCSEC_PER_DEGREE if fresh.unit == "arcsec" else NOISE_SECONDS
    allowances = {"value": noise, "matched_error": NOISE_ARCSEC} | dict.fromkeys(_EXACT_FIELDS, 0.0)
    for field, allowed in allowances.items():
        then = getattr(stored, field)
        now = getattr(fresh, field)
        if not within_noise(then, now, allowed):
            yield f"{field} moved from {then} to {now}"


def conformance_drift() -> Iterator[Drift]:
    path = record_path()
    baseline = {row.name: row for row in ConformanceReport.read(path).rows}
    for row in conformance_report().rows:
        name = row.name
        if not row.passed:
            yield Drift(path, f"{name} fails: {row.shortfall}", _FAILED)
        elif name not in baseline:
            yield Drift(path, f"{name} has no recorded value", _MOVED)
        else:
            yield from (Drift(path, f"{name}: {move}", _MOVED) for move in _moves(baseline[name], row))
        baseline.pop(name, None)
    yield from (Drift(path, f"{name} is no longer computed", _MOVED) for name in baseline)


def opinion_drift(questions: SetFolder) -> Iterator[Drift]:
    for name, opinions in second_opinions.recorded(questions).by_engine.items():
        yield from disagreements(questions, name, opinions)
    records = Records(default_folder(questions))
    yield from disagreements(questions, "Horizons", audit(questions, records))
    yield from (Drift(path, "belongs to no question", _ORPHANED) for path in records.unread())
