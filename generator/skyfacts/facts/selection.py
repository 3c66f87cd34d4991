"""Which events a request asks for, and their rows."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from functools import lru_cache
from operator import itemgetter

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.times import Span, iso
from skyfacts.base.zodiac import (
    ASPECTS,
    PLANETS,
    AnyBody,
    Body,
    Direction,
    EclipseType,
    Point,
    sign_of,
)
from skyfacts.facts.lookup import in_signs_of
from skyfacts.facts.prose import ECLIPSE_NOTE, aspect_name, conventions_of
from skyfacts.formats.checker import SkyEvent
from skyfacts.formats.requests import EventKind, EventsRequest, can_aspect, require_aspect
from skyfacts.sky.coverage import years_of
from skyfacts.sky.eclipses import eclipses_in
from skyfacts.sky.events import Sky

_DEFAULT_KINDS = (EventKind.INGRESS, EventKind.STATION, EventKind.LUNATION)
_MAJOR_ANGLES = sorted({side * angle % 360.0 for angle in ASPECTS.values() for side in (1, -1)})
_TYPES: dict[EventKind, Sequence[str]] = {
    EventKind.STATION: list(Direction),
    EventKind.ECLIPSE: list(EclipseType),
}
_ECLIPSED = (Body.SUN, Body.MOON)
_TURNING = (*PLANETS, Point.CHIRON)
_MAGNITUDE_DECIMALS = 3
# An event's time is to the second, in which the Moon moves 0.0002°.
_LONGITUDE_DECIMALS = 3


def require_types_of(kinds: Sequence[EventKind], types: Iterable[str]) -> None:
    allowed = [each for kind in kinds for each in _TYPES.get(kind, [])]
    for each in types:
        if each not in allowed:
            kind = EventKind.STATION if each in _TYPES[EventKind.STATION] else EventKind.ECLIPSE
            raise SkyfactsError(f"the type {each} goes with the kind {kind}")


def _kinds(request: EventsRequest) -> Sequence[EventKind]:
    """Return the kinds of event to look for, and refuse an argument that belongs to none of them."""
    kinds = request.kind or _DEFAULT_KINDS
    if request.type:
        kinds = [kind for kind in request.kind or _TYPES if set(request.type) & set(_TYPES.get(kind, []))]
        require_types_of(kinds, request.type)
    if request.phase:
        kinds = [kind for kind in kinds if kind is EventKind.LUNATION]
        if not kinds:
            raise SkyfactsError("phase goes with the kind lunation")
        if request.body and Body.MOON not in request.body:
            raise SkyfactsError("body must be the Moon with a phase, or be left out")
    # A zero passes, since that is how a model says that it does not need a number.
    if request.lon and EventKind.CROSSING not in kinds and EventKind.ASPECT not in kinds:
        raise SkyfactsError("lon goes with the kind crossing or aspect")
    if (request.other or any(request.angle or ())) and EventKind.ASPECT not in kinds:
        raise SkyfactsError("other and angle go with the kind aspect")
    return kinds


def _require_events(kinds: Sequence[EventKind], bodies: Sequence[AnyBody]) -> None:
    """Refuse a search that could only find nothing, where that would be taken to mean that nothing happens."""
    if list(kinds) == [EventKind.ECLIPSE] and not set(bodies) & set(_ECLIPSED):
        raise SkyfactsError("body must be the Sun or the Moon for the kind eclipse, or be left out")
    if list(kinds) == [EventKind.STATION] and any(conventions_of([body]) for body in bodies):
        raise SkyfactsError(
            "stations are those of the planets and Chiron. For a node or Lilith, ask for its position"
        )


def _with_conventions(row: SkyEvent) -> SkyEvent:
    points = [point for point in Point if point in (row["body"], row.get("other"))]
    note = conventions_of(points)
    return row | {"note": note} if note else row


# The Sun's and the Moon's rows are asked for in turn.
_eclipses_in = lru_cache(maxsize=1)(eclipses_in)


class Selection:
    def __init__(self, request: EventsRequest) -> None:
        self._request = request
        self._kinds = _kinds(request)
        self._bodies = request.body or tuple(Body)
        # The first and the last year for which every body is given. Chiron's lie within all the others'.
        self.years = max(map(years_of, [*self._bodies, *request.other]))
        _require_events(self._kinds, self._bodies)
        if EventKind.CROSSING in self._kinds:
            self._lon = request.required("lon", request.lon)
        elif request.lon and request.other:
            raise SkyfactsError("give other or lon, not both")
        if request.other:
            require_aspect(self._bodies, request.other)

    def rows_in(self, span: Span) -> list[SkyEvent]:
        sky = Sky(span)
        finders = {
            EventKind.INGRESS: self._ingresses,
            EventKind.STATION: self._stations,
            EventKind.LUNATION: self._lunations,
            EventKind.ECLIPSE: self._eclipses,
            EventKind.CROSSING: self._crossings,
            EventKind.ASPECT: self._named_aspects,
        }
        wanted = [find for kind, find in finders.items() if kind in self._kinds]
        rows = []
        for body in self._bodies:
            found = [row for find in wanted for row in find(sky, body)]
            rows += self._in_the_signs(found, sky, body) if self._request.sign else found
        if self._request.type:
            rows = [row for row in rows if row["type"] in self._request.type]
        if conventions_of([*self._request.body, *self._request.other]):
            rows = list(map(_with_conventions, rows))
        return sorted(rows, key=itemgetter("at"))

    def _longitudes_at(self, sky: Sky, body: AnyBody, instants: Sequence[datetime]) -> list[float]:
        return in_signs_of(self._request.zodiac, sky).tracked_longitudes(body, instants)

    def _in_the_signs(self, rows: list[SkyEvent], sky: Sky, body: AnyBody) -> list[SkyEvent]:
        """Keep the rows that are in one of the signs asked for, and name the sign in each.

        An ingress is in the sign that it enters, and any other event in the sign that its body is then in.
        """
        unsigned = [row for row in rows if "sign" not in row]
        instants = [datetime.fromisoformat(row["at"]) for row in unsigned]
        for row, longitude in zip(unsigned, self._longitudes_at(sky, body, instants), strict=True):
            row["sign"] = sign_of(longitude).value
        return [row for row in rows if row["sign"] in self._request.sign]

    def _ingresses(self, sky: Sky, body: AnyBody) -> list[SkyEvent]:
        name = body.value
        return [
            {"kind": "ingress", "body": name, "at": iso(at), "sign": str(sign), "retrograde": retrograde}
            for at, _, sign, retrograde, _, _ in in_signs_of(self._request.zodiac, sky).ingresses(body)
        ]

    def _stations(self, sky: Sky, body: AnyBody) -> list[SkyEvent]:
        stations = sky.stations(body) if body in _TURNING else ()
        longitudes = self._longitudes_at(sky, body, [each.at for each in stations])
        return [
            {
                "kind": "station",
                "body": body.value,
                "at": iso(station.at),
                "type": station.type.value,
                "sign": sign_of(longitude).value,
                "lon": round(longitude, _LONGITUDE_DECIMALS),
            }
            for station, longitude in zip(stations, longitudes, strict=True)
        ]

    def _lunations(self, sky: Sky, body: AnyBody) -> list[SkyEvent]:
        if body is not Body.MOON:
            return []
        phases = self._request.phase
        lunations = [each for each in sky.lunations if not phases or each.phase in phases]
        longitudes = self._longitudes_at(sky, body, [each.at for each in lunations])
        return [
            {
                "kind": "lunation",
                "body": "Moon",
                "at": iso(at),
                "phase": phase.value,
                "sign": sign_of(longitude).value,
                "lon": round(longitude, _LONGITUDE_DECIMALS),
            }
            for (at, phase), longitude in zip(lunations, longitudes, strict=True)
        ]

    def _eclipses(self, sky: Sky, body: AnyBody) -> list[SkyEvent]:
        eclipses = [each for each in _eclipses_in(sky.span) if each.body is body]
        if not eclipses:
            return []
        longitudes = in_signs_of(self._request.zodiac, sky).longitudes_at(
            body, [each.at for each in eclipses]
        )
        return [
            {
                "kind": "eclipse",
                "body": body.value,
                "at": iso(eclipse.at),
                "sign": sign_of(longitude).value,
                "lon": round(longitude, _LONGITUDE_DECIMALS),
                "type": eclipse.type.value,
                "magnitude": round(eclipse.magnitude, _MAGNITUDE_DECIMALS),
                "borderline": eclipse.is_borderline,
                "note": ECLIPSE_NOTE,
            }
            for eclipse, longitude in zip(eclipses, longitudes, strict=True)
        ]

    def _crossings(self, sky: Sky, body: AnyBody) -> list[SkyEvent]:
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

    def _named_aspects(self, sky: Sky, body: AnyBody) -> Iterator[SkyEvent]:
        for row in self._aspects(sky, body):
            if name := aspect_name(row["angle"]):
                row["aspect"] = name
            yield row

    def _aspects(self, sky: Sky, body: AnyBody) -> Iterator[SkyEvent]:
        request = self._request
        angles = request.angle or _MAJOR_ANGLES
        if request.lon is not None and not request.other:
            yield from self._aspects_to_point(sky, body, request.lon, angles)
            return
        for other in request.other or self._others_of(body, angles):
            if not can_aspect(body, other):
                continue
            course = sky.course(body, other)
            for angle in angles:
                for at, _ in course.passages(angle, sky.span):
                    yield {
                        "kind": "aspect",
                        "body": body.value,
                        "at": iso(at),
                        "other": other.value,
                        "angle": angle,
                    }

    def _others_of(self, body: AnyBody, angles: Sequence[float]) -> list[AnyBody]:
        """Return the bodies that one is paired with where the request names none, so that no aspect comes twice."""
        is_either_side = all(-angle % 360.0 in angles for angle in angles)
        done = self._bodies[: self._bodies.index(body)] if is_either_side else ()
        return [other for other in dict.fromkeys([*Body, *self._bodies]) if other not in done]

    def _aspects_to_point(
        self, sky: Sky, body: AnyBody, lon: float, angles: Sequence[float]
    ) -> Iterator[SkyEvent]:
        course = in_signs_of(self._request.zodiac, sky).course(body)
        for angle in angles:
            for at, speed in course.passages((lon + angle) % 360.0, sky.span):
                yield {
                    "kind": "aspect",
                    "body": body.value,
                    "at": iso(at),
                    "lon": lon,
                    "angle": angle,
                    "retrograde": speed < 0,
                }
