"""The fact checker as tools for a model: names, descriptions and JSON Schemas, whatever the protocol."""

from collections.abc import Callable, Mapping
from itertools import islice
from typing import Any, NamedTuple

from skyfacts.base.errors import SkyfactsError, quoted
from skyfacts.base.files import Json
from skyfacts.facts import listings, positions, replies
from skyfacts.facts.places import whereabouts
from skyfacts.formats.checker import FactReply, SkyEvents, SkyPositions
from skyfacts.formats.requests import Claim, EventsRequest, PositionsRequest, Request
from skyfacts.formats.schemas import schema_of

# A year of every kind of event is about 280 rows.
MOST_EVENTS = 500


class Tool(NamedTuple):
    name: str
    description: str
    request: type[Request]
    reply: type
    answer: Callable[[Any], Mapping[str, object]]

    @property
    def input_schema(self) -> Json:
        return schema_of(self.request) | {"additionalProperties": False}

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
    return {"events": found, "window": listing.window.as_json(), **whereabouts(request).taken}


_CHECK = Tool(
    "check_sky_fact",
    "Check one claim about the sky by calculation (JPL DE440, geocentric). A time is an instant, or local with "
    "zone. kind=sign needs body, sign, and a time or date. kind=retrograde needs body, and a time or date. "
    "kind=ingress (the body enters the sign on that date) needs body, sign and date. kind=phase needs phase and "
    "date. kind=rising needs sign, latitude, longitude and a time. A date without a zone means that date in "
    "every time zone from UTC−12 to UTC+14, so the answer can be 'depends'. result.facts shows what is really "
    "the case, even when the claim is false. To find the date of an event, call find_sky_events instead.",
    Claim,
    FactReply,
    replies.check,
)
_FIND = Tool(
    "find_sky_events",
    "List events with their exact times, between from and to, or the next or previous few. The kinds are ingress "
    "(a body enters a sign), station (a planet turns retrograde or direct), lunation (new, quarter and full moons), "
    "crossing (a body reaches the longitude lon) and aspect (the body's longitude minus the other's is angle). Use it "
    "for any 'on what date' or 'when' question: give the time to search, the body and the kind. "
    f"At most {MOST_EVENTS} events in a reply.",
    EventsRequest,
    SkyEvents,
    _find_events,
)
_POSITIONS = Tool(
    "get_sky_positions",
    "Get the ecliptic longitude, sign, speed and direction of the Sun, Moon and planets at one moment, given as "
    "an instant, or as local with zone. With latitude and longitude it also gives the ascendant, midheaven and "
    "house cusps. Use it for 'what longitude', "
    "'which sign' and 'which rising sign' at a given time.",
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


def call_tool(name: str, arguments: object) -> Json:
    tool = tool_named(name)
    return dict(tool.answer(tool.request.of(arguments)))
