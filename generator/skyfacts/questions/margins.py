"""Why a candidate is dropped: no answer may rest on a difference that good calculations could dispute."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from enum import StrEnum
from math import sqrt
from typing import NamedTuple

from skyfacts.base.times import DAY, Span
from skyfacts.base.zodiac import (
    ARCSEC_PER_DEGREE,
    SIGN_DEGREES,
    Body,
    Sign,
    angle_between,
    arcsec_from_boundary,
)
from skyfacts.questions.windows import date_window, dates_around
from skyfacts.sky.event_types import Ingress, Lunation, Station, within
from skyfacts.sky.time_data import uncertainty_seconds

# A margin is at least this many times the uncertainty that it covers.
SAFETY_FACTOR = 3
# No body needs longer to move 30″: Pluto, turning round as it enters a sign, takes about 15 days.
LONGEST_EVENT_MARGIN = 30 * DAY


class Drop(StrEnum):
    NEAR_BOUNDARY = "near-sign-boundary"
    EVENT_NEAR_EDGE = "event-near-edge"
    STATION_NEAR_EDGE = "station-near-edge"
    STATION_NEAR_BOUNDARY = "station-near-boundary"
    REPEAT_OUTSIDE_PERIOD = "repeat-just-outside-period"
    REPEAT_IN_PERIOD = "repeat-in-period"
    NEAR_PERIOD_END = "near-end-of-period"
    REPEATED_CLOCK_TIME = "repeated-clock-time"
    NEAR_MIDNIGHT = "near-midnight"
    PERIOD_OUT_OF_RANGE = "period-out-of-range"
    KEY_IN_DOUBT = "key-in-doubt"
    TOO_FAST = "too-fast"
    TOO_SLOW = "too-slow"
    NEAR_TARGET_ELSEWHERE = "near-target-elsewhere"
    NEAR_SUN = "near-the-sun"
    ALREADY_ASKED = "already-asked"


def widening(year: int, margin: timedelta) -> float:
    """How many times wider a margin on the clock has to be in `year`. Ten minutes are enough until 2119."""
    return max(1.0, SAFETY_FACTOR * uncertainty_seconds(year) / margin.total_seconds())


def _time_to_move(ingress: Ingress, arcsec: float) -> timedelta:
    """How long the body needs to get `arcsec` from the boundary, on the side where it is slower."""
    distance = arcsec / ARCSEC_PER_DEGREE
    speed = abs(ingress.speed)
    braking = abs(ingress.acceleration)
    if speed**2 > 2 * braking * distance:
        return 2 * distance / (speed + sqrt(speed**2 - 2 * braking * distance)) * DAY
    # It stops short, so it has to come back and cover the distance on the other side.
    return (speed + sqrt(speed**2 + 2 * braking * distance)) / braking * DAY


def period_fault(at: datetime, others: Iterable[datetime], period: Span, inset: timedelta) -> Drop | None:
    """Whether the event at `at` has `period` to itself, given `others` of its kind, and is well inside it."""
    if any(map(period.holds, others)):
        return Drop.REPEAT_IN_PERIOD
    return Drop.NEAR_PERIOD_END if period.distance_to_edge(at) < inset else None


class AnyZoneMargins(NamedTuple):
    """For the families in which a date means that date in any time zone."""

    event_time: timedelta
    event_arcsec: float
    station_time: timedelta
    period_inset: timedelta

    def _too_near(self, event: Ingress | Lunation, span: Span) -> bool:
        margin = self.event_time * widening(event.at.year, self.event_time)
        # The Moon gains 30″ on the Sun in about a minute, so for a lunation the fixed time is the longer.
        if isinstance(event, Ingress):
            margin = max(margin, _time_to_move(event, self.event_arcsec))
        return span.distance_to_edge(event.at) < margin

    def window_fault(
        self, ingresses: Sequence[Ingress], stations: Sequence[Station], window: Span
    ) -> Drop | None:
        """What is wrong with asking about a body on the date that `window` stands for, if anything."""
        nearby = window.padded(LONGEST_EVENT_MARGIN)
        if any(self._too_near(ingress, window) for ingress in within(ingresses, nearby)):
            return Drop.EVENT_NEAR_EDGE
        near = any(window.distance_to_edge(each.at) <= self.station_time for each in within(stations, nearby))
        return Drop.STATION_NEAR_EDGE if near else None

    def near_boundary(self, stations: Iterable[Station], sign: Sign) -> bool:
        return any(
            abs(angle_between(station.longitude, boundary)) * ARCSEC_PER_DEGREE <= self.event_arcsec
            for station in stations
            for boundary in (sign.first_degree, sign.first_degree + SIGN_DEGREES)
        )

    def event_fault(
        self, event: Ingress | Lunation, alike: Iterable[Ingress | Lunation], period: Span
    ) -> Drop | None:
        """Whether "the date of the one such event in this period" is beyond doubt, given those `alike`."""
        others = [other for other in alike if other.at != event.at]
        if fault := period_fault(event.at, (other.at for other in others), period, self.period_inset):
            return fault
        if any(self._too_near(other, period) for other in others):
            return Drop.REPEAT_OUTSIDE_PERIOD
        # The accepted dates change at 10:00 and 12:00, when windows open and close.
        near = any(self._too_near(event, date_window(day)) for day in dates_around(event.at))
        return Drop.EVENT_NEAR_EDGE if near else None


class BoundaryMargins(NamedTuple):
    """How far a body must be from a sign's boundary. They widen as a margin of `clock` has to."""

    arcsec: float
    moon_arcsec: float
    clock: timedelta

    def too_near(self, body: Body, instant: datetime, longitude: float) -> bool:
        margin = self.moon_arcsec if body is Body.MOON else self.arcsec
        return arcsec_from_boundary(longitude) <= margin * widening(instant.year, self.clock)
