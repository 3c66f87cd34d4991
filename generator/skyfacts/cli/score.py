"""`skyfacts score`."""

import json
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import suppress

from skyfacts.base.errors import quoted
from skyfacts.cli import gates
from skyfacts.cli.options import Command, part_of
from skyfacts.cli.output import note, print_csv
from skyfacts.cli.prices import add_prices, prices_in
from skyfacts.cli.reply_files import add_scoring_options, name_of, read_files, reading_in, set_for
from skyfacts.cli.report_page import add_page_and_charts, require_free_targets, write_page_and_charts
from skyfacts.cli.report_text import print_misses, print_report
from skyfacts.formats.reports import Report, ShownRow, Status
from skyfacts.replies.export import plain_replies
from skyfacts.replies.files import ReplyFile
from skyfacts.replies.matching import Replies
from skyfacts.reports.costs import priced
from skyfacts.reports.report import build_report, meant_for, shown_rows
from skyfacts.sets import Questions

# A program may go by position, so a new column goes last.
_CSV_COLUMNS = (
    *("id", "family", "outcome", "value", "reading", "strict", "lenient", "accepted", "question", "reply"),
    *("final", "finalValue", "status", "sample", "points", "finalBy"),
    *("error", "unit", "rung", "tolerance", "bar"),
)


def score(parser: ArgumentParser) -> Command:
    add = parser.add_argument
    add(
        "file",
        type=ReplyFile,
        help="JSONL, JSON, CSV, TSV, xlsx, batch results, a harness's log or a run's folder",
    )
    add_scoring_options(parser)
    add(
        "--format",
        choices=("table", "json", "csv", "replies"),
        help="csv: a row for each question; replies: the plain JSONL that the standalone scorers read",
    )
    add("--misses", action="store_true", help="list each miss with its question and reply")
    add(
        "--fail-under",
        type=_percentage,
        metavar="PERCENT",
        help="exit with 1 if the score is lower, or the run is unfinished",
    )
    add_prices(parser)
    add_page_and_charts(parser)
    return _score


def _csv_cells(row: ShownRow) -> list[object]:
    cells = row.as_json() | {"accepted": " ".join(row.accepted), "sample": row.sample or 1}
    return [cells.get(name) for name in _CSV_COLUMNS]


def _percentage(text: str) -> float:
    with suppress(ValueError):
        if -100 <= (percent := float(text.removesuffix("%"))) <= 100:
            return percent
    raise ArgumentTypeError(f"must be a percentage up to 100, such as 80, not {quoted(text)}")


def _print_replies(questions: Questions, replies: Replies) -> None:
    if replies.has_samples:
        note("warning: this form has one reply an id, so these are the first samples. --epoch N gives others")
    sys.stdout.buffer.write(plain_replies(questions, replies))


def _print_report(arguments: Namespace, questions: Questions, replies: Replies, report: Report) -> None:
    rows = shown_rows(report, questions, replies) if arguments.misses or arguments.format == "csv" else []
    if arguments.misses:
        report.misses = rows = [row for row in rows if row.status is not Status.RIGHT]
    if arguments.format not in ("csv", "json"):
        print_report(report, set_is_guessed=arguments.set is None and not arguments.file.run)
        asked = meant_for(questions, replies).by_id
        print_misses([row for row in rows if row.id in asked], report.reading)
        return
    for sentence in report.notes:
        note(sentence)
    if arguments.format == "csv":
        print_csv(_CSV_COLUMNS, map(_csv_cells, rows))
    else:
        print(json.dumps(report.as_json(), indent=2))


def _score(arguments: Namespace) -> int:
    whole = set_for(arguments, arguments.file)
    questions = part_of(whole, arguments)
    require_free_targets(arguments, [arguments.file.path], whole)
    [replies] = read_files(arguments, [arguments.file], [questions])
    needs_a_report = arguments.html or arguments.charts or arguments.fail_under is not None
    if arguments.format == "replies" and not needs_a_report:
        _print_replies(questions, replies)  # which needs no key
        return 0
    report = priced(build_report(questions, replies, reading_in(arguments)), prices_in(arguments))
    entry = (name_of(arguments.file, replies), replies, report.judged)
    write_page_and_charts(arguments, meant_for(questions, replies), [entry])
    if arguments.format == "replies":
        _print_replies(questions, replies)
    else:
        _print_report(arguments, questions, replies, report)
    return int(arguments.fail_under is not None and gates.is_under(report, arguments.fail_under))
