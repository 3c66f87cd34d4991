"""The arguments of the commands that read files of replies, and reading by them."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence

from skyfacts.cli.options import add_selection, one_for_each, positive
from skyfacts.cli.report_text import warn_about
from skyfacts.formats.scores import Reading
from skyfacts.replies.files import ReplyFile
from skyfacts.replies.found import ReadOptions
from skyfacts.replies.matching import Replies
from skyfacts.sets import Questions, SetFolder, open_set


def _condition(text: str) -> tuple[str, str]:
    path, equals, value = text.partition("=")
    if not (path and equals):
        raise ArgumentTypeError("must be PATH=VALUE, such as type=sampling")
    return path, value


def add_file_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--set",
        help="a published version or a set's folder (default: a run's own, or the version with the ids)",
    )
    add("--id-column", metavar="NAME", help="the column or field with the ids")
    add(
        "--reply-column",
        action="append",
        default=[],
        metavar="NAME",
        help="the column or field with the replies; with several files, one for all or one for each",
    )
    add(
        "--bar-column",
        action="append",
        default=[],
        metavar="NAME",
        help="the column or field with the error bars, if they are apart from the replies; given as --reply-column is",
    )
    add(
        "--where",
        type=_condition,
        action="append",
        default=[],
        metavar="PATH=VALUE",
        help="read only the records with this value; with several files, one for all or one for each",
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


def set_for(arguments: Namespace, *files: ReplyFile) -> SetFolder:
    if arguments.set is not None:
        return open_set(arguments.set)
    run = next((file.run for file in files if file.run), None)
    return run.own_set() if run else files[0].likeliest_version()


def read_options_in(arguments: Namespace, sets: Sequence[Questions]) -> list[ReadOptions]:
    """Return the options of each file, given its set. A file is read against the whole of that."""
    columns = one_for_each(arguments, "--reply-column", arguments.reply_column, len(sets))
    bar_columns = one_for_each(arguments, "--bar-column", arguments.bar_column, len(sets))
    if len(sets) > 1:
        conditions = one_for_each(arguments, "--where", arguments.where, len(sets))
        wheres = [[condition] if condition else [] for condition in conditions]
    else:
        wheres = [arguments.where]  # a single file takes every condition
    return [
        ReadOptions(questions.whole, arguments.id_column, column, arguments.epoch, where, bar_column)
        for questions, column, bar_column, where in zip(sets, columns, bar_columns, wheres, strict=True)
    ]


def read_files(arguments: Namespace, files: Sequence[ReplyFile], sets: Sequence[Questions]) -> list[Replies]:
    found = []
    for file, questions, options in zip(files, sets, read_options_in(arguments, sets), strict=True):
        replies = file.replies(options)
        warn_about(replies, questions, file.path)
        found.append(replies)
    return found


def name_of(file: ReplyFile, replies: Replies) -> str:
    """Return the model's name, or else the file's."""
    if replies.run:
        return replies.run.label(replies.run.model)
    return replies.served_by or file.path.stem
