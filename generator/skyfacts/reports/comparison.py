"""Two models on one set, question by question."""

from collections.abc import Iterator

from skyfacts.formats.reports import Comparison, Report, Unfinished
from skyfacts.formats.scores import Reading
from skyfacts.replies.matching import Replies
from skyfacts.reports.gaps import Gap
from skyfacts.reports.report import build_report, meant_for
from skyfacts.sets import Questions


def _lead(a: Report, b: Report, reading: Reading) -> float:
    """Return by how many questions A is ahead under a reading, or 0 if that reading gives no score."""
    if reading not in a.scored_readings:
        return 0.0
    return round(a.by(reading).correct - b.by(reading).correct, 8)


def _other_readings(a: Report, b: Report) -> Iterator[str]:
    """Say where another reading does not put the same side ahead."""
    lead = _lead(a, b, a.reading)
    for other in Reading:
        there = _lead(a, b, other)
        scores = f"A {a.by(other).score:.1%}, B {b.by(other).score:.1%}"
        if there * lead < 0:
            yield f"The {other} reading reverses this: {scores}. So the lead is in the form of the replies."
        elif lead and not there and Reading.LENIENT not in (other, a.reading):
            yield f"By the {other} reading they are level: {scores}. So the lead is in the form of the replies."


def _notes(a: Report, b: Report) -> Iterator[str]:
    widest = Gap.of([1.0] * a.count, a.grading)
    if not widest.is_sure:
        yield f"Even a perfect score against zero would not be a sure gap on {a.count} of the questions. Ask more."
    yield from _other_readings(a, b)
    yield from (f"A: {note}" for note in a.notes)
    yield from (f"B: {note}" for note in b.notes)


def compare(questions: Questions, first: Replies, second: Replies, reading: Reading | None) -> Comparison:
    a = build_report(questions, first, reading)
    b = build_report(questions, second, reading)
    gap = Gap.between(a, b)
    comparison = Comparison(
        benchmark=a.benchmark,
        scorer=a.scorer,
        headline=a.headline,
        reading=a.reading,
        part=a.part,
        count=a.count,
        a=a,
        b=b,
        only_a=sum(each > 0 for each in gap.differences),
        only_b=sum(each < 0 for each in gap.differences),
        difference=round(gap.mean, 4),
        interval=gap.interval,
        p_value=gap.p_value,
        could_be_chance=not gap.is_sure,
        reversed_by=[other for other in Reading if _lead(a, b, other) * _lead(a, b, a.reading) < 0],
        notes=list(_notes(a, b)),
        baselines=a.baselines,
        unfinished=unfinished_sides(first, second),
    )
    meant = meant_for(questions, first, second)
    if len(meant.items) < a.count:
        narrower = compare(meant, first, second, reading)
        if first.is_surely_unfinished or second.is_surely_unfinished:
            comparison.planned = narrower
        else:
            comparison.trial = narrower
    return comparison


def unfinished_sides(a: Replies, b: Replies) -> dict[str, Unfinished]:
    sides = {"A": a, "B": b}
    return {letter: replies.unfinished for letter, replies in sides.items() if replies.unfinished}
