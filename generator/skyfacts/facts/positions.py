"""Where the bodies are at an instant, and for a place its angles and houses."""

from collections.abc import Mapping
from datetime import datetime
from itertools import combinations
from math import cos, radians
from operator import itemgetter
from typing import Final, cast

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.times import iso
from skyfacts.base.zodiac import (
    ASPECTS,
    PHASE_DEGREES,
    SIGN_DEGREES,
    AnyBody,
    Body,
    HouseSystem,
    Zodiac,
    angle_between,
    sign_of,
)
from skyfacts.facts import lookup
from skyfacts.facts.moments import Day, StatedInstant, local_reading, moment_of, names_a_point, place_of
from skyfacts.facts.prose import conventions_of
from skyfacts.formats.checker import (
    ClockReading,
    Degree,
    HouseCusps,
    MoonPhase,
    NearAspect,
    Position,
    SkyPositions,
)
from skyfacts.formats.facts import DEGREE_DECIMALS
from skyfacts.formats.requests import PositionsRequest, can_aspect
from skyfacts.sky.event_types import sign_changes
from skyfacts.sky.houses import FROM_THE_ASCENDANT, even_cusps, house_of, houses, midheaven

# Astrologers allow from 1° to 10°. Each aspect has its own orb, so that an app can keep to a narrower one.
ORB_DEGREES = 8
_BETWEEN_PHASES: Final = ("waxing crescent", "waxing gibbous", "waning gibbous", "waning crescent")
_NO_TIME = "This is the middle of {}. With no time there is no ascendant and no house, and the Moon's place is rough."
_UNDEFINED = (
    "Inside the polar circles part of the ecliptic never rises or sets, so {} is undefined. "
    "These are Porphyry's."
)
_BACKWARDS = (
    "Inside the polar circles the cusps of {} can run backwards through the signs. These are Porphyry's."
)
_WHY_NOT = {
    HouseSystem.PLACIDUS: _UNDEFINED,
    HouseSystem.KOCH: _UNDEFINED,
    HouseSystem.REGIOMONTANUS: _BACKWARDS,
    HouseSystem.CAMPANUS: _BACKWARDS,
}


def _degree(longitude: float) -> Degree:
    return {
        "lon": round(longitude, DEGREE_DECIMALS),
        "sign": sign_of(longitude).value,
        "degreeInSign": round(longitude % SIGN_DEGREES, DEGREE_DECIMALS),
    }


def _position(body: AnyBody, place: lookup.LongitudeAndSpeed) -> Position:
    longitude, speed = place
    rounded = round(speed, DEGREE_DECIMALS)
    row = cast(
        Position,
        {"body": body.value, **_degree(longitude), "degreesPerDay": rounded, "retrograde": speed < 0},
    )
    if note := conventions_of([body]):
        row["note"] = note
    return row


def _near_aspects(places: Mapping[AnyBody, lookup.LongitudeAndSpeed]) -> list[NearAspect]:
    """Return the major aspects that are within the orb, with the closest first."""
    found: list[NearAspect] = []
    for body, other in combinations(places, 2):
        lead = angle_between(places[body].longitude, places[other].longitude)
        name = min(ASPECTS, key=lambda each: abs(abs(lead) - ASPECTS[each]))
        past_exact = abs(lead) - ASPECTS[name]
        if abs(past_exact) > ORB_DEGREES or not can_aspect(body, other):
            continue
        are_parting = lead * (places[body].degrees_per_day - places[other].degrees_per_day) > 0
        found.append(
            {
                "body": body.value,
                "other": other.value,
                "aspect": name,
                "orb": round(abs(past_exact), DEGREE_DECIMALS),
                "applying": are_parting == (past_exact < 0),
            }
        )
    return sorted(found, key=itemgetter("orb"))


def moon_phase(moon: float, sun: float) -> MoonPhase:
    """Return the Moon's phase, from its longitude and the Sun's."""
    elongation = (moon - sun) % 360.0
    return {
        "name": _BETWEEN_PHASES[int(elongation // PHASE_DEGREES) % len(_BETWEEN_PHASES)],
        "waxing": elongation < 180.0,
        "elongation": round(elongation, DEGREE_DECIMALS),
        # This leaves out the Moon's latitude and distance, which change it by under 0.003.
        "illuminated": round((1 - cos(radians(elongation))) / 2, 3),
    }


def cusps_at(at: datetime, place: tuple[float, float], zodiac: Zodiac, asked: HouseSystem) -> HouseCusps:
    if asked in FROM_THE_ASCENDANT:
        # The sidereal signs begin elsewhere, so their whole-sign houses are not the tropical ones shifted.
        even = even_cusps(lookup.rising_degree(at, place, zodiac), asked)
        return {"system": asked.value, "cusps": list(map(_degree, even))}
    cusps, system = houses(at, *place, asked)
    found: HouseCusps = {
        "system": system.value,
        "cusps": [_degree(lookup.shifted(each, at, zodiac)) for each in cusps],
    }
    if system is not asked:
        found["note"] = _WHY_NOT[asked].format(asked)
    return found


def _on_a_day(request: PositionsRequest, day: Day) -> SkyPositions:
    """Give the sky in the middle of a date, with any change of sign that falls on that date."""
    reply = _bodies_at(request, day.window.middle.replace(microsecond=0), day.reading)
    reply["note"] = _NO_TIME.format(day.in_prose)
    for body, row in zip(request.body or list(Body), reply["positions"], strict=True):
        if ingresses := lookup.ingresses(body, day.window, request.zodiac):
            row["signChanges"] = [change.as_json() for change in sign_changes(ingresses)]
    return reply


def _bodies_at(request: PositionsRequest, at: datetime, reading: ClockReading) -> SkyPositions:
    zodiac = request.zodiac
    places = {body: lookup.position(body, at, zodiac) for body in request.body or list(Body)}
    rows = [_position(body, place) for body, place in places.items()]
    when = {"instant": iso(at), **local_reading(request, at), **reading}
    reply = cast(SkyPositions, {**when, "zodiac": zodiac.value, "positions": rows})
    # For one body, an empty list would read as "it makes no aspect".
    if len(places) > 1:
        reply["aspects"] = _near_aspects(places)
    if Body.MOON in places:
        sun = places.get(Body.SUN) or lookup.position(Body.SUN, at, zodiac)
        reply["moonPhase"] = moon_phase(places[Body.MOON].longitude, sun.longitude)
    return reply


def positions(request: PositionsRequest) -> SkyPositions:
    moment = moment_of(request) if request.date else StatedInstant.of(request)
    if isinstance(moment, Day):
        return _on_a_day(request, moment)
    at = moment.at
    zodiac = request.zodiac
    reply = _bodies_at(request, at, moment.reading)
    if names_a_point(request):
        place = place_of(request)
        reply["ascendant"] = _degree(lookup.rising_degree(at, place, zodiac))
        reply["midheaven"] = _degree(lookup.shifted(midheaven(at, place[1]), at, zodiac))
        reply["houses"] = cusps_at(at, place, zodiac, request.houses)
        cusps = [cusp["lon"] for cusp in reply["houses"]["cusps"]]
        for row in reply["positions"]:
            row["house"] = house_of(row["lon"], cusps)
    elif request.houses is not HouseSystem.PLACIDUS:
        raise SkyfactsError(f"{request.houses} houses need a latitude and a longitude, or a place")
    return reply
