"""The prices that a user gives. None is shipped, since any list would soon be wrong."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace

from skyfacts.cli.options import amount
from skyfacts.reports.costs import Prices

# Beyond any currency, and short of overflowing.
_HIGHEST_PRICE = 10**12


def _price(text: str) -> float:
    if amount(text) > _HIGHEST_PRICE:
        raise ArgumentTypeError(f"must be at most {_HIGHEST_PRICE:,}")
    return amount(text)


def add_prices(parser: ArgumentParser) -> None:
    for flag, kind in (("--price-in", "input"), ("--price-out", "output")):
        parser.add_argument(flag, type=_price, metavar="PRICE", help=f"of a million {kind} tokens")


def prices_in(arguments: Namespace) -> Prices | None:
    if (arguments.price_in is None) != (arguments.price_out is None):
        arguments.parser.error("a cost needs both --price-in and --price-out")
    return None if arguments.price_in is None else Prices(arguments.price_in, arguments.price_out)
