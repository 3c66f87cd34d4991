"""The words in which the fact checker names a degree, an aspect or an event."""

from collections.abc import Iterable

from skyfacts.base.zodiac import ASPECTS, SIGN_DEGREES, AnyBody, Body, Point, sign_of
from skyfacts.formats.checker import SkyEvent

ECLIPSE_NOTE = (
    "An eclipse's type and time are those for the Earth as a whole. They do not say where it can be seen."
)
_ECLIPSED = {Body.SUN.value: "solar", Body.MOON.value: "lunar"}
_NAMES_IN_PROSE = {each.value: each.in_prose for each in (*Body, *Point)}


def conventions_of(bodies: Iterable[AnyBody]) -> str:
    """Say what each node or Lilith among some bodies is. The others are real, and need no words."""
    points = [body for body in dict.fromkeys(bodies) if isinstance(body, Point)]
    return " ".join(point.convention for point in points if point.convention)


def degree_in_prose(longitude: float) -> str:
    """Write a longitude as a degree of its sign, rounded down so that the end of a sign never reads as 30°."""
    hundredths = longitude % SIGN_DEGREES * 100 // 1
    return f"{hundredths / 100:.2f}° {sign_of(longitude).in_prose}"


def motion_in_prose(retrograde: bool) -> str:
    return "retrograde" if retrograde else "direct"


def aspect_name(angle: float) -> str | None:
    """Name an angle from 0° to 360°, if it is a major aspect on either side."""
    apart = min(angle, 360.0 - angle)
    return next((name for name, degrees in ASPECTS.items() if degrees == apart), None)


def _aspect_in_words(angle: float, other: str) -> str:
    apart = min(angle, 360.0 - angle)
    if apart == 0.0:
        return f"conjunction with {other}"
    if apart == 180.0:
        return f"opposition to {other}"
    relation = "ahead of" if angle == apart else "behind"
    side = f"{apart:.10g}° {relation} {other}"
    name = aspect_name(angle)
    return f"{name}, {side}" if name else side


def event_in_words(event: SkyEvent) -> str:
    """Say what an event is, for a table that has its body and its time in other columns."""
    sign = event.get("sign", "").capitalize()
    backward = ", retrograde" if event.get("retrograde") else ""
    match event["kind"]:
        case "ingress":
            return f"enters {sign}{backward}"
        case "station":
            return f"turns {event['type']} in {sign}"
        case "lunation":
            return f"{event['phase']} moon in {sign}"
        case "eclipse":
            borderline = " (borderline)" if event.get("borderline") else ""
            return f"{event['type']} {_ECLIPSED[event['body']]} eclipse in {sign}{borderline}"
        case "crossing":
            return f"reaches {event['lon']:.10g}° in {sign}{backward}"
    aspect = _aspect_in_words(event["angle"], event.get("other") or f"{event['lon']:.10g}°")
    return f"{aspect}, from {sign}" if sign else aspect


def event_in_prose(event: SkyEvent) -> str:
    """Say what a station, an eclipse or an aspect is, as a clause that a time can follow."""
    body = _NAMES_IN_PROSE[event["body"]]
    if event["kind"] == "station":
        return f"{body} {event_in_words(event)}"
    if event["kind"] == "eclipse":
        return f"the {event_in_words(event)} is greatest"
    other = _NAMES_IN_PROSE[event["other"]] if "other" in event else degree_in_prose(event["lon"])
    apart = min(event["angle"], 360.0 - event["angle"])
    return f"the {aspect_name(apart) or f'angle of {apart:.10g}°'} between {body} and {other} is exact"
