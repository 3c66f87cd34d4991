"""A report, for a person at a terminal."""

from collections.abc import Iterator
from pathlib import Path

from skyfacts.base.errors import printable
from skyfacts.cli.output import note, print_table
from skyfacts.cli.spending_text import samples_a_question, spending_lines
from skyfacts.formats.measures import (
    PRECISION_RULE,
    bars_in_words,
    error_beside_allowed,
    final_answers_in_words,
    part_in_words,
    precision_in_words,
    status_in_words,
    statuses_in_words,
    tools_in_words,
    unfinished_in_words,
)
from skyfacts.formats.reports import Report, ReportTally, ShownRow
from skyfacts.formats.runs import RunOrigin
from skyfacts.formats.scores import Reading
from skyfacts.replies.matching import Replies
from skyfacts.reports import tables
from skyfacts.reports.report import meant_for
from skyfacts.sets import Questions

_REPLY_TAIL = 300


def warn_about(replies: Replies, questions: Questions, source: Path) -> None:
    for warning in replies.warnings:
        note(f"warning: {warning}")
    if replies.unfinished:
        note(f"warning: {source}: the run {unfinished_in_words(replies.unfinished)}")
    texts: list[str | None] = []
    for name in meant_for(questions, replies).by_id:
        texts += [reply.text for reply in replies.samples_of(name)] or [None]
    if lacking := texts.count(None):
        unit = "samples" if replies.has_samples else "questions"
        note(f"warning: {source}: no reply to {lacking} of the {len(texts)} {unit}; each scores zero")


def _percent(tally: ReportTally, reading: Reading) -> str:
    return f"{tally.by(reading).correct / tally.count:.1%}"


def _title(whole: Report) -> str:
    """Name the set, and any way in which the replies are less than a whole sitting of it."""
    title = whole.benchmark.title
    if not whole.unfinished:
        return f"{title}, a trial" if whole.trial else title
    if whole.trial and not whole.unfinished.errored:
        return f"{title}, a trial or an unfinished run"
    return f"{title}, an unfinished run"


def _headline(whole: Report) -> str:
    report = whole.judged
    own = Reading.FINAL if report.headline == "points" else report.headline
    score = f"{report.mean_points:.1%} {'of the points' if report.is_graded else report.reading}"
    if report.samples or report.is_graded:
        score += f" (95% CI {tables.ends_of(report.points.interval).strip()})"
    if report.samples:
        score += f", the mean of {samples_a_question(report.samples)}"
    if report.rungs:
        score += f", {precision_in_words(report)}"
    if report.reading is not own:
        share = (
            f"by the {own} reading, not the {report.reading}"
            if report.is_graded
            else f"{_percent(report, own)} {own}"
        )
        score += f" (the set's own score is {share})"
    if report is not whole:
        total = whole.part.of if whole.part else whole.count
        which = "it meant to ask" if whole.planned else "were asked"
        score += f" on the {report.count} of its {total} questions that {which}"
    return f"{_title(whole)}: {score}"


def _summary(report: Report) -> Iterator[str]:
    if report.unfinished:
        yield f"The run {unfinished_in_words(report.unfinished)}"
    if report.is_graded:
        yield bars_in_words(report.bars)
    statuses = statuses_in_words(report, graded=report.is_graded)
    if samples := report.samples:
        yield f"{statuses}, of {samples.replies} samples of {report.count} questions"
        yield f"The samples all agree on {tables.agreement(samples)} of questions. Intervals are clustered by question."
    else:
        yield f"{statuses}, of {report.count}"
    if report.part:
        yield part_in_words(report.part)


def print_report(whole: Report) -> None:
    report = whole.judged
    print(*map(printable, [_headline(whole), *_summary(report)]), "", sep="\n")
    if report.rungs:
        print_table(*tables.by_rung(report))
        print(PRECISION_RULE, end="\n\n")
        print_table(*tables.median_errors(report))
        print()
    print_table(*tables.by_family(report))
    if (others := tables.by_body_or_time(report)).rows:
        print()
        print_table(*others)
    if (depends := report.depends).in_key or depends.said:
        print(f"\nDEPENDS: said {depends.said}, right {depends.right}, in the key {depends.in_key}")
    if (run := report.run) and run.has_tools and run.origin is RunOrigin.RUN:
        print(printable(f"Tools: {tools_in_words(run)}"))
    if report.usage:
        print("", *spending_lines(report.usage, report.samples), sep="\n")
    for sentence in [final_answers_in_words(report), *whole.notes]:
        print(f"\n{printable(sentence)}")


def print_misses(rows: list[ShownRow], reading: Reading) -> None:
    for row in rows:
        reply, answer = row.reply, row.answer_by(reading) or row.final_value
        shown = (
            "(none)" if reply is None else ("…" if len(reply) > _REPLY_TAIL else "") + reply[-_REPLY_TAIL:]
        )
        name = f"{row.id}, sample {row.sample}" if row.sample else row.id
        status = status_in_words(row.status, graded=row.is_graded)
        lines = (
            f"{name} ({status}{f', read as {answer}' if answer else ''}) {row.question}",
            f"  accepted: {', '.join(row.accepted)}",
            *([f"  error: {error_beside_allowed(row)}"] if row.error is not None else []),
            *([f"  words read: {row.final_words}"] if row.final_words else []),
            f"  reply: {shown}",
        )
        print("", *map(printable, lines), sep="\n")
