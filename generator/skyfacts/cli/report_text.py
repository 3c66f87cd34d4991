"""A report or a comparison, for a person at a terminal."""

from pathlib import Path

from skyfacts.base.errors import printable
from skyfacts.cli.output import note, print_table
from skyfacts.cli.spending_text import agreement, samples_a_question, spending_lines
from skyfacts.formats.measures import (
    PRECISION_RULE,
    baselines_in_words,
    error_in_words,
    final_answers_in_words,
    part_in_words,
    precision_in_words,
    rung_name,
    tools_in_words,
)
from skyfacts.formats.memorisation import MemorisationTest
from skyfacts.formats.runs import RunOrigin
from skyfacts.formats.scores import Comparison, Interval, Reading, Report, ReportTally, ShownRow
from skyfacts.replies.matching import Replies
from skyfacts.reports.report import asked_of
from skyfacts.sets import Questions

_REPLY_TAIL = 300


def warn_about(replies: Replies, questions: Questions, source: Path) -> None:
    asked = (replies.samples_of(name) for name in asked_of(questions, replies).by_id)
    texts = [text for samples in asked for text in [reply.text for reply in samples] or [None]]
    for warning in replies.warnings:
        note(f"warning: {warning}")
    if lacking := texts.count(None):
        unit = "samples" if replies.has_samples else "questions"
        note(f"warning: {source}: no reply to {lacking} of the {len(texts)} {unit}; each scores zero")


def _percent(tally: ReportTally, reading: Reading) -> str:
    return f"{tally.by(reading).correct / tally.count:.1%}"


def _score(tally: ReportTally, reading: Reading) -> str:
    low, high = tally.intervals[reading]
    return f"{_percent(tally, reading)} ({100 * low:4.1f}-{100 * high:4.1f})"


def _statuses(tally: ReportTally) -> str:
    return ", ".join(
        f"{count} {status}" for status, count in tally.statuses.items() if count or status == "right"
    )


def _scores(name: str, tally: ReportTally, report: Report) -> list[object]:
    agree = [agreement(tally.samples)] if report.samples else []
    return [name, tally.count, *(_score(tally, reading) for reading in Reading), *agree]


def _headline(whole: Report) -> str:
    report, (name, version) = whole.trial or whole, dict(whole.benchmark).values()
    title = name if name.endswith(version) else f"{name} {version}"
    score = f"{report.points.total / report.count:.1%} {report.reading}"
    if report.samples:
        low, high = (100 * end for end in report.points.interval)
        score += f" (95% CI {low:.1f}-{high:.1f}), the mean of {samples_a_question(report.samples)}"
    if report.rungs:
        score += f", {precision_in_words(report)}"
    if report.reading is not report.headline:
        score += f" (the set's own score is {_percent(report, report.headline)} {report.headline})"
    if whole.trial:
        total = whole.part.of if whole.part else whole.count
        return f"{title}, a trial: {score} on the {report.count} of its {total} questions that were asked"
    return f"{title}: {score}"


def _counts(report: Report) -> list[str]:
    if not report.samples:
        return [f"{_statuses(report)}, of {report.count}"]
    return [
        f"{_statuses(report)}, of {report.samples.replies} samples of {report.count} questions",
        f"The samples all agree on {agreement(report.samples)} of questions. Intervals are clustered by question.",
    ]


def _print_ladder(report: Report, columns: list[str]) -> None:
    print_table(["rung", *columns], [_scores(rung_name(each.rung), each, report) for each in report.rungs])
    print(PRECISION_RULE, end="\n\n")
    errors = [
        [name, error_in_words(each.median_error, each.error_unit)] for name, each in report.families.items()
    ]
    print_table(["family", "median error"], errors)
    print()


def print_report(whole: Report) -> None:
    report = whole.trial or whole
    covered = [part_in_words(report.part)] if report.part else []
    print(*map(printable, [_headline(whole), *_counts(report), *covered]), "", sep="\n")
    columns, baselines = ["count", *(f"{reading} (95% CI)" for reading in Reading)], report.baselines
    columns += ["agree"] if report.samples else []
    if report.rungs:
        _print_ladder(report, columns)
    rows = [
        [*_scores(family, tally, report), *(f"{each.families[family]:.1%}" for each in baselines.values())]
        for family, tally in report.families.items()
    ]
    rows.append([*_scores("all", report, report), *(f"{each.score:.1%}" for each in baselines.values())])
    print_table(["family", *columns, *baselines], rows)
    if others := report.bodies | report.tenses:
        print()
        print_table(["body or time", *columns], [_scores(*pair, report) for pair in others.items()])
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
        lines = (
            f"{name} ({row.status}{f', read as {answer}' if answer else ''}) {row.question}",
            f"  accepted: {', '.join(row.accepted)}",
            *([f"  words read: {row.final_words}"] if row.final_words else []),
            f"  reply: {shown}",
        )
        print("", *map(printable, lines), sep="\n")


def _verdict(result: Comparison) -> str:
    a, b = result.a.points.total, result.b.points.total
    if a == b:
        return f"The {result.reading} scores are equal, so any true gap is hidden by chance."
    ahead = f"By the {result.reading} reading {'A' if a > b else 'B'} is ahead"
    return f"{ahead}, {'but the gap could be' if result.could_be_chance else 'and the gap is unlikely to be'} chance."


def _print_side(letter: str, side: ReportTally, reading: Reading, name: str) -> None:
    others = ", ".join(f"{_percent(side, other)} {other}" for other in Reading if other is not reading)
    print(f"{letter}: {_score(side, reading)} {reading}; {others}  {printable(name)}")
    sampled = f"; the mean of {samples_a_question(side.samples)}" if side.samples else ""
    print(f"   {_statuses(side)}{sampled}")


def _print_difference(difference: float, interval: Interval) -> None:
    low, high = (100 * end for end in interval)
    print(f"\nA minus B: {100 * difference:+.1f} points (95% CI {low:+.1f} to {high:+.1f})")


def print_memorisation_test(test: MemorisationTest, names: tuple[str, str]) -> None:
    for letter, side, name in zip("AB", (test.a, test.b), names, strict=True):
        _print_side(letter, side, test.reading, f"{name} on {side.benchmark.version}")
    _print_difference(test.difference, test.interval)
    print(printable(f"Unpaired, since the questions differ. Both sets follow the rules of {test.rules}."))
    print(*map(printable, (test.verdict, *test.notes)), sep="\n")


def print_comparison(whole: Comparison, names: tuple[str, str]) -> None:
    result = whole.trial or whole
    if whole.trial:
        print(f"A trial: only the {result.count} of {whole.count} questions asked of both are compared.")
    if result.part:
        print(printable(part_in_words(result.part)))
    for letter, side, name in zip("AB", (result.a, result.b), names, strict=True):
        _print_side(letter, side, result.reading, name)
    if result.baselines:
        print(baselines_in_words(result.baselines))
    _print_difference(result.difference, result.interval)
    if result.a.samples or result.b.samples:
        print(f"A is right more often on {result.only_a} questions, and B on {result.only_b}")
        print(f"Sign-flip test of the questions' means: p = {result.p_value:.3g}")
    else:
        print(f"Only A is right on {result.only_a}, and only B on {result.only_b}")
        print(f"Exact McNemar test: p = {result.p_value:.3g}")
    print(
        _verdict(result),
        *map(printable, result.notes),
        f"Final answers are by scorer {result.scorer}.",
        sep="\n",
    )
