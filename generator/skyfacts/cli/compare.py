"""`skyfacts compare`."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from skyfacts.cli import gates
from skyfacts.cli.comparison_text import print_comparison, print_memorisation_test
from skyfacts.cli.options import Command, part_of
from skyfacts.cli.reply_files import add_scoring_options, read_files, reading_in, set_for
from skyfacts.formats.memorisation import MemorisationTest
from skyfacts.formats.reports import Comparison
from skyfacts.replies.files import ReplyFile
from skyfacts.reports import comparison
from skyfacts.reports.memorisation import RepliesToSet, memorisation_test, require_comparable
from skyfacts.sets import Questions, open_set


def compare(parser: ArgumentParser) -> Command:
    parser.add_argument("a", type=ReplyFile, metavar="A", help="replies, in any form that score reads")
    parser.add_argument("b", type=ReplyFile, metavar="B")
    add_scoring_options(parser)
    parser.add_argument(
        "--set-b", metavar="SET", help="B's set, to test one model on a version against a private set"
    )
    parser.add_argument(
        "--fail-if-worse",
        action="store_true",
        help="exit with 1 if B is surely worse than A, or a run is unfinished",
    )
    return _compare


def _sets(arguments: Namespace) -> list[Questions]:
    """Return A's set and B's. A run may bring its own, as long as the other side is on the one that was named."""
    if arguments.set_b is not None:
        return [set_for(arguments, arguments.a), open_set(arguments.set_b)]
    named = set_for(arguments, arguments.a, arguments.b)
    runs = [arguments.a.run, arguments.b.run]
    elsewhere = [run if run and run.record.set != named.identity else None for run in runs]
    if all(elsewhere):
        return [named, named]
    return [run.own_set() if run else named for run in elsewhere]


def _unlike_requests(files: list[ReplyFile]) -> Iterator[str]:
    a, b = (file.run for file in files)
    if a and b and (a.record.settings, a.record.system) != (b.record.settings, b.record.system):
        yield "The two runs differ in their settings or system prompt, which can make a gap too."


def _result(arguments: Namespace) -> Comparison | MemorisationTest:
    files = [arguments.a, arguments.b]
    reading = reading_in(arguments)
    sets = [part_of(each, arguments) for each in _sets(arguments)]
    if sets[0].identity == sets[1].identity:
        first, second = read_files(arguments, files, sets)
        return comparison.compare(sets[0], first, second, reading)
    require_comparable(*sets)  # before the files' ids are found not to match
    a, b = map(RepliesToSet, sets, read_files(arguments, files, sets))
    test = memorisation_test(a, b, reading)
    test.notes += _unlike_requests(files)
    return test


def _compare(arguments: Namespace) -> int:
    result = _result(arguments)
    names = (str(arguments.a.path), str(arguments.b.path))
    if arguments.format == "json":
        print(json.dumps(result.as_json(), indent=2))
    elif isinstance(result, Comparison):
        print_comparison(result, names)
    else:
        print_memorisation_test(result, names)
    return int(arguments.fail_if_worse and gates.second_is_worse(result))
