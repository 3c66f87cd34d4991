"""A score with all that is needed to read it: the standalone scorers' fields, and more beside them."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import zip_longest

from skyfacts import scoring
from skyfacts.base.errors import SkyfactsError, shorten
from skyfacts.base.secrets import with_secrets_hidden
from skyfacts.base.zodiac import Body
from skyfacts.formats.reports import (
    Depends,
    Report,
    ReportFamily,
    ReportRow,
    ReportRung,
    ReportTally,
    ShownRow,
    Status,
)
from skyfacts.formats.runs import Interface
from skyfacts.formats.scores import FamilyPrecision, Reading
from skyfacts.formats.sets import Benchmark
from skyfacts.kinds.exact import DEPENDS
from skyfacts.replies.found import Reply
from skyfacts.replies.matching import Replies
from skyfacts.reports.baselines import baselines
from skyfacts.reports.costs import spending_of
from skyfacts.reports.notes import is_empty, notes_on
from skyfacts.reports.precision import precisions_of
from skyfacts.reports.tallies import every_sample, tally_of
from skyfacts.scoring.editions import NEWEST
from skyfacts.sets import Questions

_LONGEST_FAILURE = 1000


def _row(questions: Questions, item_id: str, replies: Replies, reading: Reading) -> ReportRow:
    given = replies.samples_of(item_id)
    rows = [scoring.mark(questions, item_id, reply.text, reply.ending, reading) for reply in given]
    if not rows:
        return scoring.mark(questions, item_id, None, reading=reading)
    if not replies.has_samples:
        return rows[0]
    for row, reply in zip(rows, given, strict=True):
        row.sample = reply.sample
    return rows[0].model_copy(update={"samples": rows})


def _tallies(
    rows: list[ReportRow], reading: Reading, labels: Mapping[str, str], order: Iterable[str] = ()
) -> dict[str, ReportTally]:
    """Tally the rows in groups. `labels` gives each question's group by its id, and one with none is left out."""
    groups: dict[str, list[ReportRow]] = {name: [] for name in order}
    for row in rows:
        if row.id in labels:
            groups.setdefault(labels[row.id], []).append(row)
    return {name: tally_of(members, reading) for name, members in groups.items() if members}


def _family(rows: list[ReportRow], reading: Reading, precision: FamilyPrecision | None) -> ReportFamily:
    replies = every_sample(rows)
    return ReportFamily(
        **dict(tally_of(rows, reading)),
        **dict(precision or {}),
        median_error=scoring.median_size(replies, "error"),
        median_bar=scoring.median_size(replies, "bar"),
        error_unit=rows[0].unit,
    )


def _rung(questions: Questions, rung: float, rows: list[ReportRow], reading: Reading) -> ReportRung:
    members = [row for row in rows if questions.by_id[row.id].rung == rung]
    return ReportRung(rung=rung, **dict(tally_of(members, reading)))


def _tenses(questions: Questions) -> dict[str, str]:
    """Say by id whether a question is about the past or the future, where the set and its facts tell."""
    tenses = {}
    for name, entry in questions.key.items():
        day = entry.facts.day
        if day and questions.reference:
            tenses[name] = "past" if day < questions.reference else "future"
    return tenses


def _depends(questions: Questions, rows: list[ReportRow], reading: Reading) -> Depends:
    by = Reading.FINAL if reading is Reading.FINAL else Reading.LENIENT
    said = [row for row in every_sample(rows) if row.answer_by(by) == DEPENDS]
    due = sum(questions.key[row.id].answer == DEPENDS for row in every_sample(rows))
    return Depends(said=len(said), right=sum(row.is_right(by) for row in said), in_key=due)


def meant_for(questions: Questions, *sides: Replies) -> Questions:
    """Keep the questions that all sides meant to ask. Only a run can mean fewer than all."""
    plans = [replies.plan for replies in sides if replies.plan is not None]
    meant = questions.only(name for name in questions.by_id if all(name in plan for plan in plans))
    if not meant.items:
        who = "the runs have asked no question in common" if plans[1:] else "the run has asked no question"
        raise SkyfactsError(f"{who}{' in those families and rungs' if questions.part else ''}")
    return meant


def build_report(questions: Questions, replies: Replies, reading: Reading | None = None) -> Report:
    """Mark the replies and sum them up. The points follow the set's own reading, unless another is given."""
    own = scoring.own_reading(questions)
    reading = reading or own
    rows = [_row(questions, name, replies, reading) for name in questions.by_id]
    given = [pair for row in rows for pair in zip(row.every_sample, replies.samples_of(row.id), strict=False)]
    answered = [row for row in rows if any(reply.text is not None for reply in replies.samples_of(row.id))]
    ways = Counter(row.final_by or "none" for row, reply in given if reply.text is not None)
    topics = {name: topic for name, entry in questions.key.items() if (topic := entry.facts.topic)}
    precisions = precisions_of(questions, rows, replies)
    report = Report(
        benchmark=Benchmark(name=questions.name, version=questions.version),
        scorer=NEWEST,
        headline=questions.grading.headline(own),
        own_reading=own,
        reading=reading,
        part=questions.part,
        answered=len(answered),
        score_of_answered=tally_of(answered, reading).points.score if 0 < len(answered) < len(rows) else None,
        final_by={way: ways[way] for way in ("line", "mark", "sentence", "none")},
        empty=sum(is_empty(row, reply) for row, reply in given),
        unknown=replies.unknown,
        notes=[],
        **dict(tally_of(rows, reading)),
        families={
            family: _family(
                [row for row in rows if row.family == family], reading, precisions.families.get(family)
            )
            for family in questions.families
        },
        rungs=[_rung(questions, rung, rows, reading) for rung in questions.rungs],
        precision=precisions.precision,
        precision_detail=precisions.precision_detail,
        bodies=_tallies(rows, reading, topics, map(str, Body)),
        tenses=_tallies(rows, reading, _tenses(questions), ["past"]),
        depends=_depends(questions, rows, reading),
        baselines=baselines(questions),
        rows=rows,
        run=replies.run,
        usage=spending_of([reply for _, reply in given]),
        unfinished=replies.unfinished,
    )
    if replies.run and replies.run.interface is Interface.ENGINE:
        report.mark_as_engines()
    meant = meant_for(questions, replies)
    if len(meant.items) < len(rows):
        narrower = build_report(meant, replies, reading)
        if replies.is_surely_unfinished:
            report.planned = narrower
        else:
            report.trial = narrower
    report.notes = list(notes_on(report.judged, given))
    return report


def _failure_of(reply: Reply) -> str:
    # The secrets go first, since one that was cut short might not be recognised.
    return shorten(with_secrets_hidden(reply.failure), _LONGEST_FAILURE) or "no reason was recorded"


def shown_rows(report: Report, questions: Questions, replies: Replies) -> list[ShownRow]:
    """Return a row for each reply, and so several for a question with samples."""
    return [
        ShownRow(
            **{name: getattr(row, name) for name in row.model_fields_set},
            question=questions.question(questions.by_id[row.id]),
            accepted=questions.key[row.id].accepted,
            reply=reply and (reply.refusal or reply.text),
            reasoning=reply.reasoning if reply else "",
            failure=_failure_of(reply) if reply and row.status is Status.ERRORED else "",
            tool_calls=list(reply.tool_calls) if reply else [],
        )
        for question in report.rows
        for row, reply in zip_longest(question.every_sample, replies.samples_of(question.id))
    ]
