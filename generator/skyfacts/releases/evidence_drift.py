"""Drift in the evidence that is published beside the versions."""

from collections.abc import Iterator

from skyfacts.conformance import second_opinions
from skyfacts.conformance.audit import audit
from skyfacts.conformance.horizons.records import Records, default_folder
from skyfacts.conformance.references import conformance_folder
from skyfacts.conformance.report import conformance_report, row_name
from skyfacts.differences import NOISE_ARCSEC, NOISE_SECONDS, within_noise
from skyfacts.files import Json, read_json, well_formed
from skyfacts.releases.drift import Drift, disagreements
from skyfacts.sets import QuestionSet
from skyfacts.zodiac import ARCSEC_PER_DEGREE

_MOVED = "Find what moved it. If the change is meant, run `make record-evidence` and commit the result."
_FAILED = "Mend the engine or the reference. A floor is never loosened."
_ORPHANED = "Remove the file if it is not a record. If the audit's samples have changed, undo that."
_EXACT_FIELDS = ("reference", "floor", "system", "offset", "resolved_local", "warning")


def _moves(stored: Json, fresh: Json) -> Iterator[str]:
    noise = NOISE_ARCSEC / ARCSEC_PER_DEGREE if fresh["unit"] == "arcsec" else NOISE_SECONDS
    for field, allowed in (("value", noise), *((name, 0.0) for name in _EXACT_FIELDS)):
        if not within_noise(stored.get(field), fresh.get(field), allowed):
            yield f"{field} moved from {stored.get(field)} to {fresh.get(field)}"


def conformance_drift() -> Iterator[Drift]:
    path = conformance_folder() / "baseline.json"
    with well_formed(path):
        baseline = {row_name(row): row for row in read_json(path)["rows"]}
    for row in conformance_report()["rows"]:
        name = row_name(row)
        if not row["passed"]:
            yield Drift(
                path, f"{name} fails: off by {row['error']} {row['unit']}, floor {row['floor']}", _FAILED
            )
        elif name not in baseline:
            yield Drift(path, f"{name} has no recorded value", _MOVED)
        else:
            yield from (Drift(path, f"{name}: {move}", _MOVED) for move in _moves(baseline[name], row))
        baseline.pop(name, None)
    yield from (Drift(path, f"{name} is no longer computed", _MOVED) for name in baseline)


def opinion_drift(questions: QuestionSet) -> Iterator[Drift]:
    for name, opinions in second_opinions.opinions_in(second_opinions.recorded(questions)).items():
        yield from disagreements(questions, name, opinions)
    records = Records(default_folder(questions))
    yield from disagreements(questions, "Horizons", audit(questions, records))
    yield from (Drift(path, "belongs to no question", _ORPHANED) for path in records.unread())
