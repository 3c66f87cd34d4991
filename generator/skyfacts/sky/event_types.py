"""The events that a search finds, and their spelling in a key and in the fact checker's replies."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from datetime import datetime
from operator import attrgetter
from typing import NamedTuple, TypeVar

from skyfacts.base.times import Span
from skyfacts.base.zodiac import SIGNS, AnyBody, Direction, Phase, Sign
from skyfacts.formats.facts import SignChange, StationAt


class Ingress(NamedTuple):
    """A body enters `sign`. Speed and acceleration are in degrees and days."""

    at: datetime
    body: AnyBody
    sign: Sign
    retrograde: bool
    speed: float
    acceleration: float

    @property
    def leaves(self) -> Sign:
        step_back = 1 if self.retrograde else -1
        return SIGNS[(SIGNS.index(self.sign) + step_back) % len(SIGNS)]


class Station(NamedTuple):
    at: datetime
    body: AnyBody
    type: Direction
    longitude: float


class Lunation(NamedTuple):
    at: datetime
    phase: Phase


Event = TypeVar("Event", Ingress, Station, Lunation)
time_of = attrgetter("at")


def within(events: Sequence[Event], span: Span) -> Sequence[Event]:
    """Those of `events`, which are in order of time, that `span` holds."""
    first = bisect_left(events, span.start, key=time_of)
    end = bisect_left(events, span.end, key=time_of)
    return events[first:end]


def sign_changes(ingresses: Iterable[Ingress]) -> list[SignChange]:
    return [SignChange(at=i.at, leaves=i.leaves, into=i.sign, retrograde=i.retrograde) for i in ingresses]


def turns(stations: Iterable[Station]) -> list[StationAt]:
    return [StationAt(at=station.at, type=station.type) for station in stations]
