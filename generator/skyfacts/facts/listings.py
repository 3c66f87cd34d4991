"""The events between two dates, and the bodies' positions at an instant."""

from collections.abc import Iterator
from typing import cast
from zoneinfo import ZoneInfo

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.times import Span, iso
from skyfacts.base.zodiac import SIGN_DEGREES, Body, sign_of
from skyfacts.facts import lookup
from skyfacts.facts.days import local_days
from skyfacts.facts.moments import Instant, place_of
from skyfacts.formats.checker import Degree, Position, SkyEvent, SkyPositions
from skyfacts.formats.facts import DEGREE_DECIMALS
from skyfacts.formats.requests import EventKind, EventsRequest, PositionsRequest
from skyfacts.sky.civil import zone_named
from skyfacts.sky.event_types import Ingress, Lunation, Station, time_of, within
from skyfacts.sky.events import Sky


def _wanted(request: EventsRequest, sky: Sky, span: Span) -> list[Ingress | Station | Lunation]:
    found: list[Ingress | Station | Lunation] = []
    for body in request.body:
        if EventKind.INGRESS in request.kind:
            found += within(lookup.in_signs_of(request.zodiac, sky).ingresses(body), span)
        if EventKind.STATION in request.kind:
            found += within(sky.stations(body), span)
        if EventKind.LUNATION in request.kind and body is Body.MOON:
            found += within(sky.lunations, span)
    return sorted(found, key=time_of)


def _event_row(event: Ingress | Station | Lunation, zone: ZoneInfo | None) -> SkyEvent:
    row: SkyEvent = {"kind": "lunation", "body": Body.MOON.value, "at": iso(event.at)}
    if zone:
        row["local"] = event.at.astimezone(zone).isoformat()
    match event:
        case Ingress(_, body, sign, retrograde):
            return {
                **row,
                "kind": "ingress",
                "body": body.value,
                "sign": sign.value,
                "retrograde": retrograde,
            }
        case Station():
            return {**row, "kind": "station", "body": event.body.value, "type": event.type.value}
    return {**row, "phase": event.phase.value}


def events(request: EventsRequest) -> Iterator[SkyEvent]:
    """The request is checked at once, and the search goes only as far as the rows are read."""
    first, last, zone = request.first, request.to, None if request.zone is None else zone_named(request.zone)
    if last < first:
        raise SkyfactsError(f"to ({last}) must not be before from ({first})")
    calendar = zone or zone_named("UTC")
    span = local_days(first, last, calendar)
    found = (event for sky in lookup.skies_over(span) for event in _wanted(request, sky, span))
    return (
        _event_row(event, zone) for event in found if first <= event.at.astimezone(calendar).date() <= last
    )


def _degree(longitude: float) -> Degree:
    lon, in_sign = (round(angle, DEGREE_DECIMALS) for angle in (longitude, longitude % SIGN_DEGREES))
    return {"lon": lon, "sign": sign_of(longitude).value, "degreeInSign": in_sign}


def _position_row(body: Body, position: lookup.Position) -> Position:
    longitude, speed = position
    rounded = round(speed, DEGREE_DECIMALS)
    return {"body": body.value, **_degree(longitude), "degreesPerDay": rounded, "retrograde": speed < 0}


def positions(request: PositionsRequest) -> SkyPositions:
    (at, _, reading), zodiac = Instant.of(request), request.zodiac
    rows = [_position_row(body, lookup.position(body, at, zodiac)) for body in request.body]
    reply = cast(SkyPositions, {"instant": iso(at), **reading, "zodiac": zodiac.value, "positions": rows})
    if (request.latitude, request.longitude) != (None, None):
        reply["ascendant"] = _degree(lookup.rising_degree(at, place_of(request), zodiac))
    return reply
