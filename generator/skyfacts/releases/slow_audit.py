"""The evidence that takes too long for every build: it is recorded, and `make audit` reproduces it."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from skyfacts.base.differences import differences
from skyfacts.evidence import (
    board,
    contestants,
    dense_scan,
    errata,
    lahiri,
    nasa_eclipses,
    planted,
    points,
    report,
    second_opinions,
    sweep,
    swiss_events,
    usno,
)
from skyfacts.formats.comparisons import Errata, EventCounts
from skyfacts.formats.evidence import DenseScan
from skyfacts.formats.facts import StationLocalDate
from skyfacts.formats.shape import Shape
from skyfacts.questions.capacity import MOST_QUESTIONS
from skyfacts.releases.drift import Checked, Drift
from skyfacts.releases.private import private_plan
from skyfacts.sets import published_set, published_versions

_REMEDY = "Find what changed. If the change is meant, run `make record-evidence` and commit the result."


class Outside(NamedTuple):
    """A comparison with tables that are no part of the project, and that a clone may therefore lack."""

    subject: str
    file_or_folder: str
    record_path: Callable[[], Path]
    measure: Callable[[Path], Shape]
    faults: Callable[[Any], Iterable[str]]

    def tables_in(self, references: Path | None) -> Path | None:
        if references and (references / self.file_or_folder).exists():
            return references / self.file_or_folder
        return None

    def skipped(self, references: Path | None) -> Checked:
        why = (
            f"there is no {references / self.file_or_folder}" if references else "--references was not given"
        )
        return Checked(self.subject, [], f"skipped, since {why}. Its record is kept as it is.")


OUTSIDE = (
    Outside("Horizons sweep", sweep.FOLDER, sweep.record_path, sweep.measure, sweep.faults),
    Outside("US Naval Observatory's times", usno.FOLDER, usno.record_path, usno.measure, usno.faults),
    Outside(
        "NASA's eclipses",
        nasa_eclipses.FILE,
        nasa_eclipses.record_path,
        nasa_eclipses.measure,
        nasa_eclipses.faults,
    ),
)


def measure_errata() -> Errata:
    return errata.measure(private_plan("v1", families=[StationLocalDate.family], count=MOST_QUESTIONS))


def skipped_evidence(references: Path | None) -> list[Checked]:
    return [each.skipped(references) for each in OUTSIDE if not each.tables_in(references)]


def measure_outside(references: Path | None) -> Iterator[tuple[Path, Shape]]:
    for each in OUTSIDE:
        if tables := each.tables_in(references):
            yield each.record_path(), each.measure(tables)


def measure_evidence(references: Path | None = None) -> Iterator[tuple[Path, Shape]]:
    yield from measure_outside(references)
    yield errata.record_path(), measure_errata()
    yield swiss_events.record_path(), swiss_events.count(*dense_scan.SCANNED_YEARS)
    yield report.record_path(), report.conformance_report()
    for questions in map(published_set, published_versions()):
        yield second_opinions.record_path(questions), second_opinions.consult(questions)
        yield contestants.record_path(questions), contestants.compete(questions)
    yield from ((library.record_path, rows) for library, rows in board.measure())
    yield lahiri.record_path(), lahiri.measure()
    yield points.record_path(), points.measure()
    yield planted.record_path(), planted.measure()
    yield dense_scan.record_path(), dense_scan.scan()


def _checked(subject: str, path: Path, problems: Iterable[str]) -> Checked:
    return Checked(subject, [Drift(path, problem, _REMEDY) for problem in problems])


def _reproduced(subject: str, path: Path, fresh: Shape, faults: Iterable[str] = ()) -> Checked:
    return _checked(subject, path, [*faults, *differences(fresh.read(path).as_json(), fresh.as_json())])


def reproduce_outside(references: Path | None) -> Iterator[Checked]:
    for each in OUTSIDE:
        if tables := each.tables_in(references):
            fresh = each.measure(tables)
            yield _reproduced(each.subject, each.record_path(), fresh, each.faults(fresh))
        else:
            yield each.skipped(references)


def count_faults(swiss: EventCounts, scan: DenseScan) -> Iterator[str]:
    for kind, count in swiss.kinds.items():
        if count != scan.kinds[kind].searched:
            yield f"{kind}: the search finds {scan.kinds[kind].searched}, and Swiss Ephemeris {count}"


def reproduce_evidence(references: Path | None = None) -> Iterator[Checked]:
    yield from reproduce_outside(references)
    yield _reproduced("errata", errata.record_path(), measure_errata())
    for questions in map(published_set, published_versions()):
        changes = second_opinions.changes(
            questions, second_opinions.recorded(questions), second_opinions.consult(questions)
        )
        yield _checked(
            f"second opinions on {questions.version}", second_opinions.record_path(questions), changes
        )
        changes = contestants.changes(
            questions, contestants.recorded(questions), contestants.compete(questions)
        )
        yield _checked(
            f"reference contestants on {questions.version}", contestants.record_path(questions), changes
        )
    for library, fresh in board.measure():
        path = library.record_path
        yield _checked(f"conformance of {library.name}", path, board.changes(fresh.read(path), fresh))
    yield _reproduced("variants of Lahiri", lahiri.record_path(), lahiri.measure())
    compared = points.measure()
    yield _reproduced("points and houses", points.record_path(), compared, points.faults(compared))
    trial = planted.measure()
    yield _reproduced("planted faults", planted.record_path(), trial, planted.wrong_verdicts(trial))
    scan = dense_scan.scan()
    yield _reproduced("dense scan of every event", dense_scan.record_path(), scan, dense_scan.faults(scan))
    swiss = swiss_events.count(*scan.years)
    yield _reproduced(
        "Swiss Ephemeris' count of events", swiss_events.record_path(), swiss, count_faults(swiss, scan)
    )
