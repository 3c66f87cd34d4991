"""`skyfacts leaderboard`."""

import json
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Sequence

from skyfacts.cli.leaderboard_text import print_as_csv, print_as_markdown, print_as_table
from skyfacts.cli.options import Command, one_for_each, part_of
from skyfacts.cli.prices import add_prices, prices_for_each
from skyfacts.cli.reply_files import add_scoring_options, name_of, read_files, reading_in, set_for
from skyfacts.cli.report_page import add_page_and_charts, require_free_targets, write_page_and_charts
from skyfacts.formats.leaderboards import Leaderboard
from skyfacts.replies.files import ReplyFile
from skyfacts.replies.matching import Replies
from skyfacts.reports.costs import priced
from skyfacts.reports.leaderboard import by_their_settings
from skyfacts.reports.leaderboard import leaderboard as rank
from skyfacts.reports.report import build_report, meant_for


def _print_as_json(board: Leaderboard) -> None:
    print(json.dumps(board.as_json(), indent=2))


_PRINTERS = {
    "table": print_as_table,
    "markdown": print_as_markdown,
    "csv": print_as_csv,
    "json": _print_as_json,
}


def leaderboard(parser: ArgumentParser) -> Command:
    add = parser.add_argument
    add("files", type=ReplyFile, nargs="+", metavar="FILE", help="replies, in any form that score reads")
    add_scoring_options(parser)
    add("--format", choices=list(_PRINTERS), help="(default: table)")
    add("--name", action="append", default=[], help="one for each file (default: the model's, or the file's)")
    add_prices(parser, for_each=True)
    add_page_and_charts(parser)
    return _leaderboard


def _told_apart(names: Sequence[str], details: Sequence[object]) -> list[str]:
    """Where names clash, each gets its detail, if that helps."""
    uses = Counter(names)
    with_detail = Counter(zip(names, details, strict=True))
    return [
        f"{name} ({detail})" if uses[name] > with_detail[name, detail] else name
        for name, detail in zip(names, details, strict=True)
    ]


def _names(arguments: Namespace, sides: Sequence[Replies]) -> list[str]:
    if arguments.name:
        return list(arguments.name)
    names = [name_of(*each) for each in zip(arguments.files, sides, strict=True)]
    if len(names) == 1:
        return names
    names = by_their_settings(names, [replies.run for replies in sides])
    columns = one_for_each(arguments, "--reply-column", arguments.reply_column, len(names))
    bar_columns = one_for_each(arguments, "--bar-column", arguments.bar_column, len(names))
    values = [where and where[1] for where in one_for_each(arguments, "--where", arguments.where, len(names))]
    paths = [file.path for file in arguments.files]
    for details in (columns, bar_columns, values, paths):
        names = _told_apart(names, details)
    return names


def _leaderboard(arguments: Namespace) -> None:
    files = arguments.files
    if arguments.name and (len(arguments.name) != len(files) or not all(map(str.strip, arguments.name))):
        arguments.parser.error("--name must be given once for each file, and not be empty")
    prices = prices_for_each(arguments, len(files))
    whole = set_for(arguments, *files)
    require_free_targets(arguments, [file.path for file in files], whole)
    part = part_of(whole, arguments)
    sides = read_files(arguments, files, [part] * len(files))
    # A trial would otherwise come last for the questions that it never met.
    questions = meant_for(part, *sides)
    names = _names(arguments, sides)
    reports = [
        priced(build_report(questions, replies, reading_in(arguments)), price)
        for replies, price in zip(sides, prices, strict=True)
    ]
    board = rank(list(zip(names, reports, strict=True)))
    if board.count < len(part.items):
        is_trial = not any(replies.is_surely_unfinished for replies in sides)
        share = f"the {board.count} of {len(part.items)} questions that were"
        note = (
            f"A trial: only {share} asked of all count." if is_trial else f"Only {share} meant for all count."
        )
        board.notes.insert(0, note)
    write_page_and_charts(arguments, questions, list(zip(names, sides, reports, strict=True)))
    _PRINTERS[arguments.format or "table"](board)
