"""Which events a request asks for, and their rows."""

from collections.abc import Sequence
from datetime import datetime
from operator import itemgetter

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.times import Span, iso
from skyfacts.base.zodiac import PLANETS, Body, sign_of
from skyfacts.facts.lookup import in_signs_of
from skyfacts.formats.checker import SkyEvent
from skyfacts.formats.requests import EventKind, EventsRequest
from skyfacts.sky.events import Sky

_DEFAULT_KINDS = (EventKind.INGRESS, EventKind.STATION, EventKind.LUNATION)


def _kinds(request: EventsRequest) -> Sequence[EventKind]:
    """Return the kinds of event to look for, and refuse an argument that belongs to none of them."""
    kinds = request.kind or _DEFAULT_KINDS
    if request.phase:
        kinds = [kind for kind in kinds if kind is EventKind.LUNATION]
        if not kinds:
            raise SkyfactsError("phase goes with the kind lunation")
        if request.body and Body.MOON not in request.body:
            raise SkyfactsError("body must be the Moon with a phase, or be left out")
    # A zero passes, since that is how a model says that it does not need a number.
    if request.lon and EventKind.CROSSING not in kinds:
        raise SkyfactsError("lon goes with the kind crossing")
    if (request.other or any(request.angle or ())) and EventKind.ASPECT not in kinds:
        raise SkyfactsError("other and angle go with the kind aspect")
    return kinds


class Selection:
    def __init__(self, request: EventsRequest) -> None:
        self._request = request
        self._kinds = _kinds(request)
        self._bodies = request.body or tuple(Body)
        if EventKind.CROSSING in self._kinds:
            self._lon = request.required("lon", request.lon)
        if EventKind.ASPECT in self._kinds:
            self._other = request.required("other", request.other)
            self._angles = request.required("angle", request.angle)
            if list(self._bodies) == [self._other]:
                raise SkyfactsError(f"an aspect needs two bodies, and body and other are both {self._other}")

    def rows_in(self, span: Span) -> list[SkyEvent]:
        sky = Sky(span)
        finders = {
            EventKind.INGRESS: self._ingresses,
            EventKind.STATION: self._stations,
            EventKind.LUNATION: self._lunations,
            EventKind.CROSSING: self._crossings,
            EventKind.ASPECT: self._aspects,
        }
        wanted = [find for kind, find in finders.items() if kind in self._kinds]
        rows = []
        for body in self._bodies:
            found = [row for find in wanted for row in find(sky, body)]
            rows += self._in_the_signs(found, sky, body) if self._request.sign else found
        return sorted(rows, key=itemgetter("at"))

    def _in_the_signs(self, rows: list[SkyEvent], sky: Sky, body: Body) -> list[SkyEvent]:
        """Keep the rows that are in one of the signs asked for, and name the sign in each.

        An ingress is in the sign that it enters, and any other event in the sign that its body is then in.
        """
        signs = in_signs_of(self._request.zodiac, sky)
        for row in rows:
            if "sign" not in row:
                row["sign"] = signs.sign_before(body, datetime.fromisoformat(row["at"])).value
        return [row for row in rows if row["sign"] in self._request.sign]

    def _ingresses(self, sky: Sky, body: Body) -> list[SkyEvent]:
        name = body.value
        return [
            {"kind": "ingress", "body": name, "at": iso(at), "sign": str(sign), "retrograde": retrograde}
            for at, _, sign, retrograde, _, _ in in_signs_of(self._request.zodiac, sky).ingresses(body)
        ]

    def _stations(self, sky: Sky, body: Body) -> list[SkyEvent]:
        stations = sky.stations(body) if body in PLANETS else ()
        return [
            {"kind": "station", "body": body.value, "at": iso(s.at), "type": s.type.value} for s in stations
        ]

    def _lunations(self, sky: Sky, body: Body) -> list[SkyEvent]:
        if body is not Body.MOON:
            return []
        phases = self._request.phase
        return [
            {"kind": "lunation", "body": "Moon", "at": iso(at), "phase": phase.value}
            for at, phase in sky.lunations
            if not phases or phase in phases
        ]

    def _crossings(self, sky: Sky, body: Body) -> list[SkyEvent]:
        lon = self._lon
        sign = sign_of(lon).value
        return [
            {
                "kind": "crossing",
                "body": body.value,
                "at": iso(at),
                "lon": lon,
                "sign": sign,
                "retrograde": speed < 0,
            }
            for at, speed in in_signs_of(self._request.zodiac, sky).course(body).passages(lon, sky.span)
        ]

    def _aspects(self, sky: Sky, body: Body) -> list[SkyEvent]:
        if body is self._other:
            return []
        return [
            {"kind": "aspect", "body": body.value, "at": iso(at), "other": self._other.value, "angle": angle}
            for angle in self._angles
            for at, _ in sky.course(body, self._other).passages(angle, sky.span)
        ]
