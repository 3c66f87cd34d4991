"""`skyfacts score`."""

import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from skyfacts.cli.options import Command
from skyfacts.cli.output import note, print_csv
from skyfacts.cli.prices import add_prices, prices_in
from skyfacts.cli.reply_files import add_scoring_options, name_of, read_files, reading_in, set_for
from skyfacts.cli.report_page import add_html, require_free_target, write_report_page
from skyfacts.cli.report_text import print_misses, print_report
from skyfacts.formats.scores import ShownRow
from skyfacts.replies.export import plain_replies
from skyfacts.replies.matching import Replies
from skyfacts.reports.costs import priced
from skyfacts.reports.report import asked_of, build_report, shown_rows
from skyfacts.sets import SetFolder

_CSV_COLUMNS = (
    *("id", "family", "outcome", "value", "reading", "strict", "lenient", "accepted", "question", "reply"),
    *("final", "finalValue", "status", "sample"),
)


def score(parser: ArgumentParser) -> Command:
    add = parser.add_argument
    add(
        "file",
        type=Path,
        help="JSONL, JSON, CSV, TSV, xlsx, batch results, a harness's log or a run's folder",
    )
    add_scoring_options(parser)
    add(
        "--format",
        choices=("table", "json", "csv", "replies"),
        help="csv: a row for each question; replies: the plain JSONL that the standalone scorers read",
    )
    add("--misses", action="store_true", help="list each miss with its question and reply")
    add_prices(parser)
    add_html(parser)
    return _score


def _csv_cells(row: ShownRow) -> list[object]:
    cells = row.as_json() | {"accepted": " ".join(row.accepted), "sample": row.sample or 1}
    return [cells[name] for name in _CSV_COLUMNS]


def _write_page(arguments: Namespace, whole: SetFolder, replies: Replies) -> None:
    from skyfacts.reports.leaderboard import leaderboard, note_a_trial  # no other form of score needs it

    questions = whole.only(asked_of(whole, replies))
    report = priced(build_report(questions, replies, reading_in(arguments)), prices_in(arguments))
    board = leaderboard([(name_of(arguments.file, replies), report)])
    note_a_trial(board, len(whole.items))
    write_report_page(arguments.html, board, questions, [(replies, report)])


def _score(arguments: Namespace) -> None:
    questions = set_for(arguments, arguments.file)
    require_free_target(arguments.html, [arguments.file], questions)
    [replies] = read_files(arguments, [arguments.file], [questions])
    if arguments.html:
        _write_page(arguments, questions, replies)
    if arguments.format == "replies":
        if replies.later:
            note(
                "warning: this form has one reply an id, so these are the first samples. --epoch N gives others"
            )
        sys.stdout.buffer.write(plain_replies(questions, replies))
        return
    report = priced(build_report(questions, replies, reading_in(arguments)), prices_in(arguments))
    rows = shown_rows(report, questions, replies) if arguments.misses or arguments.format == "csv" else []
    if arguments.misses:
        report.misses = rows = [row for row in rows if not row.is_right(report.reading)]
    if arguments.format not in ("csv", "json"):
        print_report(report)
        asked = asked_of(questions, replies)
        print_misses([row for row in rows if row.id in asked], report.reading)
        return
    for sentence in report.notes:
        note(sentence)
    if arguments.format == "csv":
        print_csv(_CSV_COLUMNS, map(_csv_cells, rows))
    else:
        print(json.dumps(report.as_json(), indent=2))
