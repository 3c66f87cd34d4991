"""Facts about the sky as JSON, spelt the same in a key and in the fact checker's replies."""

from collections.abc import Mapping
from datetime import date, datetime
from enum import Enum
from typing import Any

from skyfacts.sky.events import Ingress, Lunation, Station
from skyfacts.times import Span, iso
from skyfacts.zodiac import Body, arcsec_from_boundary, sign_of

DEGREE_DECIMALS = 7
ARCSEC_DECIMALS = 3


def degree_facts(longitude: float) -> dict[str, object]:
    return {"lon": round(longitude, DEGREE_DECIMALS), "sign": sign_of(longitude)}


def placement(body: Body, instant: datetime, longitude: float) -> dict[str, object]:
    """The facts that decide a body's sign at an instant."""
    return {
        "body": body,
        "instant": instant,
        **degree_facts(longitude),
        "boundaryMarginArcsec": round(arcsec_from_boundary(longitude), ARCSEC_DECIMALS),
    }


def as_json(value: object) -> Any:
    match value:
        case Enum():
            return value.value
        case datetime():
            return iso(value)
        case date():
            return value.isoformat()
        case Span():
            return value.as_json()
        case Ingress() | Station() | Lunation():
            return as_json(_event_facts(value))
        case Mapping():
            return {name: as_json(each) for name, each in value.items()}
        case list():
            return [as_json(each) for each in value]
    return value


def _event_facts(event: Ingress | Station | Lunation) -> dict[str, object]:
    match event:
        case Ingress():
            return {"at": event.at, "from": event.leaves, "into": event.sign, "retrograde": event.retrograde}
        case Station():
            return {"at": event.at, "type": event.type}
    return {"at": event.at, "phase": event.phase}
