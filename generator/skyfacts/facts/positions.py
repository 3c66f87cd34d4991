"""Where the bodies are at an instant, and for a place its angles and houses."""

from datetime import datetime
from typing import cast

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.times import iso
from skyfacts.base.zodiac import SIGN_DEGREES, Body, HouseSystem, Point, Zodiac, sign_of
from skyfacts.facts import lookup
from skyfacts.facts.moments import StatedInstant, local_reading, names_a_point, place_of
from skyfacts.formats.checker import Degree, HouseCusps, Position, SkyPositions
from skyfacts.formats.facts import DEGREE_DECIMALS
from skyfacts.formats.requests import Placeable, PositionsRequest
from skyfacts.sky.houses import FROM_THE_ASCENDANT, even_cusps, houses, midheaven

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


def _position(name: Placeable | Body, at: datetime, zodiac: Zodiac) -> Position:
    if name == "Chiron":
        longitude, speed = lookup.position(Point.CHIRON, at, zodiac)
    else:
        longitude, speed = lookup.position(Body(name), at, zodiac)
    rounded = round(speed, DEGREE_DECIMALS)
    return {"body": name.value, **_degree(longitude), "degreesPerDay": rounded, "retrograde": speed < 0}


def _houses(at: datetime, place: tuple[float, float], zodiac: Zodiac, asked: HouseSystem) -> HouseCusps:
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


def positions(request: PositionsRequest) -> SkyPositions:
    at, _, reading = StatedInstant.of(request)
    zodiac = request.zodiac
    rows = [_position(name, at, zodiac) for name in request.body or Body]
    when = {"instant": iso(at), **local_reading(request, at), **reading}
    reply = cast(SkyPositions, {**when, "zodiac": zodiac.value, "positions": rows})
    if names_a_point(request):
        place = place_of(request)
        reply["ascendant"] = _degree(lookup.rising_degree(at, place, zodiac))
        reply["midheaven"] = _degree(lookup.shifted(midheaven(at, place[1]), at, zodiac))
        reply["houses"] = _houses(at, place, zodiac, request.houses)
    elif request.houses is not HouseSystem.PLACIDUS:
        raise SkyfactsError(f"{request.houses} houses need a latitude and a longitude, or a place")
    return reply
