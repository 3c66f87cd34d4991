"""Every event of 150 years, found again by brute force, to show that the search misses and invents none.

Crossings and aspects have no end, so each year tries a seeded sample of them.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from pathlib import Path

from skyfacts.base.times import Grid, Span, years
from skyfacts.base.zodiac import PHASE_DEGREES, PHASES, SIGN_DEGREES, SIGNS, Body, Direction
from skyfacts.evidence import scan_targets
from skyfacts.evidence.audit.sampling import crossings, turns
from skyfacts.evidence.references import conformance_folder
from skyfacts.evidence.scan_targets import Samples, Target
from skyfacts.formats.evidence import DenseScan, ScanCounts
from skyfacts.sky.clock import tt_days_on
from skyfacts.sky.events import Sky
from skyfacts.sky.positions import Viewpoint

FIRST_YEAR, LAST_YEAR = 1900, 2049
STEP = timedelta(hours=2)
# Two findings are the same event if they are this close, and alike in body, sign and direction.
SAME_EVENT = timedelta(minutes=1)

# The kind of an event, then whatever else describes it apart from its time.
Label = tuple[object, ...]
Found = Iterable[tuple[Label, datetime]]


def record_path() -> Path:
    return conformance_folder() / "dense-scan.json"


def _searched(sky: Sky) -> Found:
    for body in Body:
        yield from (
            (("ingress", body, each.sign, not each.retrograde), each.at) for each in sky.ingresses(body)
        )
        yield from (
            (("station", body, each.type is Direction.RETROGRADE), each.at) for each in sky.stations(body)
        )
    yield from ((("lunation", each.phase), each.at) for each in sky.lunations)


def _searched_for(chosen: Iterable[Target], sky: Sky, span: Span) -> Found:
    for target in chosen:
        passages = sky.course(target.body, target.other).passages(target.angle, span)
        yield from (((*target, each.speed > 0), each.at) for each in passages)


def _sampled(grid: Grid, angles: Samples, chosen: Iterable[Target]) -> Found:
    for body, angle in angles.items():
        yield from (
            (("ingress", body, SIGNS[c.sector], c.forward), c.at)
            for c in crossings(grid, angle, SIGN_DEGREES)
        )
        yield from ((("station", body, turn.to_backward), turn.at) for turn in turns(grid, angle))
    for crossing in crossings(grid, angles[Body.MOON] - angles[Body.SUN], PHASE_DEGREES):
        yield ("lunation", PHASES[crossing.sector]), crossing.at
    for target in chosen:
        yield from (((*target, forward), at) for forward, at in target.passages(grid, angles))


def _samples_over(span: Span) -> tuple[Grid, Samples]:
    grid = Grid.covering(span, STEP)
    view = Viewpoint.at(tt_days_on(grid))
    return grid, {body: view.longitudes(body) for body in Body}


def _by_label(found: Found) -> dict[Label, list[datetime]]:
    grouped = defaultdict(list)
    for label, at in found:
        grouped[label].append(at)
    return grouped


def _gaps(searched: list[datetime], scanned: list[datetime]) -> Iterator[timedelta]:
    """How far apart each pair is, walking both lists in order of time and skipping the unpaired."""
    i = j = 0
    while i < len(searched) and j < len(scanned):
        gap = searched[i] - scanned[j]
        if abs(gap) <= SAME_EVENT:
            yield abs(gap)
        i, j = i + (gap <= SAME_EVENT), j + (gap >= -SAME_EVENT)


def compare(searched: Found, scanned: Found) -> dict[str, ScanCounts]:
    ours, dense = _by_label(searched), _by_label(scanned)
    kinds = {}
    for kind in ("ingress", "station", "lunation", *scan_targets.KINDS):
        labels = [label for label in ours | dense if label[0] == kind]
        gaps = [gap for label in labels for gap in _gaps(ours[label], dense[label])]
        by_search, by_scan = (sum(len(found[label]) for label in labels) for found in (ours, dense))
        kinds[kind] = ScanCounts(
            searched=by_search,
            scanned=by_scan,
            missed=by_scan - len(gaps),
            invented=by_search - len(gaps),
            largest_gap_seconds=round(max(gaps, default=timedelta()).total_seconds(), 1),
        )
    return kinds


def scan(first_year: int = FIRST_YEAR, last_year: int = LAST_YEAR) -> DenseScan:
    sky = Sky(years(first_year, last_year))
    searched = list(_searched(sky))
    scanned: list[tuple[Label, datetime]] = []
    for year in range(first_year, last_year + 1):
        grid, angles = _samples_over(span := years(year, year))
        chosen = scan_targets.targets(year, angles)
        searched += _searched_for(chosen, sky, span)
        scanned += ((label, at) for label, at in _sampled(grid, angles, chosen) if span.holds(at))
    return DenseScan(
        years=(first_year, last_year),
        step_hours=STEP // timedelta(hours=1),
        targets_each_year=scan_targets.EACH_YEAR,
        kinds=compare(searched, scanned),
    )


def faults(result: DenseScan) -> Iterator[str]:
    for kind, counts in result.kinds.items():
        if counts.missed or counts.invented:
            yield f"{kind}: the search misses {counts.missed} and invents {counts.invented}"
