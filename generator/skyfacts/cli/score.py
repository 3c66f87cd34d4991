"""`skyfacts score` and `skyfacts compare`."""

import argparse
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from skyfacts.cli.options import Commands, add_command, add_set, positive
from skyfacts.cli.output import note, print_csv
from skyfacts.errors import SkyfactsError
from skyfacts.files import Json
from skyfacts.sets import QuestionSet, load_set

if TYPE_CHECKING:
    from skyfacts.reports.replies import Replies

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


def register(commands: Commands) -> None:
    score = add_command(commands, "score", _score, "score a file of replies")
    score.add_argument(
        "file",
        type=Path,
        help="JSONL, JSON, CSV, TSV, xlsx, batch results, a harness's log or a run's folder",
    )
    compare = add_command(commands, "compare", _compare, "say whether two scores on one set really differ")
    compare.add_argument("a", type=Path, metavar="A", help="replies, in any form that score reads")
    compare.add_argument("b", type=Path, metavar="B")
    for parser in (score, compare):
        add_set(parser)
        parser.add_argument("--id-column", metavar="NAME", help="the column or field with the ids")
        parser.add_argument(
            "--reply-column",
            action="append",
            default=[],
            metavar="NAME",
            help="the column or field with the replies; to compare, one for both or one for each",
        )
        parser.add_argument("--epoch", type=positive, metavar="N", help="which epoch of an Inspect log")
        parser.add_argument("--json", dest="format", action="store_const", const="json", help="print JSON")
    score.add_argument(
        "--format",
        choices=("table", "json", "csv", "replies"),
        help="csv: a row for each question; replies: the plain JSONL that the standalone scorers read",
    )
    score.add_argument("--misses", action="store_true", help="list each miss with its question and reply")


def _reply_columns(arguments: argparse.Namespace, files: int) -> list[str | None]:
    given = arguments.reply_column or [None]
    if len(given) > files:
        arguments.parser.error("--reply-column is given more often than there are files")
    return given * (files // len(given))


def _read(
    path: Path, column: str | None, questions: QuestionSet, arguments: argparse.Namespace
) -> tuple["Replies", Json]:
    """The replies, and what a run's folder adds to their report."""
    from skyfacts import results
    from skyfacts.reports.sources import read_replies
    from skyfacts.reports.sources.columns import Reading
    from skyfacts.runs.folder import RECORD, RunFolder

    if path.is_dir():
        if not (path / RECORD).exists():
            raise SkyfactsError(f"{path} is a folder, and not a run's. Name the file of replies.")
        run = RunFolder(path)
        replies, extra = results.replies_of(run, questions), {"run": results.run_summary(run)}
    else:
        reading = Reading(questions, arguments.id_column, column, arguments.epoch)
        replies, extra = read_replies(path, reading), {}
    if lacking := sum(text is None for text in map(replies.texts.get, questions.by_id)):
        replies.warnings.append(
            f"{path}: no reply to {lacking} of the {len(questions.items)} questions; each scores zero"
        )
    for warning in replies.warnings:
        note(f"warning: {warning}")
    return replies, extra


def _csv_cells(row: Json) -> list[object]:
    return [" ".join(row[name]) if name == "accepted" else row[name] for name in _CSV_COLUMNS]


def _score(arguments: argparse.Namespace) -> None:
    from skyfacts.cli.report_text import print_misses, print_report
    from skyfacts.reports.export import plain_replies
    from skyfacts.reports.report import build_report, with_question_and_reply

    questions = load_set(arguments.set)
    replies, extra = _read(arguments.file, _reply_columns(arguments, 1)[0], questions, arguments)
    if arguments.format == "replies":
        sys.stdout.buffer.write(plain_replies(questions, replies))
        return
    report = build_report(questions, replies) | extra
    if report["answered"] and not report["readings"]["strict"]:
        note(
            "warning: no reply ends with a line in the form asked for. --misses shows them as they were read."
        )
    rows = [with_question_and_reply(row, questions, replies) for row in report["rows"]]
    misses = [row for row in rows if not row["strict"]]
    if arguments.format == "csv":
        print_csv(_CSV_COLUMNS, map(_csv_cells, misses if arguments.misses else rows))
    elif arguments.format == "json":
        print(json.dumps(report | ({"misses": misses} if arguments.misses else {}), indent=2))
    else:
        print_report(report)
        print_misses(misses if arguments.misses else [])


def _compare(arguments: argparse.Namespace) -> None:
    from skyfacts.cli.report_text import print_comparison
    from skyfacts.reports.report import build_report, comparison

    questions = load_set(arguments.set)
    sides = zip((arguments.a, arguments.b), _reply_columns(arguments, 2), strict=True)
    result = comparison(*(build_report(questions, _read(*side, questions, arguments)[0]) for side in sides))
    if arguments.format == "json":
        print(json.dumps(result, indent=2))
    else:
        print_comparison(result, (str(arguments.a), str(arguments.b)))
