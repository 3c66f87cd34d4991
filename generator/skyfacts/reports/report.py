"""A score with all that is needed to read it: the standalone scorers' fields, and more beside them."""

from collections import Counter
from collections.abc import Callable, Iterable

from skyfacts import scoring
from skyfacts.base.zodiac import Body
from skyfacts.formats.scores import (
    Comparison,
    Depends,
    Outcome,
    Report,
    ReportRow,
    ReportTally,
    Row,
    ShownRow,
)
from skyfacts.formats.sets import DEPENDS
from skyfacts.replies.matching import Ending, Replies, Reply
from skyfacts.reports.baselines import baselines
from skyfacts.reports.statistics import mcnemar_exact, paired_interval, wilson_interval
from skyfacts.sets import SetFolder

SIGNIFICANCE = 0.05


def _outcome(row: Row, reply: Reply | None) -> Outcome:
    if row.strict:
        return Outcome.RIGHT
    if reply and reply.ending is not Ending.COMPLETE:
        return Outcome.CUT_OFF if reply.ending is Ending.CUT_OFF else Outcome.ERRORED
    if not reply or reply.text is None:
        return Outcome.MISSING
    return Outcome.WRONG if row.reading == "strict" else Outcome.UNPARSED


def _tally(questions: SetFolder, rows: list[ReportRow]) -> ReportTally:
    tally, outcomes = scoring.tally(questions, rows), Counter(row.outcome for row in rows)
    scores = {"strict": tally.strict, "lenient": tally.lenient}
    return ReportTally(
        **dict(tally),
        intervals={rule: wilson_interval(score.correct, len(rows)) for rule, score in scores.items()},
        outcomes={outcome: outcomes[outcome] for outcome in Outcome},
    )


def build_report(questions: SetFolder, replies: Replies) -> Report:
    scores, key = scoring.score(questions, replies.texts), questions.key
    rows = [ReportRow(**dict(row), outcome=_outcome(row, replies.by_id.get(row.id))) for row in scores.rows]
    said, reference = [row for row in rows if row.value == DEPENDS], questions.document.reference

    def by(label: Callable[[ReportRow], str], order: Iterable[str] = ()) -> dict[str, ReportTally]:
        groups: dict[str, list[ReportRow]] = {name: [] for name in order}
        for row in rows:
            groups.setdefault(label(row), []).append(row)
        return {name: _tally(questions, members) for name, members in groups.items() if members}

    return Report(
        benchmark=scores.benchmark,
        answered=scores.answered,
        unknown=scores.unknown,
        **dict(_tally(questions, rows)),
        families=by(lambda row: row.family),
        bodies=by(lambda row: key[row.id].facts.topic, map(str, Body)),
        tenses=by(lambda row: "past" if key[row.id].facts.day < reference else "future", ("past", "future")),
        depends=Depends(
            said=len(said),
            right=sum(row.lenient for row in said),
            in_key=sum(entry.answer == DEPENDS for entry in key.values()),
        ),
        baselines=baselines(questions),
        rows=rows,
        run=replies.run,
    )


def shown_rows(report: Report, questions: SetFolder, replies: Replies) -> list[ShownRow]:
    texts = replies.texts
    return [
        ShownRow(
            **dict(row),
            question=questions.question(questions.by_id[row.id]),
            accepted=questions.key[row.id].accepted,
            reply=texts.get(row.id),
        )
        for row in report.rows
    ]


def comparison(a: Report, b: Report) -> Comparison:
    """The strict scores of two reports on one set, question by question."""
    pairs = Counter((first.strict, second.strict) for first, second in zip(a.rows, b.rows, strict=True))
    only_a, only_b = pairs[True, False], pairs[False, True]
    p_value = mcnemar_exact(only_a, only_b)
    return Comparison(
        benchmark=a.benchmark,
        count=a.count,
        a=a,
        b=b,
        only_a=only_a,
        only_b=only_b,
        difference=round((only_a - only_b) / a.count, 4),
        interval=paired_interval(only_a, only_b, a.count),
        p_value=p_value,
        could_be_chance=p_value >= SIGNIFICANCE,
        baselines=a.baselines,
    )
