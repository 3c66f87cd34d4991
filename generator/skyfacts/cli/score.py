"""`skyfacts score` and `skyfacts compare`."""

import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from skyfacts.cli.options import Command, add_set, positive
from skyfacts.cli.output import note, print_csv
from skyfacts.cli.report_text import print_comparison, print_misses, print_report
from skyfacts.formats.scores import ShownRow
from skyfacts.replies.columns import Wishes
from skyfacts.replies.export import plain_replies
from skyfacts.replies.matching import Replies
from skyfacts.replies.reading import read_replies
from skyfacts.reports.report import build_report, comparison, shown_rows
from skyfacts.sets import SetFolder, open_set

_CSV_COLUMNS = (
    "id",
    "family",
    "outcome",
    "value",
    "reading",
    "strict",
    "lenient",
    "accepted",
    "question",
    "reply",
)


def _add_reading_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add_set(parser)
    add("--id-column", metavar="NAME", help="the column or field with the ids")
    add(
        "--reply-column",
        action="append",
        default=[],
        metavar="NAME",
        help="the column or field with the replies; to compare, one for both or one for each",
    )
    add("--epoch", type=positive, metavar="N", help="which epoch of an Inspect log")
    add("--json", dest="format", action="store_const", const="json", help="print JSON")


def score(parser: ArgumentParser) -> Command:
    add = parser.add_argument
    add(
        "file",
        type=Path,
        help="JSONL, JSON, CSV, TSV, xlsx, batch results, a harness's log or a run's folder",
    )
    _add_reading_options(parser)
    add(
        "--format",
        choices=("table", "json", "csv", "replies"),
        help="csv: a row for each question; replies: the plain JSONL that the standalone scorers read",
    )
    add("--misses", action="store_true", help="list each miss with its question and reply")
    return _score


def compare(parser: ArgumentParser) -> Command:
    parser.add_argument("a", type=Path, metavar="A", help="replies, in any form that score reads")
    parser.add_argument("b", type=Path, metavar="B")
    _add_reading_options(parser)
    return _compare


def _reply_columns(arguments: Namespace, files: int) -> list[str | None]:
    given = arguments.reply_column or [None]
    if len(given) > files:
        arguments.parser.error("--reply-column is given more often than there are files")
    return given * (files // len(given))


def _read(path: Path, column: str | None, questions: SetFolder, arguments: Namespace) -> Replies:
    replies = read_replies(path, Wishes(questions, arguments.id_column, column, arguments.epoch))
    if lacking := sum(text is None for text in map(replies.texts.get, questions.by_id)):
        replies.warnings.append(
            f"{path}: no reply to {lacking} of the {len(questions.items)} questions; each scores zero"
        )
    for warning in replies.warnings:
        note(f"warning: {warning}")
    return replies


def _csv_cells(row: ShownRow) -> list[object]:
    return [" ".join(row.accepted) if name == "accepted" else getattr(row, name) for name in _CSV_COLUMNS]


def _score(arguments: Namespace) -> None:
    questions = open_set(arguments.set)
    replies = _read(arguments.file, _reply_columns(arguments, 1)[0], questions, arguments)
    if arguments.format == "replies":
        sys.stdout.buffer.write(plain_replies(questions, replies))
        return
    report = build_report(questions, replies)
    if report.answered and not report.readings["strict"]:
        note(
            "warning: no reply ends with a line in the form asked for. --misses shows them as they were read."
        )
    if arguments.misses:
        report.misses = [row for row in shown_rows(report, questions, replies) if not row.strict]
    if arguments.format == "csv":
        rows = shown_rows(report, questions, replies) if report.misses is None else report.misses
        print_csv(_CSV_COLUMNS, map(_csv_cells, rows))
    elif arguments.format == "json":
        print(json.dumps(report.as_json(), indent=2))
    else:
        print_report(report)
        print_misses(report.misses or [])


def _compare(arguments: Namespace) -> None:
    questions = open_set(arguments.set)
    sides = zip((arguments.a, arguments.b), _reply_columns(arguments, 2), strict=True)
    result = comparison(*(build_report(questions, _read(*side, questions, arguments)) for side in sides))
    if arguments.format == "json":
        print(json.dumps(result.as_json(), indent=2))
    else:
        print_comparison(result, (str(arguments.a), str(arguments.b)))
