"""The scores of some rows. The question is the unit, since its samples are not independent."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import comb, floor, fsum
from statistics import fmean

from skyfacts.formats.scores import Outcome, Points, Reading, ReportRow, ReportTally, Sampling, Score, Status
from skyfacts.reports.statistics import clustered_interval


def every_sample(rows: Iterable[ReportRow]) -> list[ReportRow]:
    return [each for row in rows for each in row.every_sample]


def _answers(row: ReportRow, reading: Reading) -> Counter[str | None]:
    """Giving no answer is one answer among others, but a request that failed says nothing of the model."""
    replied = (each for each in row.every_sample if each.status not in (Status.ERRORED, Status.MISSING))
    return Counter(each.answer_by(reading) or each.final_value for each in replied)


def _share_of_equal_pairs(answers: Counter[str | None]) -> float:
    return sum(comb(times, 2) for times in answers.values()) / comb(answers.total(), 2)


def _sampling(rows: Sequence[ReportRow], reading: Reading) -> Sampling:
    sizes = [len(row.every_sample) for row in rows]
    repeated = [answers for row in rows if (answers := _answers(row, reading)).total() > 1]
    return Sampling(
        replies=sum(sizes),
        fewest=min(sizes),
        most=max(sizes),
        agreement=round(fmean(len(each) == 1 for each in repeated), 4) if repeated else None,
        pair_agreement=round(fmean(map(_share_of_equal_pairs, repeated)), 4) if repeated else None,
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
    return ReportTally(
        count=len(rows),
        points=Points(
            total=mean.correct, score=mean.score, interval=clustered_interval(points, len(replies))
        ),
        strict=_mean(shares[Reading.STRICT]),
        lenient=_mean(shares[Reading.LENIENT]),
        final=_mean(shares[Reading.FINAL]),
        readings={name: readings[name] for name in ("strict", "lenient", "unparsed")},
        intervals={each: clustered_interval(shares[each], len(replies)) for each in Reading},
        outcomes={outcome: outcomes[outcome] for outcome in Outcome},
        statuses={status: statuses[status] for status in Status},
        samples=_sampling(rows, reading) if any(row.samples for row in rows) else None,
    )
