"""The prices that a user gives. None is shipped, since any list would soon be wrong."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace

from skyfacts.cli.options import amount, one_for_each
from skyfacts.formats.runs import Prices

# Beyond any currency, and short of overflowing.
_HIGHEST_PRICE = 10**12


def _price(text: str) -> float:
    if amount(text) > _HIGHEST_PRICE:
        raise ArgumentTypeError(f"must be at most {_HIGHEST_PRICE:,}")
    return amount(text)


def add_prices(parser: ArgumentParser, *, for_each: bool = False) -> None:
    action = "append" if for_each else "store"
    often = "; one for all files, or one for each" if for_each else ""
    for flag, kind in (("--price-in", "input"), ("--price-out", "output")):
        parser.add_argument(
            flag,
            type=_price,
            action=action,
            metavar="PRICE",
            help=f"the price of a million {kind} tokens{often}",
        )


def _has_prices(arguments: Namespace) -> bool:
    if (arguments.price_in is None) != (arguments.price_out is None):
        arguments.parser.error("a cost needs both --price-in and --price-out")
    return arguments.price_in is not None


def prices_in(arguments: Namespace) -> Prices | None:
    if not _has_prices(arguments):
        return None
    return Prices(price_in=arguments.price_in, price_out=arguments.price_out)


def prices_for_each(arguments: Namespace, files: int) -> list[Prices | None]:
    if not _has_prices(arguments):
        return [None] * files
    prompt = one_for_each(arguments, "--price-in", arguments.price_in, files)
    completion = one_for_each(arguments, "--price-out", arguments.price_out, files)
    return [Prices(price_in=a or 0, price_out=b or 0) for a, b in zip(prompt, completion, strict=True)]
