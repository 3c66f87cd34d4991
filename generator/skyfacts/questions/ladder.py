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
        """Drop a question whose key is in too much doubt for its rung. `speed` is the angle's, in degrees a day."""
        engine_doubt = self.doubt_arcsec
        if at < UTC_BEGINS:
            clock_seconds = self.old_clock_seconds
        elif at >= utc_midnight(reference):
            clock_seconds = uncertainty_seconds(at.year)
        else:
            clock_seconds = 0.0
            if set(bodies) <= set(self.best_known):
                engine_doubt = self.least_doubt_arcsec
        clock_doubt = abs(speed) * ARCSEC_PER_DEGREE * clock_seconds / SECONDS_PER_DAY
        doubt = engine_doubt + clock_doubt
        return Drop.KEY_IN_DOUBT if rung * ARCSEC_PER_DEGREE < SAFETY_FACTOR * doubt else None

    def tolerance(self, rung: float, speed: float, period: timedelta) -> int | Drop:
        """Return the seconds that the angle takes to move by the rung, rounded up to one of the `tolerances`."""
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
