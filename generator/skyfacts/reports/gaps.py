"""The gap between two contestants on the same questions, and the one verdict on whether it is sure."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from skyfacts.base.statistics import Interval
from skyfacts.formats.reports import Report
from skyfacts.kinds.grading import Grading

SIGNIFICANCE = 0.05


class Gap(NamedTuple):
    """The first contestant's points less the second's, question by question. Nothing here is rounded."""

    differences: Sequence[float]
    interval: Interval
    p_value: float

    @classmethod
    def of(cls, differences: Sequence[float], grading: Grading) -> "Gap":
        return cls(differences, grading.gap_interval(differences), grading.gap_p_value(differences))

    @classmethod
    def between(cls, first: Report, second: Report) -> "Gap":
        theirs = second.points_by_id
        differences = [points - theirs[name] for name, points in first.points_by_id.items()]
        return cls.of(differences, first.grading)

    @property
    def mean(self) -> float:
        return fmean(self.differences)

    @property
    def is_sure(self) -> bool:
        """Both the test and the interval must say so.

        The test alone takes each difference to be as likely as its opposite. That fails for a contestant who is
        usually a little better and now and then blunders, whom it would call better than an equal.
        """
        low, high = self.interval
        return self.p_value < SIGNIFICANCE and (low > 0 or high < 0)
