"""Questions that were asked several times. The question is the unit, since its samples are not independent."""

from collections import Counter
from collections.abc import Sequence
from math import comb
from statistics import fmean

from skyfacts.formats.scores import Reading, ReportRow, ReportTally, Sampling, Score, Status
from skyfacts.reports.statistics import clustered_interval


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


def _mean(shares: list[float]) -> Score:
    return Score(correct=round(sum(shares), 9), score=round(fmean(shares), 4))


def by_question(pooled: ReportTally, rows: Sequence[ReportRow], reading: Reading) -> ReportTally:
    """`pooled` counts every sample as a question. This gives each question the same weight instead."""
    sampling = _sampling(rows, reading)
    shares = {each: [row.share_right(each) for row in rows] for each in Reading}
    intervals = {each: clustered_interval(shares[each], sampling.replies) for each in Reading}
    means = {each.value: _mean(shares[each]) for each in Reading}
    return pooled.model_copy(
        update={"count": len(rows), "intervals": intervals, "samples": sampling, **means}
    )
