"""Arguments that several commands share."""

import argparse
import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar

from skyfacts.base.errors import quoted
from skyfacts.base.files import DEFAULT_SET, Json

if TYPE_CHECKING:
    from skyfacts.formats.requests import Request
    from skyfacts.sets import Questions

# What runs a command, and gives its exit status.
Command = Callable[[argparse.Namespace], int | None]
_Value = TypeVar("_Value")
# About three years: longer than any wait, and short of overflowing a timer.
_MOST_SECONDS = 10**8


def add_request(parser: argparse.ArgumentParser, shape: type["Request"]) -> None:
    """Add a flag for each of a request's arguments."""
    for name, (meaning, options, several) in shape.arguments().items():
        help_text = meaning
        if options:
            help_text += f" One of {', '.join(options)}."
        if several:
            help_text += " May be repeated."
        parser.add_argument(f"--{name}", action="append" if several else "store", help=help_text)


def request_in(arguments: argparse.Namespace, shape: type["Request"]) -> Json:
    values = {name: getattr(arguments, name) for name in shape.arguments()}
    return {name: value for name, value in values.items() if value is not None}


def add_set(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--set", default=DEFAULT_SET, help="a published version or a set's folder (default: %(default)s)"
    )


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",")]


def _rungs(text: str) -> list[float]:
    return [amount(each.removesuffix("°")) for each in _names(text)]


def add_family(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--family", type=_names, action="extend", default=[], help="only this family; may be repeated"
    )


def add_selection(parser: argparse.ArgumentParser) -> None:
    """Add the flags that `Questions.select` takes."""
    add_family(parser)
    parser.add_argument(
        "--rung",
        type=_rungs,
        action="extend",
        default=[],
        metavar="DEGREES",
        help="only this rung of a ladder, such as 0.1; may be repeated",
    )


def part_of(questions: "Questions", arguments: argparse.Namespace) -> "Questions":
    return questions.select(arguments.family, arguments.rung)


def one_for_each(
    arguments: argparse.Namespace, flag: str, given: Sequence[_Value], files: int
) -> list[_Value | None]:
    """Spread the values of a flag that is given once for all of the files, once for each, or not at all."""
    if len(given) > files:
        arguments.parser.error(f"{flag} is given more often than there are files")
    if 1 < len(given) < files:
        arguments.parser.error(f"{flag} must be given once for all {files} files, or once for each")
    if not given:
        return [None] * files
    if len(given) == 1:
        return [given[0]] * files
    return list(given)


def whole_number(text: str, least: int = 0) -> int:
    if not text.strip().isdecimal() or int(text) < least:
        raise argparse.ArgumentTypeError(f"must be a whole number, {least} or more, not {quoted(text)}")
    return int(text)


def amount(text: str) -> float:
    with suppress(ValueError):
        if 0 <= float(text) < math.inf:
            return float(text)
    raise argparse.ArgumentTypeError(f"must be a number, 0 or more, not {quoted(text)}")


def positive(text: str) -> int:
    return whole_number(text, least=1)


def seconds(text: str) -> float:
    if not 0 < amount(text) <= _MOST_SECONDS:
        raise argparse.ArgumentTypeError(f"must be a number of seconds above 0, not {quoted(text)}")
    return amount(text)
