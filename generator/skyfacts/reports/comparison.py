"""Two models on one set, question by question."""

from collections.abc import Iterator

from skyfacts.formats.reports import Comparison, Report
from skyfacts.formats.scores import Reading
from skyfacts.replies.matching import Replies
from skyfacts.reports.paired_shares import difference_interval, sign_flip_test
from skyfacts.reports.report import asked_of, build_report
from skyfacts.reports.statistics import graded_interval
from skyfacts.sets import Questions

SIGNIFICANCE = 0.05
_GUARDED = (
    "The interval still includes zero, since it allows for a rare blunder that these questions did not show."
)


def _lead(a: Report, b: Report, reading: Reading) -> float:
    """The share of bars that hold is no score, so on a graded set no reading has a lead of its own."""
    return 0.0 if a.is_graded else round(a.by(reading).correct - b.by(reading).correct, 8)


def _other_readings(a: Report, b: Report) -> Iterator[str]:
    """Say where another reading does not put the same side ahead."""
    lead = _lead(a, b, a.reading)
    for other in Reading:
        there, scores = _lead(a, b, other), f"A {a.by(other).score:.1%}, B {b.by(other).score:.1%}"
        if there * lead < 0:
            yield f"The {other} reading reverses this: {scores}. So the lead is in the form of the replies."
        elif lead and not there and Reading.LENIENT not in (other, a.reading):
            yield f"By the {other} reading they are level: {scores}. So the lead is in the form of the replies."


def compare(questions: Questions, first: Replies, second: Replies, reading: Reading | None) -> Comparison:
    asked = asked_of(questions, first, second)
    a, b = (build_report(questions, replies, reading) for replies in (first, second))
    theirs = b.points_by_id
    differences = [points - theirs[name] for name, points in a.points_by_id.items()]
    lead, p_value = round(a.points.total - b.points.total, 8), sign_flip_test(differences, graded=a.is_graded)
    interval = (graded_interval if a.is_graded else difference_interval)(differences)
    is_guarded = a.is_graded and p_value < SIGNIFICANCE and interval[0] <= 0 <= interval[1]
    return Comparison(
        benchmark=a.benchmark,
        scorer=a.scorer,
        headline=a.headline,
        reading=a.reading,
        part=a.part,
        count=a.count,
        a=a,
        b=b,
        only_a=sum(each > 0 for each in differences),
        only_b=sum(each < 0 for each in differences),
        difference=round(lead / a.count, 4),
        interval=interval,
        p_value=p_value,
        could_be_chance=p_value >= SIGNIFICANCE,
        reversed_by=[other for other in Reading if _lead(a, b, other) * lead < 0],
        notes=[
            *([_GUARDED] if is_guarded else []),
            *_other_readings(a, b),
            *(f"{letter}: {note}" for letter, side in (("A", a), ("B", b)) for note in side.notes),
        ],
        baselines=a.baselines,
        trial=compare(asked, first, second, reading) if len(asked.items) < a.count else None,
    )
