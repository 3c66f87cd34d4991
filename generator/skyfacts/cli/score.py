"""`skyfacts score` and `skyfacts compare`."""

import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from skyfacts.base.files import DEFAULT_SET
from skyfacts.cli.options import Command, positive
from skyfacts.cli.output import note, print_csv
from skyfacts.cli.prices import add_prices, prices_in
from skyfacts.cli.report_text import print_comparison, print_misses, print_report, warn_about
from skyfacts.formats.scores import Reading, ShownRow
from skyfacts.replies.columns import Wishes
from skyfacts.replies.export import plain_replies
from skyfacts.replies.matching import Replies
from skyfacts.replies.reading import read_replies
from skyfacts.replies.run_folder import RECORD, RunFolder
from skyfacts.reports import comparison
from skyfacts.reports.costs import priced
from skyfacts.reports.report import asked_of, build_report, shown_rows
from skyfacts.sets import SetFolder, open_set

_CSV_COLUMNS = (
    *("id", "family", "outcome", "value", "reading", "strict", "lenient", "accepted", "question", "reply"),
    *("final", "finalValue", "status", "sample"),
)


def _add_reading_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--set", help=f"a published version or a set's folder (default: a run's own, or else {DEFAULT_SET})")
    add(
        "--reading",
        type=str.lower,
        choices=list(map(str, Reading)),
        help="how to find the answer in a reply (default: the set's own)",
    )
    add("--id-column", metavar="NAME", help="the column or field with the ids")
    add(
        "--reply-column",
        action="append",
        default=[],
        metavar="NAME",
        help="the column or field with the replies; to compare, one for both or one for each",
    )
    add("--epoch", type=positive, metavar="N", help="only this epoch of an Inspect log, or sample of a run")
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
    add_prices(parser)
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
    warn_about(replies, questions, path)
    return replies


def _set_for(arguments: Namespace, *paths: Path) -> SetFolder:
    if arguments.set is not None:
        return open_set(arguments.set)
    runs = [path for path in paths if (path / RECORD).is_file()]
    return RunFolder(runs[0]).own_set() if runs else open_set(DEFAULT_SET)


def _reading(arguments: Namespace) -> Reading | None:
    return Reading(arguments.reading) if arguments.reading else None


def _csv_cells(row: ShownRow) -> list[object]:
    cells = row.as_json() | {"accepted": " ".join(row.accepted), "sample": row.sample or 1}
    return [cells[name] for name in _CSV_COLUMNS]


def _score(arguments: Namespace) -> None:
    questions = _set_for(arguments, arguments.file)
    replies = _read(arguments.file, _reply_columns(arguments, 1)[0], questions, arguments)
    if arguments.format == "replies":
        if replies.later:
            note(
                "warning: this form has one reply an id, so these are the first samples. --epoch N gives others"
            )
        sys.stdout.buffer.write(plain_replies(questions, replies))
        return
    report = priced(build_report(questions, replies, _reading(arguments)), prices_in(arguments))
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


def _compare(arguments: Namespace) -> None:
    questions = _set_for(arguments, arguments.a, arguments.b)
    sides = zip((arguments.a, arguments.b), _reply_columns(arguments, 2), strict=True)
    first, second = (_read(*side, questions, arguments) for side in sides)
    result = comparison.compare(questions, first, second, _reading(arguments))
    if arguments.format == "json":
        print(json.dumps(result.as_json(), indent=2))
    else:
        print_comparison(result, (str(arguments.a), str(arguments.b)))
