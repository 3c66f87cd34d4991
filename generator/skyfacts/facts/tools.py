"""The fact checker as tools for a model: names, descriptions and JSON Schemas, whatever the protocol."""

from collections.abc import Callable, Mapping
from itertools import islice
from typing import Any, NamedTuple

from skyfacts.base.errors import SkyfactsError, quoted
from skyfacts.base.files import Json
from skyfacts.facts import listings, positions, replies
from skyfacts.facts.places import whereabouts
from skyfacts.formats.arguments import NO_CHOICE
from skyfacts.formats.checker import FactReply, SkyEvents, SkyPositions
from skyfacts.formats.requests import Claim, EventsRequest, PositionsRequest, Request
from skyfacts.formats.schemas import schema_of

# A year of every kind of event is about 280 rows.
MOST_EVENTS = 500
# Any other number is left out by sending 0.
_BLANK_NUMBERS = {
    "degree": "-1",
    "latitude": "0 for both coordinates",
    "longitude": "0 for both coordinates",
    "lon": "0; for an aspect to 0° Aries, send 360",
}


def _offer_blank(name: str, argument: Json) -> None:
    """Say what to send for an argument that is not needed, since a client in strict mode must send them all."""
    if "enum" in argument:
        argument["enum"] = [*argument["enum"], NO_CHOICE]
        blank = f'"{NO_CHOICE}"'
    else:
        blank = '""' if argument["type"] == "string" else _BLANK_NUMBERS.get(name, "0")
    argument["description"] += f" To leave it out, send {blank}."


class Tool(NamedTuple):
    name: str
    description: str
    request: type[Request]
    reply: type
    answer: Callable[[Any], Mapping[str, object]]

    @property
    def input_schema(self) -> Json:
        schema = schema_of(self.request)
        for name, argument in schema["properties"].items():
            if name not in schema.get("required", []):
                _offer_blank(name, argument)
        return schema | {"additionalProperties": False}

    @property
    def forgiving_schema(self) -> Json:
        """A schema that lets nearly any value through.

        It is for a harness that refuses a call by the schema, before the checker can read it as it was meant.
        """
        loose = {}
        for name, (meaning, options, several) in self.request.arguments().items():
            listed = f" One of {', '.join(options)}." if options else ""
            types = ("string", "null") if options else ("string", "number", "null")
            forms: list[Json] = [{"type": each} for each in types]
            if several:
                forms.append({"type": "array", "items": {"type": "string"}})
            loose[name] = {"anyOf": forms, "description": meaning + listed}
        return self.input_schema | {"properties": loose}


def _find_events(request: EventsRequest) -> SkyEvents:
    listing = listings.listing(request)
    found = list(islice(listing.events, MOST_EVENTS + 1))
    if len(found) > MOST_EVENTS:
        raise SkyfactsError(
            f"the request is too wide: one reply holds at most {MOST_EVENTS} events, which "
            f"are reached on {found[-1]['at'][:10]}. Choose an earlier to or a smaller count, or give a body or a kind."
        )
    return {
        "events": found,
        "window": listing.window.as_json(),
        "zodiac": request.zodiac.value,
        **whereabouts(request).taken,
    }


_CHECK = Tool(
    "check_sky_fact",
    "Check one claim about the sky by calculation. Give a date, or a time as instant or local, and the user's town "
    "as place if you know it. Each kind needs: sign: body, sign. retrograde: body. ingress: body, sign, date. "
    "phase: phase. rising: sign, time, place. house: body, house, time, place. aspect: body, other, angle. "
    "station: body, date. eclipse: date. A date with no place or zone means every time zone, so the answer can be "
    "'depends'. result.facts shows what is really so. To find a date, call find_sky_events.",
    Claim,
    FactReply,
    replies.check,
)
_FIND = Tool(
    "find_sky_events",
    "Find when things happen, between from and to, or the next or previous few. The kinds are ingress (a body "
    "enters a sign), station (it turns retrograde or direct), lunation (new, quarter and full moons), eclipse, "
    "crossing (it reaches the longitude lon) and aspect (all the major ones, unless body, other, lon or angle "
    f"narrows them). A place gives local times. At most {MOST_EVENTS} events in a reply.",
    EventsRequest,
    SkyEvents,
    _find_events,
)
_POSITIONS = Tool(
    "get_sky_positions",
    "Get each body's sign, longitude, speed and direction, their aspects and the Moon's phase, for now, an "
    "instant, a local time, or a date whose time is unknown. With a time and a place it is a whole birth chart: "
    "ascendant, midheaven, house cusps and each body's house. The lunar nodes, Lilith and Chiron are given if "
    "you name them as body.",
    PositionsRequest,
    SkyPositions,
    positions.positions,
)
TOOLS = {tool.name: tool for tool in (_CHECK, _FIND, _POSITIONS)}


def tool_named(name: str) -> Tool:
    name = name.strip().lower()
    if name not in TOOLS:
        raise SkyfactsError(f"there is no tool {quoted(name)}: the tools are {', '.join(TOOLS)}")
    return TOOLS[name]


def _without_blank_lon(arguments: object) -> object:
    """Drop a `lon` of 0, which from a model means that it needs none. Only a crossing must have one."""
    if not isinstance(arguments, Mapping) or "crossing" in str(arguments.get("kind")).lower():
        return arguments
    return {
        name: value for name, value in arguments.items() if (name, value) not in (("lon", 0), ("lon", "0"))
    }


def call_tool(name: str, arguments: object) -> Json:
    tool = tool_named(name)
    return dict(tool.answer(tool.request.of(_without_blank_lon(arguments))))
