"""The fact checker as tools for a model: names, descriptions and JSON Schemas, whatever the protocol."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import NamedTuple

from skyfacts.errors import SkyfactsError, quoted
from skyfacts.facts import listings, replies
from skyfacts.facts.claims import Answer, Kind
from skyfacts.files import Json
from skyfacts.sky.clock import FIRST_YEAR, LAST_YEAR
from skyfacts.zodiac import Body, Direction, Phase, Sign, Zodiac

# A year of every kind of event is about 280 rows.
MOST_EVENTS = 500


class Tool(NamedTuple):
    name: str
    description: str
    input_schema: Json
    output_schema: Json
    run: Callable[[object], Json]


def _text(description: str, options: Iterable[str] = ()) -> Json:
    allowed = [str(option) for option in options]
    return {"type": "string", "description": description, **({"enum": allowed} if allowed else {})}


def _object(properties: Json, *required: str) -> Json:
    return {"type": "object", "properties": properties, "required": list(required)}


def _arguments(properties: Json, *required: str) -> Json:
    return _object(properties, *required) | {"additionalProperties": False}


def _find_events(request: object) -> Json:
    found = list(islice(listings.events(request), MOST_EVENTS + 1))
    if len(found) > MOST_EVENTS:
        raise SkyfactsError(
            f"the span between from and to is too long: one reply holds at most {MOST_EVENTS} events, which "
            f"are reached on {found[-1]['at'][:10]}. Choose an earlier to, or give a body or a kind."
        )
    return {"events": found}


_YEARS = f"in the years {FIRST_YEAR} to {LAST_YEAR}"
_NUMBER, _BOOLEAN = {"type": "number"}, {"type": "boolean"}
_MOMENT = {
    "instant": _text(f"A moment with Z or an offset, such as 2024-04-08T18:00Z, {_YEARS}."),
    "local": _text(
        "A clock time with no offset, such as 2024-04-08T14:00. Needs zone; summer time is applied."
    ),
    "zone": _text("An IANA time zone, such as Asia/Kolkata."),
}
_PLACE = {
    "latitude": _NUMBER | {"description": "For the rising sign: degrees north, negative for south."},
    "longitude": _NUMBER | {"description": "For the rising sign: degrees east, negative for west."},
}
_ZODIAC = _text("Whose signs. Tropical if left out; sidereal is Lahiri's.", Zodiac)
_ONLY_BODY = _text("Only this body. Leave it out for all.", Body)

_CHECK = Tool(
    "check_sky_fact",
    "Check one claim about the sky by calculation (JPL DE440, geocentric). A time is an instant, or local with "
    "zone. kind=sign needs body, sign, and a time or date. kind=retrograde needs body, and a time or date. "
    "kind=ingress (the body enters the sign on that date) needs body, sign and date. kind=phase needs phase and "
    "date. kind=rising needs sign, latitude, longitude and a time. A date without a zone means that date in "
    "every time zone from UTC−12 to UTC+14, so the answer can be 'depends'. result.facts shows what is really "
    "the case, even when the claim is false. To find the date of an event, call find_sky_events instead.",
    _arguments(
        {
            "kind": _text("What is claimed.", Kind),
            "body": _text("The body that the claim is about.", Body),
            "sign": _text("The sign that is claimed.", Sign),
            "phase": _text("The phase of the Moon that is claimed.", Phase),
            "date": _text(f"A whole day as YYYY-MM-DD, {_YEARS}. Not together with a time."),
            **_MOMENT,
            **_PLACE,
            "zodiac": _ZODIAC,
        },
        "kind",
    ),
    _object(
        {
            "result": _object(
                {
                    "answer": _text("Whether the claim holds.", Answer),
                    "basis": _text("How its time was read.", ("instant", "any-zone-day", "local-day")),
                    "fact": {"type": "object", "description": "The claim as it was understood."},
                    "facts": {"type": "object", "description": "The values that decide it."},
                },
                *("answer", "basis", "fact", "facts"),
            ),
            "receipt": {"type": "object", "description": "The engine, ephemeris, time data and search."},
        },
        *("result", "receipt"),
    ),
    replies.check,
)

_EVENT = {
    "kind": _text("The kind of event.", listings.EventKind),
    "body": _text("The Moon, for a lunation.", Body),
    "at": _text("The UTC instant, to the second."),
    "local": _text("The same instant in the zone, if one was given."),
    "sign": _text("The sign that an ingress enters.", Sign),
    "retrograde": _BOOLEAN,
    "type": _text("The way the planet moves after a station.", Direction),
    "phase": _text("The phase of a lunation.", Phase),
}
_FIND = Tool(
    "find_sky_events",
    "List, with exact times, the ingresses (a body enters a sign), stations (a planet turns "
    "retrograde or direct) and lunations (new, quarter and full moons) between two dates. Use it for any "
    "'on what date' or 'when' question: give the month or year, the body and the kind. "
    f"At most {MOST_EVENTS} events in a reply.",
    _arguments(
        {
            "from": _text(f"The first date, as YYYY-MM-DD, {_YEARS}."),
            "to": _text("The last date, inclusive."),
            "body": _ONLY_BODY,
            "zodiac": _ZODIAC,
            "kind": _text("Only this kind. Leave it out for all.", listings.EventKind),
            "zone": _text("The IANA time zone of the dates, which also adds local times. UTC if left out."),
        },
        *("from", "to"),
    ),
    _object({"events": {"type": "array", "items": _object(_EVENT, "kind", "body", "at")}}, "events"),
    _find_events,
)

_DEGREE = {"lon": _NUMBER, "sign": _text("Its sign.", Sign), "degreeInSign": _NUMBER}
_POSITION = {"body": _text("The body.", Body), **_DEGREE, "degreesPerDay": _NUMBER, "retrograde": _BOOLEAN}
_POSITIONS = Tool(
    "get_sky_positions",
    "Get the ecliptic longitude, sign, speed and direction of the Sun, Moon and planets at one moment, given as "
    "an instant, or as local with zone. With latitude and longitude it also gives the ascendant. Use it for "
    "'which sign' and 'which rising sign' at a given time.",
    _arguments({"body": _ONLY_BODY, **_MOMENT, **_PLACE, "zodiac": _ZODIAC}),
    _object(
        {
            "instant": _text("In UTC."),
            "positions": {"type": "array", "items": _object(_POSITION, *_POSITION)},
            "ascendant": _object(_DEGREE, *_DEGREE),
        },
        *("instant", "positions"),
    ),
    listings.positions,
)

TOOLS = {tool.name: tool for tool in (_CHECK, _FIND, _POSITIONS)}


def call_tool(name: str, arguments: object) -> Json:
    if name not in TOOLS:
        raise SkyfactsError(f"there is no tool {quoted(name)}: the tools are {', '.join(TOOLS)}")
    return TOOLS[name].run(arguments)
