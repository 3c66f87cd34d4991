"""Every event of 150 years, found again by brute force, to show that the search misses and invents none.

Crossings and aspects have no end, so each year tries a seeded sample of them. The points have a scan of their own.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from pathlib import Path
from random import Random
from typing import NamedTuple, TypeVar

import numpy as np

from skyfacts.base.times import Grid, Span, years
from skyfacts.base.zodiac import (
    CHIRON_YEARS,
    PHASE_DEGREES,
    PHASES,
    PLANETS,
    SIGN_DEGREES,
    SIGNS,
    AnyBody,
    Body,
    Direction,
    Point,
)
from skyfacts.evidence.audit.sampling import crossings, rises, turns
from skyfacts.evidence.references import conformance_folder
from skyfacts.formats.evidence import DenseScan, ScanCounts
from skyfacts.sky.clock import Floats, tt_days_on
from skyfacts.sky.events import Sky
from skyfacts.sky.positions import Viewpoint

SCANNED_YEARS = (1900, 2049)
STEP = timedelta(hours=2)
# Two findings are the same event if they are this close, and alike in body, sign and direction.
SAME_EVENT = timedelta(minutes=1)
_TARGET_KINDS = ("crossing", "grazing crossing", "aspect", "grazing aspect")
_TARGETS_EACH_YEAR = 2
_POINT_TARGETS_EACH_YEAR = 8
_TURNING = (*PLANETS, Point.TRUE_NODE, Point.TRUE_SOUTH_NODE, Point.CHIRON)
# How many samples a grazing passage lies from its turn. Any nearer, and the scan itself could miss it.
_NEAREST, _FURTHEST = 2, 12

_T = TypeVar("_T")
Samples = Mapping[AnyBody, Floats]
# The kind of an event, then whatever else describes it apart from its time.
Label = tuple[object, ...]
Findings = Iterable[tuple[Label, datetime]]


def record_path() -> Path:
    return conformance_folder() / "dense-scan.json"


class Target(NamedTuple):
    """An angle that the longitude of `body`, less that of any `other`, is to pass."""

    kind: str
    body: AnyBody
    other: AnyBody | None
    angle: float

    def passages(self, grid: Grid, samples: Samples) -> Iterator[tuple[bool, datetime]]:
        """Yield whether the angle is rising at each passage, and when that is, from the samples alone."""
        past_target = _course(self.body, self.other, samples) - self.angle
        for at, half, forward in crossings(grid, past_target, 180.0):
            # The first half circle is entered forwards at the target, and backwards at the point opposite.
            if forward == (half == 0):
                yield forward, at


def _course(body: AnyBody, other: AnyBody | None, samples: Samples) -> Floats:
    return samples[body] - samples[other] if other else samples[body]


def _pick(options: Sequence[_T], chance: Random) -> _T:
    """Choose one by `random`, the only method of `Random` that is promised to be the same in every Python."""
    return options[int(chance.random() * len(options))]


def _places(course: Floats, chance: Random, *, grazing: bool) -> Sequence[int]:
    """Return the samples that a target may lie just after."""
    if not grazing:
        return range(len(course) - 1)
    turning = np.flatnonzero(np.diff(rises(course) > 0)) + 1
    beside = turning + _pick(range(_NEAREST, _FURTHEST), chance)
    return [place for place in beside.tolist() if place < len(course) - 1]


def _target(kind: str, samples: Samples, chance: Random, bodies: Sequence[AnyBody]) -> Target:
    grazing = kind.startswith("grazing")
    while True:
        body = _pick([each for each in bodies if each in _TURNING] if grazing else bodies, chance)
        other = _pick([each for each in Body if each is not body], chance) if "aspect" in kind else None
        course = _course(body, other, samples)
        if places := _places(course, chance, grazing=grazing):
            place = _pick(places, chance)
            angle = course[place] + chance.random() * rises(course[place : place + 2])[0]
            return Target(kind, body, other, float(angle % 360.0))


def targets(
    year: int, samples: Samples, bodies: Sequence[AnyBody] = tuple(Body), each_kind: int = _TARGETS_EACH_YEAR
) -> list[Target]:
    """Choose the crossings and aspects of some bodies to try in a year, with the year as the seed."""
    chance = Random(year)
    return [_target(kind, samples, chance, bodies) for kind in _TARGET_KINDS for _ in range(each_kind)]


def _searched_ingresses(sky: Sky, bodies: Iterable[AnyBody]) -> Findings:
    for body in bodies:
        for ingress in sky.ingresses(body):
            yield ("ingress", body, ingress.sign, not ingress.retrograde), ingress.at


def _searched(sky: Sky) -> Findings:
    yield from _searched_ingresses(sky, Body)
    for body in Body:
        for station in sky.stations(body):
            yield ("station", body, station.type is Direction.RETROGRADE), station.at
    for lunation in sky.lunations:
        yield ("lunation", lunation.phase), lunation.at


def _searched_for(chosen: Iterable[Target], sky: Sky, span: Span) -> Findings:
    for target in chosen:
        for passage in sky.course(target.body, target.other).passages(target.angle, span):
            yield (*target, passage.speed > 0), passage.at


def _sampled_passages(
    grid: Grid, angles: Samples, bodies: Iterable[AnyBody], chosen: Iterable[Target]
) -> Findings:
    """Yield the ingresses of `bodies`, and the passages of the `chosen` targets."""
    for body in bodies:
        for crossing in crossings(grid, angles[body], SIGN_DEGREES):
            yield ("ingress", body, SIGNS[crossing.sector], crossing.forward), crossing.at
    for target in chosen:
        for forward, at in target.passages(grid, angles):
            yield (*target, forward), at


def _sampled(grid: Grid, angles: Samples, chosen: Iterable[Target]) -> Findings:
    yield from _sampled_passages(grid, angles, Body, chosen)
    for body, angle in angles.items():
        for turn in turns(grid, angle):
            yield ("station", body, turn.to_backward), turn.at
    for crossing in crossings(grid, angles[Body.MOON] - angles[Body.SUN], PHASE_DEGREES):
        yield ("lunation", PHASES[crossing.sector]), crossing.at


def _samples_over(span: Span, bodies: Iterable[AnyBody] = Body) -> tuple[Grid, Samples]:
    grid = Grid.covering(span, STEP)
    view = Viewpoint.at(tt_days_on(grid))
    return grid, {body: view.longitudes(body) for body in bodies}


def _by_label(found: Findings) -> dict[Label, list[datetime]]:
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
            i += 1
            j += 1
        elif searched[i] < scanned[j]:
            i += 1
        else:
            j += 1


def compare(searched: Findings, scanned: Findings) -> dict[str, ScanCounts]:
    ours, dense = _by_label(searched), _by_label(scanned)
    kinds = {}
    for kind in ("ingress", "station", "lunation", *_TARGET_KINDS):
        labels = [label for label in ours | dense if label[0] == kind]
        gaps = [gap for label in labels for gap in _gaps(ours[label], dense[label])]
        by_search = sum(len(ours[label]) for label in labels)
        by_scan = sum(len(dense[label]) for label in labels)
        kinds[kind] = ScanCounts(
            searched=by_search,
            scanned=by_scan,
            missed=by_scan - len(gaps),
            invented=by_search - len(gaps),
            largest_gap_seconds=round(max(gaps, default=timedelta()).total_seconds(), 1),
        )
    return kinds


def scan(first_year: int = SCANNED_YEARS[0], last_year: int = SCANNED_YEARS[1]) -> DenseScan:
    sky = Sky(years(first_year, last_year))
    searched = list(_searched(sky))
    scanned: list[tuple[Label, datetime]] = []
    for year in range(first_year, last_year + 1):
        span = years(year, year)
        grid, angles = _samples_over(span)
        chosen = targets(year, angles)
        searched += _searched_for(chosen, sky, span)
        scanned += ((label, at) for label, at in _sampled(grid, angles, chosen) if span.holds(at))
    return DenseScan(
        years=(first_year, last_year),
        step_hours=STEP // timedelta(hours=1),
        targets_each_year=_TARGETS_EACH_YEAR,
        kinds=compare(searched, scanned),
    )


def scan_points(first_year: int = CHIRON_YEARS[0], last_year: int = CHIRON_YEARS[1]) -> DenseScan:
    """Scan the points' ingresses, crossings and aspects.

    Stations are left out, since two of the true node's can fall between one sample and the next.
    """
    sky = Sky(years(first_year, last_year))
    searched = list(_searched_ingresses(sky, Point))
    scanned: list[tuple[Label, datetime]] = []
    for year in range(first_year, last_year + 1):
        span = years(year, year)
        grid, angles = _samples_over(span, [*Body, *Point])
        chosen = targets(year, angles, list(Point), _POINT_TARGETS_EACH_YEAR)
        searched += _searched_for(chosen, sky, span)
        found = _sampled_passages(grid, angles, Point, chosen)
        scanned += ((label, at) for label, at in found if span.holds(at))
    kinds = compare(searched, scanned)
    return DenseScan(
        years=(first_year, last_year),
        step_hours=STEP // timedelta(hours=1),
        targets_each_year=_POINT_TARGETS_EACH_YEAR,
        kinds={kind: kinds[kind] for kind in ("ingress", *_TARGET_KINDS)},
    )


def faults(result: DenseScan) -> Iterator[str]:
    for kind, counts in result.kinds.items():
        if counts.missed or counts.invented:
            yield f"{kind}: the search misses {counts.missed} and invents {counts.invented}"
