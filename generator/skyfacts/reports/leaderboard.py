"""Several models on one set, ranked so that a gap which could be chance is a tie."""

import json
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from skyfacts.base.errors import shorten
from skyfacts.base.files import Json
from skyfacts.formats.leaderboards import Leaderboard, Pair, Standing
from skyfacts.formats.reports import Report, RunSummary
from skyfacts.formats.scores import FamilyPrecision, Reading
from skyfacts.reports.gaps import Gap


class _Entry(NamedTuple):
    name: str
    position: int
    report: Report


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjust the values so that the chance of even one false finding, among them all, is held to the threshold."""
    adjusted = [1.0] * len(p_values)
    smallest_first = sorted(range(len(p_values)), key=p_values.__getitem__)
    highest = 0.0
    for step, index in enumerate(smallest_first):
        tests_left = len(p_values) - step
        highest = max(highest, min(1.0, tests_left * p_values[index]))
        adjusted[index] = highest
    return adjusted


def _kept_apart(names: Sequence[str]) -> list[str]:
    """Give a number to each name that is taken, and never one that makes it another entry's name."""
    given = set(names)
    distinct: list[str] = []
    for name in names:
        unique = name
        number = 1
        while unique in distinct or (number > 1 and unique in given):
            number += 1
            unique = f"{name} ({number})"
        distinct.append(unique)
    return distinct


def _flat(settings: Json, path: str = "") -> Iterator[tuple[str, str]]:
    for name, value in settings.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{path}{name}.")
        else:
            yield path + name, shorten(value if isinstance(value, str) else json.dumps(value), 30)


def by_their_settings(names: Sequence[str], runs: Sequence[RunSummary | None]) -> list[str]:
    """Where runs have one name, add to each the settings in which it differs from the others."""
    settings = [set(_flat(run.settings)) if run else set() for run in runs]
    told = []
    for name, own in zip(names, settings, strict=True):
        namesakes = [other for rival, other in zip(names, settings, strict=True) if rival == name]
        distinctive = sorted(own - own.intersection(*namesakes))
        listed = ", ".join(f"{setting}={value}" for setting, value in distinctive)
        told.append(f"{name} ({listed})" if distinctive else name)
    return told


def _pairs(best_first: Sequence[_Entry]) -> list[Pair]:
    sides = list(combinations(best_first, 2))
    gaps = [Gap.between(a.report, b.report) for a, b in sides]
    adjusted_p_values = holm([gap.p_value for gap in gaps])
    return [
        Pair(
            a=a.name,
            b=b.name,
            difference=round(gap.mean, 4),
            interval=gap.interval,
            p_value=gap.p_value,
            adjusted_p_value=adjusted,
            could_be_chance=not gap._replace(p_value=adjusted).is_sure,
        )
        for (a, b), gap, adjusted in zip(sides, gaps, adjusted_p_values, strict=True)
    ]


def _standing(entry: _Entry, pairs: Sequence[Pair]) -> Standing:
    behind = [pair.a for pair in pairs if pair.b == entry.name and not pair.could_be_chance]
    report = entry.report
    cost = report.usage.cost if report.usage else None
    replies = report.samples.replies if report.samples else report.count
    return Standing(
        name=entry.name,
        rank=1 + len(behind),
        position=entry.position,
        score=report.grading.listed_score(report.mean_points, report.points.score),
        interval=report.points.interval,
        behind=behind,
        scores={each: report.by(each).score for each in Reading},
        families={name: tally.points.score for name, tally in report.families.items()},
        precision=report.precision,
        precision_detail=report.precision_detail,
        precision_by_family={
            name: FamilyPrecision(precision=each.precision, precision_detail=each.precision_detail)
            for name, each in report.families.items()
            if each.precision_detail
        },
        grading=report.grading,
        summary=report.summary,
        answered=report.answered,
        outcomes=report.outcomes,
        unfinished=report.unfinished,
        samples=report.samples,
        usage=report.usage,
        cost=cost.total * report.count / replies if cost else None,
    )


def leaderboard(entries: Sequence[tuple[str, Report]]) -> Leaderboard:
    """Rank reports on the same questions. A rank is 1 + the number of entries that are surely better."""
    names = _kept_apart([name for name, _ in entries])
    _, first = entries[0]
    given = [_Entry(names[place], place, report) for place, (_, report) in enumerate(entries)]
    best_first = sorted(given, key=lambda entry: -entry.report.points.total)
    pairs = _pairs(best_first)
    return Leaderboard(
        benchmark=first.benchmark,
        scorer=first.scorer,
        headline=first.headline,
        grading=first.grading,
        reading=first.reading,
        part=first.part,
        count=first.count,
        rungs=[each.rung for each in first.rungs],
        rows=[_standing(entry, pairs) for entry in best_first],
        pairs=pairs,
        baselines=first.baselines,
        notes=[f"{entry.name}: {note}" for entry in best_first for note in entry.report.notes],
    )
