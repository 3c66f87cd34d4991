"""A score with all that is needed to read it: the standalone scorers' fields, and more beside them."""

from collections import Counter
from collections.abc import Callable, Iterable

from skyfacts import scoring
from skyfacts.base.zodiac import Body
from skyfacts.formats.scores import (
    Depends,
    Outcome,
    Reading,
    Report,
    ReportRow,
    ReportTally,
    Row,
    ShownRow,
    Status,
)
from skyfacts.formats.sets import DEPENDS, Benchmark
from skyfacts.replies.matching import Ending, Replies, Reply
from skyfacts.reports.baselines import baselines
from skyfacts.reports.notes import notes_on
from skyfacts.reports.statistics import wilson_interval
from skyfacts.sets import SetFolder


def _status(row: Row, reply: Reply | None, reading: Reading) -> Status:
    if row.is_right(reading):
        return Status.RIGHT
    if reply and reply.ending is not Ending.COMPLETE:
        return Status.CUT_OFF if reply.ending is Ending.CUT_OFF else Status.ERRORED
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


def _tally(rows: list[ReportRow]) -> ReportTally:
    tally = scoring.tally(rows)
    outcomes, statuses = Counter(row.outcome for row in rows), Counter(row.status for row in rows)
    return ReportTally(
        **dict(tally),
        intervals={reading: wilson_interval(tally.by(reading).correct, len(rows)) for reading in Reading},
        outcomes={outcome: outcomes[outcome] for outcome in Outcome},
        statuses={status: statuses[status] for status in Status},
    )


def _tallies(
    rows: list[ReportRow], label: Callable[[ReportRow], str], order: Iterable[str] = ()
) -> dict[str, ReportTally]:
    groups: dict[str, list[ReportRow]] = {name: [] for name in order}
    for row in rows:
        groups.setdefault(label(row), []).append(row)
    return {name: _tally(members) for name, members in groups.items() if members}


def _depends(questions: SetFolder, rows: list[ReportRow], reading: Reading) -> Depends:
    by = Reading.FINAL if reading is Reading.FINAL else Reading.LENIENT
    said = [row for row in rows if row.answer_by(by) == DEPENDS]
    due = sum(entry.answer == DEPENDS for entry in questions.key.values())
    return Depends(said=len(said), right=sum(row.is_right(by) for row in said), in_key=due)


def asked_of(questions: SetFolder, replies: Replies) -> set[str]:
    """Only a run's folder tells a question that was never asked from one that got no reply."""
    return {name for name in questions.by_id if not replies.run or name in replies.by_id}


def build_report(questions: SetFolder, replies: Replies, reading: Reading | None = None) -> Report:
    """By the set's own reading, unless another is given."""
    headline, key, reference = scoring.headline(questions), questions.key, questions.document.reference
    reading, asked = reading or headline, asked_of(questions, replies)
    rows = [_row(questions, name, replies.by_id.get(name), reading) for name in questions.by_id]
    texts = {name: text for name, text in replies.texts.items() if name in key and text is not None}
    report = Report(
        benchmark=Benchmark(name=questions.name, version=questions.version),
        headline=headline,
        reading=reading,
        answered=len(texts),
        empty=sum(not row.value and scoring.is_empty(texts[row.id]) for row in rows if row.id in texts),
        unknown=[name for name in replies.by_id if name not in key],
        notes=[],
        **dict(_tally(rows)),
        families=_tallies(rows, lambda row: row.family),
        bodies=_tallies(rows, lambda row: key[row.id].facts.topic, map(str, Body)),
        tenses=_tallies(
            rows, lambda row: "past" if key[row.id].facts.day < reference else "future", ["past"]
        ),
        depends=_depends(questions, rows, reading),
        baselines=baselines(questions),
        rows=rows,
        run=replies.run,
        trial=build_report(questions.only(asked), replies, reading) if len(asked) < len(rows) else None,
    )
    report.notes = list(notes_on(report.trial or report, texts))
    return report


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
