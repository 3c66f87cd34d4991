"""Intervals and a test for proportions. SciPy would take longer to import than scoring takes."""

from collections.abc import Sequence
from math import comb, sqrt

Interval = tuple[float, float]
# The normal quantile for a two-sided 95% interval.
Z = 1.959963984540054


def wilson_interval(correct: float, count: float) -> Interval:
    centre = (correct + Z**2 / 2) / (count + Z**2)
    half_width = Z * sqrt(correct * (count - correct) / count + Z**2 / 4) / (count + Z**2)
    return max(0.0, centre - half_width), min(1.0, centre + half_width)


def _students_t(freedom: int) -> float:
    """Return the quantile that matches `Z`, by Fisher's series."""
    terms = (
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
    )
    return Z + sum(term / freedom**power for power, term in enumerate(terms, start=1))


def clustered_interval(shares: Sequence[float], replies: int) -> Interval:
    """Return Wilson's interval for the mean of questions' shares right, at the size that their variance implies.

    That size is held between the questions and the replies, so samples that always agree add nothing.
    """
    count = len(shares)
    mean = sum(shares) / count
    size = float(count)
    if count > 1 and 0 < mean < 1:
        variance_of_mean = sum((share - mean) ** 2 for share in shares) / (count - 1) / count
        implied = mean * (1 - mean) / variance_of_mean if variance_of_mean else replies
        # The variance of a few questions is itself uncertain.
        size = max(count, min(implied, replies) * (Z / _students_t(count - 1)) ** 2)
    return wilson_interval(mean * size, size)


def mcnemar_exact(only_first: int, only_second: int) -> float:
    """Return the two-sided chance of a split this uneven, if either run is as likely to be the one that is right."""
    differing = only_first + only_second
    fewer = min(only_first, only_second)
    ways = comb(differing, fewer)
    tail = 0
    for heads in range(fewer, -1, -1):
        tail += ways
        ways = ways * heads // (differing - heads + 1)
    return min(1.0, 2 * tail / (1 << differing))


def graded_interval(values: Sequence[float]) -> Interval:
    """Return Student's interval for a mean of points, with one more question at the worst or best, for each end.

    Points are skewed: one blunder costs as much as two good answers earn. Without that question, a contestant whose
    rare blunders happened not to show would get far too narrow an interval.
    """
    count = len(values) + 1
    ends = []
    for extreme in (-1, 1):
        mean = (sum(values) + extreme) / count
        squares = sum((each - mean) ** 2 for each in (*values, extreme))
        ends.append(mean + extreme * _students_t(len(values)) * sqrt(squares / len(values) / count))
    low, high = ends
    # Points lie between −1 and 1, but the difference of two contestants' points can be twice that.
    lowest = -1.0 if min(values) >= -1 else -2.0
    highest = 1.0 if max(values) <= 1 else 2.0
    return max(low, lowest), min(high, highest)
