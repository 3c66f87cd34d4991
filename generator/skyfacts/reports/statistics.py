"""Intervals and a test for proportions. SciPy would take longer to import than scoring takes."""

from collections.abc import Sequence
from math import comb, sqrt

# The normal quantile for a two-sided 95% interval.
Z = 1.959963984540054


def wilson_interval(correct: float, count: float) -> tuple[float, float]:
    centre = (correct + Z**2 / 2) / (count + Z**2)
    half_width = Z * sqrt(correct * (count - correct) / count + Z**2 / 4) / (count + Z**2)
    return max(0.0, centre - half_width), min(1.0, centre + half_width)


def clustered_interval(shares: Sequence[float], replies: int) -> tuple[float, float]:
    """For the mean of questions' shares right: Wilson's, at the sample size that their variance implies.

    That size is held between the questions and the replies, so samples that always agree add nothing.
    """
    count, mean = len(shares), sum(shares) / len(shares)
    size = float(count)
    if count > 1 and 0 < mean < 1:
        variance_of_mean = sum((share - mean) ** 2 for share in shares) / (count - 1) / count
        implied = mean * (1 - mean) / variance_of_mean if variance_of_mean else replies
        size = max(count, min(implied, replies))
    return wilson_interval(mean * size, size)


def paired_interval(only_first: int, only_second: int, count: int) -> tuple[float, float]:
    """For the first score minus the second, by Agresti and Min: Wald's, with half a case added to each cell.

    Unlike Wald's own, it does not shrink to nothing when two runs never differ.
    """
    first, second, total = only_first + 0.5, only_second + 0.5, count + 2
    half_width = Z * sqrt(first + second - (first - second) ** 2 / total)
    return max(-1.0, (first - second - half_width) / total), min(1.0, (first - second + half_width) / total)


def mcnemar_exact(only_first: int, only_second: int) -> float:
    """The two-sided chance of a split this uneven, if either run is as likely to be the one that is right."""
    differing, fewer = only_first + only_second, min(only_first, only_second)
    ways, tail = comb(differing, fewer), 0
    for heads in range(fewer, -1, -1):
        tail += ways
        ways = ways * heads // (differing - heads + 1)
    return min(1.0, 2 * tail / (1 << differing))
