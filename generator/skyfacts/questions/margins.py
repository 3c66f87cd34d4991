"""Why a candidate is dropped: no answer may rest on a difference that good calculations could dispute."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from enum import StrEnum
from math import sqrt

from skyfacts.questions.windows import date_window, dates_around
from skyfacts.sky.clock import uncertainty_seconds
from skyfacts.sky.events import Ingress, Lunation, Sky, within
from skyfacts.times import DAY, Span
from skyfacts.zodiac import (
    ARCSEC_PER_DEGREE,
    SIGN_DEGREES,
    Body,
    Sign,
    angle_between,
    arcsec_from_boundary,
)

BOUNDARY_ARCSEC = 60.0
MOON_BOUNDARY_ARCSEC = 1800.0
EVENT_TIME = timedelta(minutes=10)
EVENT_ARCSEC = 30.0
STATION_TIME = timedelta(hours=6)
PERIOD_INSET = 2 * DAY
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
    ALREADY_ASKED = "already-asked"


def widening(year: int) -> float:
    """How many times wider the margins that depend on the clock are in `year`: 1 until 2119."""
    return max(1.0, SAFETY_FACTOR * uncertainty_seconds(year) / EVENT_TIME.total_seconds())


def near_boundary(body: Body, instant: datetime, longitude: float) -> bool:
    margin = MOON_BOUNDARY_ARCSEC if body is Body.MOON else BOUNDARY_ARCSEC
    return arcsec_from_boundary(longitude) <= margin * widening(instant.year)


def _time_to_move(ingress: Ingress) -> timedelta:
    """How long the body needs to get `EVENT_ARCSEC` from the boundary, on the side where it is slower."""
    distance = EVENT_ARCSEC / ARCSEC_PER_DEGREE
    speed, braking = abs(ingress.speed), abs(ingress.acceleration)
    if speed**2 > 2 * braking * distance:
        return 2 * distance / (speed + sqrt(speed**2 - 2 * braking * distance)) * DAY
    # It stops short, so it has to come back and cover the distance on the other side.
    return (speed + sqrt(speed**2 + 2 * braking * distance)) / braking * DAY


def _too_near(event: Ingress | Lunation, span: Span) -> bool:
    margin = EVENT_TIME * widening(event.at.year)
    # The Moon gains 30″ on the Sun in about a minute, so for a lunation the fixed time is the longer.
    if isinstance(event, Ingress):
        margin = max(margin, _time_to_move(event))
    return span.distance_to_edge(event.at) < margin


def window_fault(sky: Sky, body: Body, window: Span) -> Drop | None:
    """What is wrong with asking about `body` on the date that `window` stands for, if anything."""
    nearby = window.padded(LONGEST_EVENT_MARGIN)
    if any(_too_near(ingress, window) for ingress in within(sky.ingresses(body), nearby)):
        return Drop.EVENT_NEAR_EDGE
    if any(window.distance_to_edge(s.at) <= STATION_TIME for s in within(sky.stations(body), nearby)):
        return Drop.STATION_NEAR_EDGE
    return None


def stations_near_boundary(sky: Sky, body: Body, sign: Sign, span: Span) -> bool:
    return any(
        abs(angle_between(station.longitude, boundary)) * ARCSEC_PER_DEGREE <= EVENT_ARCSEC
        for station in within(sky.stations(body), span)
        for boundary in (sign.first_degree, sign.first_degree + SIGN_DEGREES)
    )


def only_in_period_fault(at: datetime, others: Iterable[datetime], period: Span) -> Drop | None:
    """Whether the event at `at` has `period` to itself, given `others` of its kind, and is well inside it."""
    if any(map(period.holds, others)):
        return Drop.REPEAT_IN_PERIOD
    return Drop.NEAR_PERIOD_END if period.distance_to_edge(at) < PERIOD_INSET else None


def period_fault(event: Ingress | Lunation, alike: Iterable[Ingress | Lunation], period: Span) -> Drop | None:
    """Whether "the one such event in this period" names `event` beyond doubt, given those `alike` nearby."""
    others = [other for other in alike if other.at != event.at]
    if fault := only_in_period_fault(event.at, (other.at for other in others), period):
        return fault
    return Drop.REPEAT_OUTSIDE_PERIOD if any(_too_near(other, period) for other in others) else None


def date_answer_fault(event: Ingress | Lunation) -> Drop | None:
    """Whether the accepted dates hang on the event's exact time: windows open at 10:00 and close at 12:00."""
    near = any(_too_near(event, date_window(day)) for day in dates_around(event.at))
    return Drop.EVENT_NEAR_EDGE if near else None
