"""Intervals and a test for proportions. SciPy would take longer to import than scoring takes."""

from collections.abc import Sequence
from math import comb, sqrt

# The normal quantile for a two-sided 95% interval.
Z = 1.959963984540054


def wilson_interval(correct: float, count: float) -> tuple[float, float]:
    centre = (correct + Z**2 / 2) / (count + Z**2)
    half_width = Z * sqrt(correct * (count - correct) / count + Z**2 / 4) / (count + Z**2)
    return max(0.0, centre - half_width), min(1.0, centre + half_width)


def _students_t(freedom: int) -> float:
    """The quantile that matches `Z`, by Fisher's series."""
    terms = (
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
    )
    return Z + sum(term / freedom**power for power, term in enumerate(terms, start=1))


def clustered_interval(shares: Sequence[float], replies: int) -> tuple[float, float]:
    """For the mean of questions' shares right: Wilson's, at the sample size that their variance implies.

    That size is held between the questions and the replies, so samples that always agree add nothing.
    """
    count, mean = len(shares), sum(shares) / len(shares)
    size = float(count)
    if count > 1 and 0 < mean < 1:
        variance_of_mean = sum((share - mean) ** 2 for share in shares) / (count - 1) / count
        implied = mean * (1 - mean) / variance_of_mean if variance_of_mean else replies
        # The variance of a few questions is itself uncertain.
        size = max(count, min(implied, replies) * (Z / _students_t(count - 1)) ** 2)
    return wilson_interval(mean * size, size)


def mcnemar_exact(only_first: int, only_second: int) -> float:
    """The two-sided chance of a split this uneven, if either run is as likely to be the one that is right."""
    differing, fewer = only_first + only_second, min(only_first, only_second)
    ways, tail = comb(differing, fewer), 0
    for heads in range(fewer, -1, -1):
        tail += ways
        ways = ways * heads // (differing - heads + 1)
    return min(1.0, 2 * tail / (1 << differing))


def graded_interval(values: Sequence[float]) -> tuple[float, float]:
    """Return Student's interval for a mean of points, with one more question at the worst or best, for each end.

    Points are skewed: one blunder costs as much as two good answers earn. Without that question, a contestant whose
    rare blunders happened not to show would get far too narrow an interval.
    """
    count, ends = len(values) + 1, []
    for extreme in (-1, 1):
        mean = (sum(values) + extreme) / count
        squares = sum((each - mean) ** 2 for each in (*values, extreme))
        ends.append(mean + extreme * _students_t(len(values)) * sqrt(squares / len(values) / count))
    # The difference of two contestants' points can lie beyond these limits.
    return max(ends[0], -1.0 if min(values) >= -1 else -2.0), min(ends[1], 1.0 if max(values) <= 1 else 2.0)
