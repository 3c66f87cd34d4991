"""Several models on one set, ranked so that a gap which could be chance is a tie."""

from collections.abc import Sequence
from itertools import combinations
from math import fsum
from typing import NamedTuple

from skyfacts import scoring
from skyfacts.base.errors import SkyfactsError
from skyfacts.formats.leaderboards import Leaderboard, Pair, Standing
from skyfacts.formats.scores import Reading, Report
from skyfacts.reports.comparison import SIGNIFICANCE
from skyfacts.reports.paired_shares import sign_flip_test


class _Entry(NamedTuple):
    name: str
    position: int
    report: Report
    points: dict[str, float]

    @property
    def total(self) -> float:
        # Rounded, so that equal sums of thirds are equal.
        return round(fsum(self.points.values()), 8)


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjusted so that the chance of even one false finding, among them all, is held to the threshold."""
    adjusted, highest = [1.0] * len(p_values), 0.0
    for step, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        adjusted[index] = highest = max(highest, min(1.0, (len(p_values) - step) * p_values[index]))
    return adjusted


def _kept_apart(names: Sequence[str]) -> list[str]:
    """A name that is taken gets a number, and never one that makes it another entry's name."""
    given, distinct = set(names), list[str]()
    for name in names:
        unique, number = name, 1
        while unique in distinct or (number > 1 and unique in given):
            number += 1
            unique = f"{name} ({number})"
        distinct.append(unique)
    return distinct


def _pairs(best_first: Sequence[_Entry]) -> list[Pair]:
    sides = list(combinations(best_first, 2))
    p_values = [sign_flip_test([a.points[name] - b.points[name] for name in a.points]) for a, b in sides]
    return [
        Pair(
            a=a.name,
            b=b.name,
            difference=round((a.total - b.total) / len(a.points), 4),
            p_value=p_value,
            adjusted_p_value=adjusted,
            could_be_chance=adjusted >= SIGNIFICANCE,
        )
        for (a, b), p_value, adjusted in zip(sides, p_values, holm(p_values), strict=True)
    ]


def _standing(entry: _Entry, pairs: Sequence[Pair], reading: Reading) -> Standing:
    behind = [pair.a for pair in pairs if pair.b == entry.name and not pair.could_be_chance]
    report = entry.report
    return Standing(
        name=entry.name,
        rank=1 + len(behind),
        position=entry.position,
        score=report.by(reading).score,
        interval=report.intervals[reading],
        behind=behind,
        scores={each: report.by(each).score for each in Reading},
        families={name: tally.by(reading).score for name, tally in report.families.items()},
        precision=scoring.precision(report.rungs, reading),
        answered=report.answered,
        samples=report.samples,
        usage=report.usage,
    )


def _require_same_questions(entries: Sequence[_Entry]) -> None:
    first = entries[0]
    for other in entries[1:]:
        if (other.report.benchmark, other.points.keys()) != (first.report.benchmark, first.points.keys()):
            raise SkyfactsError(f"{first.name} and {other.name} were scored on different questions")


def leaderboard(entries: Sequence[tuple[str, Report]], reading: Reading | None = None) -> Leaderboard:
    """By the first report's reading, unless another is given. A rank is 1 + the entries surely better."""
    if not entries:
        raise SkyfactsError("a leaderboard needs at least one entry")
    names, reports = _kept_apart([name for name, _ in entries]), [report for _, report in entries]
    first, reading = reports[0], reading or reports[0].reading
    given = [_Entry(names[n], n, report, report.points(reading)) for n, report in enumerate(reports)]
    _require_same_questions(given)
    best_first = sorted(given, key=lambda entry: -entry.total)
    pairs = _pairs(best_first)
    return Leaderboard(
        benchmark=first.benchmark,
        reading=reading,
        count=first.count,
        rungs=[each.rung for each in first.rungs],
        rows=[_standing(entry, pairs, reading) for entry in best_first],
        pairs=pairs,
        baselines=first.baselines,
        notes=[f"{entry.name}: {note}" for entry in best_first for note in entry.report.notes],
    )


def note_a_trial(board: Leaderboard, questions_in_set: int) -> None:
    if board.count < questions_in_set:
        asked = "that were asked" + " of all" * (len(board.rows) > 1)
        board.notes.insert(
            0, f"A trial: only the {board.count} of {questions_in_set} questions {asked} count."
        )
