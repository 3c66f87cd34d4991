"""Exact arithmetic on degrees and seconds.

An *amount* is a whole number of 10^-40 degrees or seconds, so that no comparison is made in floating point.
"""

from __future__ import annotations

from decimal import Decimal
from typing import Any

DECIMALS = 40
ONE: int = 10**DECIMALS
CIRCLE = 360 * ONE
# Sixtieths and errors are rounded to nine decimals, which is two more than any key has.
GRAIN = ONE // 10**9


def amount_of(written: str) -> int:
    """Return the amount of a number that has no sign, and may have a decimal point or comma."""
    whole, _, decimals = written.replace(",", ".").partition(".")
    return int(whole + decimals[:DECIMALS].ljust(DECIMALS, "0"))


def step_of(written: str) -> int:
    """Return what the last digit of a written number is worth."""
    _, _, decimals = written.replace(",", ".").partition(".")
    step: int = 10 ** max(0, DECIMALS - len(decimals))
    return step


def rounded(amount: int) -> int:
    """Round to nine decimals, with halves away from zero."""
    size = (abs(amount) + GRAIN // 2) // GRAIN * GRAIN
    return -size if amount < 0 else size


def decimals_text(amount: int) -> str:
    """Write the point and what follows it, without final zeros. A whole number has neither."""
    decimals = str(amount % ONE).zfill(DECIMALS).rstrip("0")
    return f".{decimals}" if decimals else ""


def amount_text(amount: int) -> str:
    """Write an amount that is not negative as a decimal."""
    return f"{amount // ONE}{decimals_text(amount)}"


def amount_of_number(number: float) -> int:
    """Return the size of a number from JSON as the decimal that was written: 0.0001, not the float next to it."""
    return int(Decimal(repr(abs(number))).scaleb(DECIMALS))


def number_of(amount: int) -> float:
    """Return a number for JSON, to nine decimals. A whole one is an integer, which is how JavaScript prints it."""
    amount = rounded(amount)
    return amount / ONE if amount % ONE else amount // ONE


def median_size(rows: list[dict[str, Any]], field: str) -> float | None:
    """Return the median of one field without its sign, over the rows that have a number there."""
    sizes = sorted(abs(row[field]) for row in rows if row.get(field) is not None)
    if not sizes:
        return None
    below = amount_of_number(sizes[(len(sizes) - 1) // 2])
    above = amount_of_number(sizes[len(sizes) // 2])
    return number_of((below + above) // 2)
