"""The scores of some rows. The question is the unit, since its samples are not independent."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations
from math import comb, floor, fsum
from statistics import fmean

from skyfacts.base.statistics import clustered_interval
from skyfacts.formats.reports import Outcome, Points, ReportRow, ReportTally, Sampling, Status
from skyfacts.formats.scores import Reading, Score
from skyfacts.kinds import grading_of


def every_sample(rows: Iterable[ReportRow]) -> list[ReportRow]:
    return [each for row in rows for each in row.every_sample]


def _agree(one: ReportRow, other: ReportRow, reading: Reading) -> bool:
    """Say whether two samples give the same answer, or answers that their kind takes to be near enough."""
    if one.error is not None and other.error is not None:
        return one.kind.are_near(one, other)
    return (one.answer_by(reading) or one.final_value) == (other.answer_by(reading) or other.final_value)


def _share_of_agreeing_pairs(row: ReportRow, reading: Reading) -> float | None:
    """Return the chance that two of a question's samples agree, or None if it has not two.

    Giving no answer is one answer among others, but a request that failed says nothing of the model.
    """
    replies = [each for each in row.every_sample if each.status not in (Status.ERRORED, Status.MISSING)]
    if len(replies) < 2:
        return None
    # Samples that are spelt alike are compared once, as a question can have a thousand.
    alike: dict[object, list[ReportRow]] = {}
    for each in replies:
        alike.setdefault((each.answer_by(reading), each.final_value), []).append(each)
    within = sum(comb(len(group), 2) for group in alike.values())
    between = sum(len(a) * len(b) for a, b in combinations(alike.values(), 2) if _agree(a[0], b[0], reading))
    return (within + between) / comb(len(replies), 2)


def _sampling(rows: Sequence[ReportRow], reading: Reading) -> Sampling:
    sizes = [len(row.every_sample) for row in rows]
    shares = [share for row in rows if (share := _share_of_agreeing_pairs(row, reading)) is not None]
    return Sampling(
        replies=sum(sizes),
        fewest=min(sizes),
        most=max(sizes),
        agreement=round(fmean(share == 1 for share in shares), 4) if shares else None,
        pair_agreement=round(fmean(shares), 4) if shares else None,
    )


def _mean(shares: Sequence[float]) -> Score:
    """Return the sum and the mean. As in the scorers, halves round up, and a whole number is an integer."""
    # Rounded, so that equal sums of thirds are equal.
    total = round(fsum(shares), 9)
    score = floor(total * 10_000 / len(shares) + 0.5) / 10_000
    return Score(
        correct=int(total) if total.is_integer() else total, score=int(score) if score.is_integer() else score
    )


def tally_of(rows: Sequence[ReportRow], reading: Reading) -> ReportTally:
    grading = grading_of(row.kind for row in rows)
    replies = every_sample(rows)
    points = [row.mean_points for row in rows]
    mean = _mean(points)
    shares = {each: [row.share_right(each) for row in rows] for each in Reading}
    statuses = Counter(row.status for row in replies)
    readings = Counter(row.reading for row in replies)
    outcomes = Counter(row.outcome for row in replies)
    return ReportTally(
        count=len(rows),
        points=Points(total=mean.correct, score=mean.score, interval=grading.interval(points, len(replies))),
        strict=_mean(shares[Reading.STRICT]),
        lenient=_mean(shares[Reading.LENIENT]),
        final=_mean(shares[Reading.FINAL]),
        readings={name: readings[name] for name in ("strict", "lenient", "unparsed")},
        intervals={each: clustered_interval(shares[each], len(replies)) for each in Reading},
        outcomes={outcome: outcomes[outcome] for outcome in Outcome},
        statuses={status: statuses[status] for status in Status},
        grading=grading,
        summary=grading.summary([row.every_sample for row in rows]),
        samples=_sampling(rows, reading) if any(row.samples for row in rows) else None,
    )
