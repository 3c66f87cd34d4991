"""Where a request is about: its `place`, `zone` and coordinates, made into one zone and one point."""

from typing import NamedTuple
from zoneinfo import ZoneInfo

from skyfacts.base.errors import SkyfactsError
from skyfacts.facts.towns.search import full_name, town_named
from skyfacts.facts.towns.table import Town, heading
from skyfacts.facts.zones import stated_zone
from skyfacts.formats.checker import Place, PlaceTaken
from skyfacts.formats.requests import Claim, EventsRequest, PositionsRequest
from skyfacts.sky.civil import are_one_zone, own_zone_named

# Coordinates as near as this to a town's centre are a spot in it.
_WITHIN_TOWN_DEGREES = 0.5


class Whereabouts(NamedTuple):
    zone: ZoneInfo | None
    latitude: float | None
    longitude: float | None
    town: Town | None = None

    @property
    def taken(self) -> PlaceTaken:
        """What a reply says of the town, if one was named."""
        if self.town is None:
            return {}
        areas = heading()["areas"]
        place: Place = {
            "name": self.town.name,
            "country": areas[self.town.country],
            "zone": self.town.zone,
            "latitude": self.town.latitude,
            "longitude": self.town.longitude,
        }
        if self.town.state:
            place["state"] = areas[self.town.state]
        return {"place": place}


def _as_given(request: Claim | EventsRequest | PositionsRequest) -> Whereabouts:
    zone = stated_zone(request.zone) if request.zone else None
    # Models fill coordinates that they do not need with zeros, and no town lies there.
    if isinstance(request, EventsRequest) or not (request.latitude or request.longitude):
        return Whereabouts(zone, None, None)
    return Whereabouts(zone, request.latitude, request.longitude)


def _at_given_spot(town: Town, given: Whereabouts) -> Town:
    """Return the town at the coordinates that were given beside it, which are more exact than its centre."""
    if given.latitude is None and given.longitude is None:
        return town
    if given.latitude is None or given.longitude is None:
        raise SkyfactsError("beside place, give both latitude and longitude, or neither")
    apart = max(abs(given.latitude - town.latitude), abs(given.longitude - town.longitude))
    if apart > _WITHIN_TOWN_DEGREES:
        raise SkyfactsError(
            f"place and the coordinates disagree: {full_name(town)} is at latitude {town.latitude}, longitude "
            f"{town.longitude}, not {given.latitude}, {given.longitude}. Leave one or the other out."
        )
    return town._replace(latitude=given.latitude, longitude=given.longitude)


def whereabouts(request: Claim | EventsRequest | PositionsRequest) -> Whereabouts:
    given = _as_given(request)
    if not request.place:
        return given
    town = _at_given_spot(town_named(request.place), given)
    if given.zone and not are_one_zone(given.zone.key, town.zone):
        raise SkyfactsError(
            f"place and zone disagree: {full_name(town)} is in {town.zone}, not {given.zone}. Leave one of them out."
        )
    return Whereabouts(own_zone_named(town.zone), town.latitude, town.longitude, town)


def place_in_prose(place: Place) -> str:
    name = ", ".join(filter(None, (place["name"], place.get("state"), place["country"])))
    return f"Place: {name} ({place['zone']}, latitude {place['latitude']}, longitude {place['longitude']})"
