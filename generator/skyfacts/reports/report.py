"""A score with all that is needed to read it: the standalone scorers' fields, and more beside them."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import takewhile, zip_longest

from skyfacts import scoring
from skyfacts.base.errors import SkyfactsError
from skyfacts.base.zodiac import Body
from skyfacts.formats.answers import DEPENDS
from skyfacts.formats.reports import (
    Depends,
    Report,
    ReportFamily,
    ReportRow,
    ReportRung,
    ReportTally,
    ShownRow,
)
from skyfacts.formats.scores import Reading
from skyfacts.formats.sets import Benchmark
from skyfacts.replies.matching import Replies
from skyfacts.reports.baselines import baselines
from skyfacts.reports.costs import spending_of
from skyfacts.reports.notes import is_empty, notes_on
from skyfacts.reports.tallies import every_sample, tally_of
from skyfacts.scoring.editions import NEWEST
from skyfacts.sets import Questions


def _row(questions: Questions, item_id: str, replies: Replies, reading: Reading) -> ReportRow:
    given = replies.samples_of(item_id)
    rows = [scoring.mark(questions, item_id, reply.text, reply.ending, reading) for reply in given]
    if not (rows and replies.has_samples):
        return rows[0] if rows else scoring.mark(questions, item_id, None, reading=reading)
    for row, reply in zip(rows, given, strict=True):
        row.sample = reply.sample
    return rows[0].model_copy(update={"samples": rows})


def _tallies(
    rows: list[ReportRow], reading: Reading, labels: Mapping[str, str], order: Iterable[str] = ()
) -> dict[str, ReportTally]:
    """`labels` gives each question's group by its id. A question that has none is left out."""
    groups: dict[str, list[ReportRow]] = {name: [] for name in order}
    for row in rows:
        if row.id in labels:
            groups.setdefault(labels[row.id], []).append(row)
    return {name: tally_of(members, reading) for name, members in groups.items() if members}


def _family(rows: list[ReportRow], reading: Reading) -> ReportFamily:
    error, bar = (scoring.median_size(every_sample(rows), field) for field in ("error", "bar"))
    return ReportFamily(
        **dict(tally_of(rows, reading)), median_error=error, median_bar=bar, error_unit=rows[0].unit
    )


def _rung(questions: Questions, rung: float, rows: list[ReportRow], reading: Reading) -> ReportRung:
    members = [row for row in rows if questions.by_id[row.id].rung == rung]
    return ReportRung(rung=rung, **dict(tally_of(members, reading)))


def _precision(questions: Questions, rungs: list[ReportRung]) -> float | None:
    """Return the finest rung down to which every rung of the whole set was asked, and is at least half right."""
    passed = {each.rung for each in rungs if 2 * each.points.total >= each.count}
    return min(takewhile(passed.__contains__, questions.whole.rungs), default=None)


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
    """The points follow the set's own reading, unless another is given."""
    own, reference = scoring.own_reading(questions), questions.files.items.reference
    reading = reading or own
    rows = [_row(questions, name, replies, reading) for name in questions.by_id]
    given = [pair for row in rows for pair in zip(row.every_sample, replies.samples_of(row.id), strict=False)]
    answered = [row for row in rows if any(reply.text is not None for reply in replies.samples_of(row.id))]
    ways = Counter(row.final_by or "none" for row, reply in given if reply.text is not None)
    facts = {name: entry.facts for name, entry in questions.key.items() if entry.facts.are_known}
    tenses = {name: "past" if each.day < reference else "future" for name, each in facts.items() if reference}
    rungs = [_rung(questions, rung, rows, reading) for rung in questions.rungs]
    report = Report(
        benchmark=Benchmark(name=questions.name, version=questions.version),
        scorer=NEWEST,
        headline="points" if questions.is_graded else own,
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
            family: _family([row for row in rows if row.family == family], reading)
            for family in questions.families
        },
        rungs=rungs,
        precision=_precision(questions, rungs),
        bodies=_tallies(rows, reading, {name: each.topic for name, each in facts.items()}, map(str, Body)),
        tenses=_tallies(rows, reading, tenses, ["past"]),
        depends=_depends(questions, rows, reading),
        baselines=baselines(questions),
        rows=rows,
        run=replies.run,
        usage=spending_of([reply for _, reply in given]),
        unfinished=replies.unfinished,
    )
    meant = meant_for(questions, replies)
    if len(meant.items) < len(rows):
        narrower = build_report(meant, replies, reading)
        if replies.is_surely_unfinished:
            report.planned = narrower
        else:
            report.trial = narrower
    report.notes = list(notes_on(report.judged, given))
    return report


def shown_rows(report: Report, questions: Questions, replies: Replies) -> list[ShownRow]:
    """Return a row for each reply, and so several for a question with samples."""
    return [
        ShownRow(
            **{name: getattr(row, name) for name in row.model_fields_set},
            question=questions.question(questions.by_id[row.id]),
            accepted=questions.key[row.id].accepted,
            reply=reply and (reply.refusal or reply.text),
            reasoning=reply.reasoning if reply else "",
            tool_calls=list(reply.tool_calls) if reply else [],
        )
        for question in report.rows
        for row, reply in zip_longest(question.every_sample, replies.samples_of(question.id))
    ]
