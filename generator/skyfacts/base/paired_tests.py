"""An interval and a test for the differences between two models' points, question by question.

Where each question was asked once and is right or wrong, they are Agresti and Min's interval and McNemar's exact test.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil, copysign, erfc, lcm, sqrt

from skyfacts.base.statistics import Interval, Z, mcnemar_exact

# About a third of a second. Beyond it there are so many distinct sums that they are as good as normal.
_MOST_EXACT_STEPS = 3_000_000
# A share's denominator is its number of samples, and a difference's at most the product of two.
_LARGEST_DENOMINATOR = 10**6
_GRADED_STEPS = 200


def difference_interval(differences: Sequence[float]) -> Interval:
    """Return Wald's interval, with half a win and half a loss added so that it never shrinks to nothing."""
    lead = sum(differences)
    total = len(differences) + 2
    half_width = Z * sqrt(sum(each**2 for each in differences) + 1 - lead**2 / total)
    return max(-1.0, (lead - half_width) / total), min(1.0, (lead + half_width) / total)


def _chance_of_at_most(sizes: list[int], most: int) -> float:
    """Return the chance that the sum of a random half of `sizes` is no more than `most`."""
    chances = [1.0] + [0.0] * most
    for size in sizes:
        shifted = [0.0] * min(size, most + 1) + chances
        chances = [(left_out + taken) / 2 for left_out, taken in zip(chances, shifted, strict=False)]
    return sum(chances)


def _p_value(differences: Sequence[float], steps: Sequence[int]) -> float:
    """`steps` are the differences that are not zero, as whole numbers of some unit."""
    sizes = list(map(abs, steps))
    if len(set(sizes)) <= 1:
        wins = sum(step > 0 for step in steps)
        return mcnemar_exact(wins, len(steps) - wins)
    smaller_side = (sum(sizes) - abs(sum(steps))) // 2
    if smaller_side * len(sizes) > _MOST_EXACT_STEPS:
        return erfc(abs(sum(differences)) / sqrt(2 * sum(each**2 for each in differences)))
    return min(1.0, 2 * _chance_of_at_most(sizes, smaller_side))


def sign_flip_test(differences: Sequence[float]) -> float:
    """Return the two-sided chance of a lead this large, if each difference could as well have gone the other way.

    The differences are those of shares, so they are fractions with small denominators.
    """
    exact = {each: Fraction(each).limit_denominator(_LARGEST_DENOMINATOR) for each in set(differences)}
    scale = lcm(*(each.denominator for each in exact.values()))
    return _p_value(differences, [int(exact[each] * scale) for each in differences if exact[each]])


def graded_sign_flip_test(differences: Sequence[float]) -> float:
    """Return the same for differences of any size.

    Rounding that treats wins and losses alike leaves the test exact, and makes its sums few enough to count.
    """
    unit = max(map(abs, differences)) / _GRADED_STEPS
    steps = [int(copysign(ceil(abs(each) / unit), each)) for each in differences if each]
    return _p_value(differences, steps)
