"""The arguments of the commands that read files of replies, and reading by them."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from skyfacts.base.files import DEFAULT_SET
from skyfacts.cli.options import add_selection, one_for_each, positive
from skyfacts.cli.report_text import warn_about
from skyfacts.formats.scores import Reading
from skyfacts.replies.files import read_replies
from skyfacts.replies.found import ReadOptions
from skyfacts.replies.matching import Replies
from skyfacts.replies.run_folder import RECORD, RunFolder
from skyfacts.sets import Questions, SetFolder, open_set


def add_file_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--set", help=f"a published version or a set's folder (default: a run's own, or else {DEFAULT_SET})")
    add("--id-column", metavar="NAME", help="the column or field with the ids")
    add(
        "--reply-column",
        action="append",
        default=[],
        metavar="NAME",
        help="the column or field with the replies; with several files, one for all or one for each",
    )
    add("--epoch", type=positive, metavar="N", help="only this epoch of an Inspect log, or sample of a run")


def add_scoring_options(parser: ArgumentParser) -> None:
    add_file_options(parser)
    add_selection(parser)
    parser.add_argument(
        "--reading",
        type=str.lower,
        choices=list(map(str, Reading)),
        help="how to find the answer in a reply (default: the set's own)",
    )
    parser.add_argument("--json", dest="format", action="store_const", const="json", help="print JSON")


def reading_in(arguments: Namespace) -> Reading | None:
    return Reading(arguments.reading) if arguments.reading else None


def run_in(path: Path) -> RunFolder | None:
    return RunFolder(path) if (path / RECORD).is_file() else None


def set_for(arguments: Namespace, *paths: Path) -> SetFolder:
    if arguments.set is not None:
        return open_set(arguments.set)
    run = next(filter(None, map(run_in, paths)), None)
    return run.own_set() if run else open_set(DEFAULT_SET)


def part_of(questions: Questions, arguments: Namespace) -> Questions:
    return questions.select(arguments.family, arguments.rung)


def read_options_in(arguments: Namespace, sets: Sequence[Questions]) -> list[ReadOptions]:
    """Return the options of each file, given its set. A file is read against the whole of that."""
    columns = one_for_each(arguments, "--reply-column", arguments.reply_column, len(sets))
    return [
        ReadOptions(questions.whole, arguments.id_column, column, arguments.epoch)
        for questions, column in zip(sets, columns, strict=True)
    ]


def read_files(arguments: Namespace, paths: Sequence[Path], sets: Sequence[Questions]) -> list[Replies]:
    found = []
    for path, questions, options in zip(paths, sets, read_options_in(arguments, sets), strict=True):
        found.append(replies := read_replies(path, options))
        warn_about(replies, questions, path)
    return found


def name_of(path: Path, replies: Replies) -> str:
    """Return the model's name, or else the file's."""
    if replies.run:
        return replies.run.model + (" with tools" if replies.run.tools else "")
    return replies.served_by or path.stem
