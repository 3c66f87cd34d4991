"""The rungs of a precision ladder, and the rules that keep a question's key well inside its tolerance."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import NamedTuple

from skyfacts.base.quantities import rung_name
from skyfacts.base.times import DAY, SECONDS_PER_DAY, Span, utc_midnight
from skyfacts.base.zodiac import ARCSEC_PER_DEGREE, Body
from skyfacts.questions.balance import Spread, evenly
from skyfacts.questions.margins import SAFETY_FACTOR, Drop
from skyfacts.sky.time_data import UTC_BEGINS, uncertainty_seconds


class Ladder(NamedTuple):
    # In degrees, from the coarsest.
    rungs: Sequence[float]
    # The engine's doubt for the ascendant and the `best_known` bodies while UTC is on record, and otherwise.
    best_known: Sequence[Body]
    least_doubt_arcsec: float
    doubt_arcsec: float
    old_clock_seconds: float
    # In seconds, from the shortest.
    tolerances: Sequence[int]
    shortest_move_seconds: float
    largest_share_of_period: float

    @property
    def evenly(self) -> Spread:
        return Spread("rung", evenly([rung_name(rung) for rung in self.rungs]))

    def years_for(self, rung: float, bodies: Sequence[Body], years: Span, reference: date) -> Span | None:
        """Those of `years` in which the engine's doubt alone does not rule the rung out."""
        if rung * ARCSEC_PER_DEGREE >= SAFETY_FACTOR * self.doubt_arcsec:
            return years
        recorded = Span(max(years.start, UTC_BEGINS), min(years.end, utc_midnight(reference)))
        return recorded if set(bodies) <= set(self.best_known) and recorded.start < recorded.end else None

    def doubt_fault(
        self, rung: float, bodies: Sequence[Body], at: datetime, speed: float, reference: date
    ) -> Drop | None:
        """`speed` is the angle's, in degrees a day."""
        early, late = at < UTC_BEGINS, at >= utc_midnight(reference)
        best = not (early or late) and set(bodies) <= set(self.best_known)
        clock = self.old_clock_seconds if early else uncertainty_seconds(at.year) if late else 0.0
        motion = abs(speed) * ARCSEC_PER_DEGREE * clock / SECONDS_PER_DAY
        doubt = (self.least_doubt_arcsec if best else self.doubt_arcsec) + motion
        return Drop.KEY_IN_DOUBT if rung * ARCSEC_PER_DEGREE < SAFETY_FACTOR * doubt else None

    def tolerance(self, rung: float, speed: float, period: timedelta) -> int | Drop:
        """In seconds: the time that the angle takes to move by the rung, rounded up."""
        seconds = rung / abs(speed) * DAY.total_seconds() if speed else float("inf")
        if seconds < self.shortest_move_seconds:
            return Drop.TOO_FAST
        longest = period.total_seconds() * self.largest_share_of_period
        return next((each for each in self.tolerances if seconds <= each <= longest), Drop.TOO_SLOW)


def clock_in_prose(at: datetime, reference: date) -> str:
    """What a reader has to be told where UTC is not on record."""
    if at < UTC_BEGINS:
        return " Treat UTC as UT1."
    return " Assume no further leap seconds." if at >= utc_midnight(reference) else ""
