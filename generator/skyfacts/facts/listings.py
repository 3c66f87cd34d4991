"""The events between two dates, and the bodies' positions at an instant."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple
from zoneinfo import ZoneInfo

from skyfacts.errors import SkyfactsError
from skyfacts.facts import lookup
from skyfacts.facts.arguments import Arguments
from skyfacts.facts.days import local_days
from skyfacts.facts.moments import Instant
from skyfacts.files import Json
from skyfacts.sky.civil import zone_named
from skyfacts.sky.encoding import DEGREE_DECIMALS, as_json, degree_facts
from skyfacts.sky.events import Ingress, Lunation, Sky, Station, time_of, within
from skyfacts.times import Span, iso
from skyfacts.zodiac import SIGN_DEGREES, Body, Zodiac


class EventKind(StrEnum):
    INGRESS = "ingress"
    STATION = "station"
    LUNATION = "lunation"


class _Wanted(NamedTuple):
    span: Span
    bodies: list[Body]
    kinds: list[EventKind]
    zodiac: Zodiac

    def among(self, sky: Sky) -> list[Ingress | Station | Lunation]:
        found: list[Ingress | Station | Lunation] = []
        for body in self.bodies:
            if EventKind.INGRESS in self.kinds:
                found += within(lookup.in_signs_of(self.zodiac, sky).ingresses(body), self.span)
            if EventKind.STATION in self.kinds:
                found += within(sky.stations(body), self.span)
            if EventKind.LUNATION in self.kinds and body is Body.MOON:
                found += within(sky.lunations, self.span)
        return sorted(found, key=time_of)


def _event_row(event: Ingress | Station | Lunation, zone: ZoneInfo | None) -> Json:
    details: dict[str, object]
    match event:
        case Ingress():
            kind, body, details = (
                EventKind.INGRESS,
                event.body,
                {"sign": event.sign, "retrograde": event.retrograde},
            )
        case Station():
            kind, body, details = EventKind.STATION, event.body, {"type": event.type}
        case Lunation():
            kind, body, details = EventKind.LUNATION, Body.MOON, {"phase": event.phase}
    local = {"local": event.at.astimezone(zone).isoformat()} if zone else {}
    return dict(as_json({"kind": kind, "body": body, "at": event.at, **local, **details}))


def events(request: object) -> Iterator[Json]:
    """The request is checked at once, and the search goes only as far as the rows are read."""
    arguments = Arguments(request)
    arguments.allow_only(("from", "to", "body", "kind", "zone", "zodiac"), "a search for events")
    first, last, zone = arguments.day("from"), arguments.day("to"), arguments.zone()
    if last < first:
        raise SkyfactsError(f"to ({last}) must not be before from ({first})")
    calendar = zone or zone_named("UTC")
    span = local_days(first, last, calendar)
    wanted = _Wanted(
        span, arguments.choices("body", Body), arguments.choices("kind", EventKind), arguments.zodiac()
    )
    found = (event for sky in lookup.skies_over(span) for event in wanted.among(sky))
    return (
        _event_row(event, zone) for event in found if first <= event.at.astimezone(calendar).date() <= last
    )


def _degree(longitude: float) -> Json:
    return {
        **as_json(degree_facts(longitude)),
        "degreeInSign": round(longitude % SIGN_DEGREES, DEGREE_DECIMALS),
    }


def _position_row(body: Body, position: lookup.Position) -> Json:
    speed = position.degrees_per_day
    motion = {"degreesPerDay": round(speed, DEGREE_DECIMALS), "retrograde": speed < 0}
    return {"body": body.value, **_degree(position.longitude), **motion}


def positions(request: object) -> Json:
    arguments = Arguments(request)
    allowed = ("instant", "local", "zone", "body", "zodiac", "latitude", "longitude")
    arguments.allow_only(allowed, "a request for positions")
    moment, zodiac = Instant.read(arguments), arguments.zodiac()
    rows = [
        _position_row(body, lookup.position(body, moment.at, zodiac))
        for body in arguments.choices("body", Body)
    ]
    reply = {"instant": iso(moment.at), **as_json(moment.reading), "zodiac": zodiac.value, "positions": rows}
    if "latitude" in arguments or "longitude" in arguments:
        reply["ascendant"] = _degree(lookup.rising_degree(moment.at, arguments.coordinates(), zodiac))
    return reply
