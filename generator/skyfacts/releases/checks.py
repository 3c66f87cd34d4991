"""What `skyfacts check` looks at."""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from os import cpu_count

from skyfacts.base.files import downloads_folder, sha256
from skyfacts.base.signals import end_at_once_on_stop_signals
from skyfacts.questions.plan import BENCHMARK_NAME
from skyfacts.releases import evidence_drift
from skyfacts.releases.bundle import AS_RELEASED, bundle_files
from skyfacts.releases.checksums import SUMS, checksum_faults
from skyfacts.releases.drift import Checked, Drift
from skyfacts.releases.published_runs import published_runs
from skyfacts.releases.set_drift import all_versions, check_private, check_version, newest_scorer_drift
from skyfacts.replies.run_folder import RECORD
from skyfacts.runs.public_copy import public_copy
from skyfacts.scoring.editions import scorer_to_ship
from skyfacts.sets import SetFolder, find_set, open_set, published_set, published_versions

_UNPACK = "Unpack the zip again, into a new folder."
_IMPORT = "Move the folder elsewhere, and `skyfacts import` it from there, which leaves those out."
_UNSEALED = "Restore it from git. If the change is meant, run `skyfacts seal` on it and commit the result."


def check_records() -> Checked:
    """Check whatever in `downloads/` is not in a version's folder."""
    root = downloads_folder()
    faults = checksum_faults(root, pinned=None, apart_from=all_versions())
    found = [Drift(root / name, problem, _UNSEALED) for name, problem in faults]
    return Checked("recorded files", found or newest_scorer_drift())


def _check_with_opinions(version: str) -> Checked:
    checked = check_version(version)
    return checked._replace(drift=checked.drift or list(evidence_drift.opinion_drift(published_set(version))))


def _check_conformance() -> Checked:
    return Checked("conformance", list(evidence_drift.conformance_drift()))


def recalculate() -> Iterator[Checked]:
    """Do the slow checks side by side, each in a process of its own."""
    job_count = len(all_versions()) + 1  # the last is conformance
    # It is this process that reports an interruption, and not each worker.
    pool = ProcessPoolExecutor(min(cpu_count() or 1, job_count), initializer=end_at_once_on_stop_signals)
    try:
        jobs = [pool.submit(_check_with_opinions, version) for version in all_versions()]
        jobs.append(pool.submit(_check_conformance))
        yield from (job.result() for job in jobs)
    finally:
        pool.shutdown(cancel_futures=True)


def _check_runs() -> Checked:
    runs = published_runs()
    exposed = [run for run in runs if public_copy(run).record != run.record]
    problem = "holds a server's address, a secret or the words of an error"
    return Checked(
        f"{len(runs)} published runs", [Drift(run.folder / RECORD, problem, _IMPORT) for run in exposed]
    )


def check_everything() -> Iterator[Checked]:
    yield check_records()
    yield _check_runs()
    yield from recalculate()


def _check_bundle(unpacked: SetFolder) -> Checked:
    checked = check_version(unpacked.version, unpacked.folder / AS_RELEASED)
    if checked.drift:
        return checked
    released = SetFolder(unpacked.folder / AS_RELEASED)
    named = released.document.scorer
    # The zip may have been downloaded before the newest scorer was released.
    editions = reversed(range(named, scorer_to_ship(named) + 1))
    digests = [sha256(bundle_files(released, number)[SUMS]) for number in editions]
    faults = min((list(checksum_faults(unpacked.folder, digest)) for digest in digests), key=len)
    return checked._replace(drift=[Drift(unpacked.folder / name, fault, _UNPACK) for name, fault in faults])


def check_set(name: str) -> Checked:
    """Check a published version, a downloaded copy of one, or a private set."""
    if name in published_versions():
        checked = check_version(name, find_set(name))
        return checked._replace(drift=checked.drift or newest_scorer_drift())
    questions = open_set(name)
    if questions.name == BENCHMARK_NAME and (questions.folder / AS_RELEASED).is_dir():
        return _check_bundle(questions)
    if questions.name == BENCHMARK_NAME:
        return check_version(questions.version, questions.folder)
    return check_private(questions)
