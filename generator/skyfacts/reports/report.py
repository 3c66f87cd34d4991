"""A score with all that is needed to read it: the standalone scorers' fields, and more beside them."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import zip_longest

from skyfacts import scoring
from skyfacts.base.zodiac import Body
from skyfacts.formats.answers import DEPENDS
from skyfacts.formats.scores import (
    Depends,
    Errors,
    Outcome,
    Reading,
    Report,
    ReportFamily,
    ReportRow,
    ReportRung,
    ReportTally,
    Row,
    ShownRow,
    Status,
)
from skyfacts.formats.sets import Benchmark
from skyfacts.replies.matching import Ending, Replies, Reply
from skyfacts.reports.baselines import baselines
from skyfacts.reports.costs import spending_of
from skyfacts.reports.notes import notes_on
from skyfacts.reports.samples import by_question
from skyfacts.reports.statistics import wilson_interval
from skyfacts.sets import SetFolder


def _status(row: Row, reply: Reply | None, reading: Reading) -> Status:
    if row.is_right(reading):
        return Status.RIGHT
    if reply and reply.ending is not Ending.COMPLETE:
        return Status[reply.ending.name]
    if not reply or reply.text is None:
        return Status.MISSING
    if row.answer_by(reading) is not None:
        return Status.WRONG
    if row.final_value is not None:
        return Status.OFF_FORM
    return Status.EMPTY if scoring.is_empty(reply.text) else Status.NO_ANSWER


def _row(questions: SetFolder, item_id: str, reply: Reply | None, reading: Reading) -> ReportRow:
    text, cut_off = (reply.text, reply.ending is Ending.CUT_OFF) if reply else (None, False)
    row = scoring.mark(questions, item_id, text, cut_off=cut_off)
    status = _status(row, reply, reading)
    return ReportRow(**dict(row), outcome=status.outcome, status=status)


def _question_row(questions: SetFolder, item_id: str, replies: Replies, reading: Reading) -> ReportRow:
    if not (replies.later and (given := replies.samples_of(item_id))):
        return _row(questions, item_id, replies.by_id.get(item_id), reading)
    rows = [_row(questions, item_id, r, reading).model_copy(update={"sample": r.sample}) for r in given]
    return rows[0].model_copy(update={"samples": rows})


def _every_sample(rows: list[ReportRow]) -> list[ReportRow]:
    return [each for row in rows for each in row.every_sample]


def _is_empty(reply: Reply) -> bool:
    return reply.text is not None and reply.ending is not Ending.REFUSED and scoring.is_empty(reply.text)


def _pooled_tally(rows: list[ReportRow]) -> ReportTally:
    tally = scoring.tally(rows)
    outcomes, statuses = Counter(row.outcome for row in rows), Counter(row.status for row in rows)
    return ReportTally(
        **dict(tally),
        intervals={reading: wilson_interval(tally.by(reading).correct, len(rows)) for reading in Reading},
        outcomes={outcome: outcomes[outcome] for outcome in Outcome},
        statuses={status: statuses[status] for status in Status},
    )


def _tally(rows: list[ReportRow], reading: Reading) -> ReportTally:
    pooled = _pooled_tally(_every_sample(rows))
    return by_question(pooled, rows, reading) if any(row.samples for row in rows) else pooled


def _tallies(
    rows: list[ReportRow], reading: Reading, label: Callable[[ReportRow], str], order: Iterable[str] = ()
) -> dict[str, ReportTally]:
    groups: dict[str, list[ReportRow]] = {name: [] for name in order}
    for row in rows:
        groups.setdefault(label(row), []).append(row)
    return {name: _tally(members, reading) for name, members in groups.items() if members}


def _families(questions: SetFolder, rows: list[ReportRow], reading: Reading) -> dict[str, ReportFamily]:
    def errors(family: str) -> Errors:
        return scoring.errors(questions, [row for row in _every_sample(rows) if row.family == family])

    tallies = _tallies(rows, reading, lambda row: row.family)
    return {family: ReportFamily(**dict(tally), **dict(errors(family))) for family, tally in tallies.items()}


def _rungs(questions: SetFolder, rows: list[ReportRow], reading: Reading) -> list[ReportRung]:
    rung_of = {item.id: item.rung for item in questions.items if item.rung}
    return [
        ReportRung(rung=rung, **dict(_tally([row for row in rows if rung_of.get(row.id) == rung], reading)))
        for rung in sorted(set(rung_of.values()), reverse=True)
    ]


def _depends(questions: SetFolder, rows: list[ReportRow], reading: Reading) -> Depends:
    by = Reading.FINAL if reading is Reading.FINAL else Reading.LENIENT
    said = [row for row in _every_sample(rows) if row.answer_by(by) == DEPENDS]
    due = sum(questions.key[row.id].answer == DEPENDS for row in _every_sample(rows))
    return Depends(said=len(said), right=sum(row.is_right(by) for row in said), in_key=due)


def asked_of(questions: SetFolder, replies: Replies) -> set[str]:
    """Only a run's folder tells a question that was never asked from one that got no reply."""
    return {name for name in questions.by_id if not replies.run or name in replies.by_id}


def build_report(questions: SetFolder, replies: Replies, reading: Reading | None = None) -> Report:
    """By the set's own reading, unless another is given."""
    headline, key, reference = scoring.headline(questions), questions.key, questions.document.reference
    reading, asked = reading or headline, asked_of(questions, replies)
    rows = [_question_row(questions, name, replies, reading) for name in questions.by_id]
    given = [pair for row in rows for pair in zip(row.every_sample, replies.samples_of(row.id), strict=False)]
    report = Report(
        benchmark=Benchmark(name=questions.name, version=questions.version),
        headline=headline,
        reading=reading,
        answered=len({row.id for row, reply in given if reply.text is not None}),
        empty=sum(not row.value and _is_empty(reply) for row, reply in given),
        unknown=[name for name in replies.by_id if name not in key],
        notes=[],
        **dict(_tally(rows, reading)),
        families=_families(questions, rows, reading),
        rungs=(rungs := _rungs(questions, rows, reading)),
        precision=scoring.precision(rungs, reading),
        bodies=_tallies(rows, reading, lambda row: key[row.id].facts.topic, map(str, Body)),
        tenses=_tallies(
            rows, reading, lambda row: "past" if key[row.id].facts.day < reference else "future", ["past"]
        ),
        depends=_depends(questions, rows, reading),
        baselines=baselines(questions),
        rows=rows,
        run=replies.run,
        usage=spending_of([reply for _, reply in given]),
        trial=build_report(questions.only(asked), replies, reading) if len(asked) < len(rows) else None,
    )
    report.notes = list(notes_on(report.trial or report, given))
    return report


def shown_rows(report: Report, questions: SetFolder, replies: Replies) -> list[ShownRow]:
    """One for each reply, and so several for a question with samples."""
    return [
        ShownRow(
            **dict(row),
            question=questions.question(questions.by_id[row.id]),
            accepted=questions.key[row.id].accepted,
            reply=reply and (reply.refusal or reply.text),
        )
        for question in report.rows
        for row, reply in zip_longest(question.every_sample, replies.samples_of(question.id))
    ]
