"""A report, for a person at a terminal."""

from collections.abc import Iterator
from pathlib import Path

from skyfacts.base.errors import printable
from skyfacts.cli.output import note, print_table
from skyfacts.cli.spending_text import samples_a_question, spending_lines
from skyfacts.formats.measures import (
    final_answers_in_words,
    part_in_words,
    statuses_in_words,
    tools_in_words,
    unfinished_in_words,
)
from skyfacts.formats.precision import PRECISION_RULE, precision_in_words
from skyfacts.formats.reports import Report, ShownRow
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


def _own_score(report: Report) -> str:
    own = report.own_reading
    if own in report.scored_readings:
        return f"{report.by(own).correct / report.count:.1%} {own}"
    return f"by the {own} reading, not the {report.reading}"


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
    score = f"{report.mean_points:.1%} {report.grading.score_name(report.reading)}"
    if report.samples or report.grading.headline_has_interval:
        score += f" (95% CI {tables.ends_of(report.points.interval).strip()})"
    if report.samples:
        score += f", the mean of {samples_a_question(report.samples)}"
    if report.rungs:
        score += f", {precision_in_words(report, report.part)}"
    if report.reading is not report.own_reading:
        score += f" (the set's own score is {_own_score(report)})"
    if report is not whole:
        total = whole.part.of if whole.part else whole.count
        which = "it meant to ask" if whole.planned else "were asked"
        score += f" on the {report.count} of its {total} questions that {which}"
    return f"{_title(whole)}: {score}"


def _summary(report: Report) -> Iterator[str]:
    if report.unfinished:
        yield f"The run {unfinished_in_words(report.unfinished)}"
    if verdict := report.verdict:
        yield report.grading.scale
        yield ""
        yield verdict.finding
        if report.grounds:
            yield report.grounds
        yield f"Next: {verdict.advice}"
        yield ""
    statuses = statuses_in_words(report)
    if samples := report.samples:
        yield f"{statuses}, of {samples.replies} samples of {report.count} questions"
        yield f"The samples all agree on {tables.agreement(samples)} of questions. Intervals are clustered by question."
    else:
        yield f"{statuses}, of {report.count}"
    if report.part:
        yield part_in_words(report.part)


def print_report(whole: Report, *, set_is_guessed: bool = False) -> None:
    report = whole.judged
    opening = [_headline(whole), *_summary(report)]
    if set_is_guessed:
        opening.append(
            "The set was chosen by the form of the ids. If these replies are to a private set, give --set."
        )
    print(*map(printable, opening), "", sep="\n")
    if report.rungs:
        print_table(*tables.by_rung(report))
        print()
        print_table(*tables.errors_and_precisions(report))
        print(PRECISION_RULE, end="\n\n")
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


def _end_of(reply: str | None) -> str:
    if reply is None:
        return "(none)"
    return reply if len(reply) <= _REPLY_TAIL else f"…{reply[-_REPLY_TAIL:]}"


def _miss(row: ShownRow, reading: Reading) -> Iterator[str]:
    name = f"{row.id}, sample {row.sample}" if row.sample else row.id
    answer = row.answer_by(reading) or row.final_value
    read_as = f", read as {answer}" if answer else ""
    yield f"{name} ({row.status_in_words}{read_as}) {row.question}"
    yield f"  accepted: {', '.join(row.accepted)}"
    if error := row.kind.error_in_words(row):
        yield f"  error: {error}"
    if row.final_words:
        yield f"  words read: {row.final_words}"
    if row.failure:
        yield f"  why it failed: {row.failure}"
    yield f"  reply: {_end_of(row.reply)}"


def print_misses(rows: list[ShownRow], reading: Reading) -> None:
    for row in rows:
        print("", *map(printable, _miss(row, reading)), sep="\n")
