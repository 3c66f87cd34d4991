"""The scores of some rows. The question is the unit, since its samples are not independent."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations
from math import comb, floor, fsum
from statistics import fmean

from skyfacts.base.zodiac import angle_between
from skyfacts.formats.reports import Bars, Outcome, Points, ReportRow, ReportTally, Sampling, Status
from skyfacts.formats.scores import Reading, Score
from skyfacts.reports.statistics import clustered_interval, graded_interval
from skyfacts.scoring import median_size

_HONEST_COVERAGE = 0.8


def every_sample(rows: Iterable[ReportRow]) -> list[ReportRow]:
    return [each for row in rows for each in row.every_sample]


def _agree(one: ReportRow, other: ReportRow, reading: Reading) -> bool:
    """Measures agree within the tolerance of each other, and estimates where their bars overlap."""
    if one.error is None or other.error is None:
        return (one.answer_by(reading) or one.final_value) == (other.answer_by(reading) or other.final_value)
    gap = angle_between(one.error, other.error) if one.unit == "degrees" else one.error - other.error
    return round(abs(gap), 9) <= (one.tolerance or (one.bar or 0) + (other.bar or 0))


def _share_of_agreeing_pairs(row: ReportRow, reading: Reading) -> float | None:
    """Giving no answer is one answer among others, but a request that failed says nothing of the model."""
    alike: dict[object, list[ReportRow]] = {}
    for each in row.every_sample:
        if each.status not in (Status.ERRORED, Status.MISSING):
            alike.setdefault((each.answer_by(reading), each.final_value), []).append(each)
    pairs = sum(len(a) * len(b) for a, b in combinations(alike.values(), 2) if _agree(a[0], b[0], reading))
    sizes = list(map(len, alike.values()))
    return (pairs + sum(comb(size, 2) for size in sizes)) / comb(sum(sizes), 2) if sum(sizes) > 1 else None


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


def _bars(rows: Sequence[ReportRow], reading: Reading) -> Bars | None:
    by_question = [barred for row in rows if (barred := [each for each in row.every_sample if each.bar])]
    if not (replies := [each for barred in by_question for each in barred]):
        return None
    shares = [fmean(each.is_right(reading) for each in barred) for barred in by_question]
    low, high = clustered_interval(shares, len(replies))
    return Bars(
        count=len(replies),
        median_error=median_size(replies, "error") or 0,
        median_bar=median_size(replies, "bar") or 0,
        coverage=round(fmean(shares), 4),
        interval=(low, high),
        verdict="overconfident"
        if high < _HONEST_COVERAGE
        else "underconfident"
        if low > _HONEST_COVERAGE
        else None,
    )


def _mean(shares: Sequence[float]) -> Score:
    """As in the scorers, a score's halves round up, and a whole number is an integer."""
    # Rounded, so that equal sums of thirds are equal.
    total = round(fsum(shares), 9)
    score = floor(total * 10_000 / len(shares) + 0.5) / 10_000
    return Score(
        correct=int(total) if total.is_integer() else total, score=int(score) if score.is_integer() else score
    )


def tally_of(rows: Sequence[ReportRow], reading: Reading) -> ReportTally:
    replies, points = every_sample(rows), [row.mean_points for row in rows]
    shares, mean = {each: [row.share_right(each) for row in rows] for each in Reading}, _mean(points)
    statuses, readings = Counter(row.status for row in replies), Counter(row.reading for row in replies)
    outcomes = Counter(row.outcome for row in replies)
    interval = graded_interval(points) if rows[0].is_graded else clustered_interval(points, len(replies))
    return ReportTally(
        count=len(rows),
        points=Points(total=mean.correct, score=mean.score, interval=interval),
        strict=_mean(shares[Reading.STRICT]),
        lenient=_mean(shares[Reading.LENIENT]),
        final=_mean(shares[Reading.FINAL]),
        readings={name: readings[name] for name in ("strict", "lenient", "unparsed")},
        intervals={each: clustered_interval(shares[each], len(replies)) for each in Reading},
        outcomes={outcome: outcomes[outcome] for outcome in Outcome},
        statuses={status: statuses[status] for status in Status},
        bars=_bars(rows, reading),
        samples=_sampling(rows, reading) if any(row.samples for row in rows) else None,
    )
