"""The events in a span of time."""

from bisect import bisect_left
from collections.abc import Sequence
from datetime import datetime
from functools import cached_property, partial

import numpy as np

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.times import Span
from skyfacts.base.zodiac import (
    NORTH_NODE_OF,
    PHASE_DEGREES,
    PHASES,
    PLANETS,
    SIGN_DEGREES,
    SIGNS,
    AnyBody,
    Body,
    Direction,
    Point,
    Sign,
    Zodiac,
    sign_of,
)
from skyfacts.sky import houses, search
from skyfacts.sky.clock import Floats, instants_at, tt_days_at
from skyfacts.sky.courses import Course
from skyfacts.sky.coverage import require_searchable
from skyfacts.sky.event_types import Ingress, Lunation, Station, time_of, within
from skyfacts.sky.positions import Viewpoint, longitude_at, longitudes, separations
from skyfacts.sky.sidereal import in_zodiac

# The Moon moves at most 23.2° in this time, so it cannot skip a sign.
GRID_DAYS = 1.5
# These turn back several times a month, and two turns may be minutes apart.
_TRUE_NODES = (Point.TRUE_NODE, Point.TRUE_SOUTH_NODE)
# Every how many grid days a body is sampled. Three steps must fit between two stations, and the
# shortest retrograde spells are 19.7 days for Mercury, 40 for Venus, 59 for Mars and 117 beyond.
_STRIDES: dict[AnyBody, int] = {
    Body.SUN: 2,
    Body.MOON: 1,
    Body.MERCURY: 2,
    Body.VENUS: 4,
    Body.MARS: 8,
    **dict.fromkeys(_TRUE_NODES, 1),
}
_OUTER_STRIDE = 8


def _stride(body: AnyBody) -> int:
    return _STRIDES.get(body, _OUTER_STRIDE)


class Sky:
    """The events in one span, each kind found when first asked for and in order of time."""

    # Families reach the engine only through a `Sky`, so that scoring can use them without loading it.
    ascendants = staticmethod(houses.ascendants)
    next_rising = staticmethod(houses.next_rising)

    def __init__(self, span: Span, zodiac: Zodiac = Zodiac.TROPICAL) -> None:
        self.span = span
        self._zodiac = zodiac
        self._tracks: dict[AnyBody, search.Track] = {}
        self._courses: dict[tuple[AnyBody, AnyBody | None], Course] = {}
        self._on_every_day: dict[AnyBody, Floats] = {}
        self._ingresses: dict[AnyBody, Sequence[Ingress]] = {}
        self._stations: dict[AnyBody, Sequence[Station]] = {}

    @cached_property
    def _days(self) -> Floats:
        """Grid days counted from J2000, so that every span samples the same instants."""
        first, last = (tt_days_at(self.span) // (GRID_DAYS * _OUTER_STRIDE)).astype(int)
        spare = search.REACH + 2  # a track cannot interpolate among its outermost samples
        steps = np.arange((first - spare) * _OUTER_STRIDE, (last + spare + 1) * _OUTER_STRIDE + 1)
        return steps * GRID_DAYS

    @cached_property
    def _grid(self) -> Viewpoint:
        return Viewpoint.at(self._days)

    @cached_property
    def sidereal(self) -> "Sky":
        """The same span, with the signs of the sidereal zodiac."""
        sky = Sky(self.span, Zodiac.SIDEREAL)
        sky._grid = self._grid
        return sky

    def _exact(self, body: AnyBody) -> search.Curve:
        return partial(longitudes, body, zodiac=self._zodiac)

    def _track(self, body: AnyBody) -> search.Track:
        if body not in self._tracks:
            require_searchable(body, self.span)
            every = slice(None, None, _stride(body))
            days = self._days[every]
            tropical = self._grid.subset(every).longitudes(body)
            self._tracks[body] = search.Track(days, in_zodiac(self._zodiac, tropical, days))
        return self._tracks[body]

    def course(self, body: AnyBody, other: AnyBody | None = None) -> Course:
        """Return the course of a body's longitude, or of that minus the `other`'s."""
        if (body, other) not in self._courses:
            self._courses[body, other] = self._course_apart(body, other) if other else self._own_course(body)
        return self._courses[body, other]

    def _own_course(self, body: AnyBody) -> Course:
        track = self._track(body)
        exact = self._exact(body)
        if body in PLANETS or body is Point.CHIRON:
            return Course(track, search.find_turns(track, exact), exact)
        if body in _TRUE_NODES:
            return Course(track, search.find_close_turns(track, exact), exact)
        if isinstance(body, Point):
            return Course(track, search.NO_TURNS, exact)  # a mean point never turns
        # The Sun's and Moon's tracks are good to about a tenth of a second, so they need no polishing.
        return Course(track, search.NO_TURNS, None)

    def _course_apart(self, body: AnyBody, other: AnyBody) -> Course:
        """Follow one longitude minus another.

        It uses the finest grid, since two planets' relative motion can all but stall.
        """
        if any({body, other} == {south, north} for south, north in NORTH_NODE_OF.items()):
            raise SkyfactsError(
                f"{body.in_prose} is always opposite {other.in_prose}, so no aspect of theirs has a time"
            )
        for each in {body, other} - self._on_every_day.keys():
            require_searchable(each, self.span)
            self._on_every_day[each] = self._grid.longitudes(each)
        track = search.Track(self._days, self._on_every_day[body] - self._on_every_day[other])
        exact = partial(separations, body, other)
        if mirror := self._courses.get((other, body)):
            days, angle, to_decreasing = mirror.turns
            turns = search.Turns(days, -angle, ~to_decreasing)
        elif Body.MOON in (body, other):
            turns = search.NO_TURNS  # nothing keeps up with the Moon
        else:
            turns = search.find_close_turns(track, exact)
        return Course(track, turns, exact)

    def stations(self, body: AnyBody) -> Sequence[Station]:
        if body not in self._stations:
            turns = self.course(body).turns
            rows = zip(instants_at(turns.days), turns.to_decreasing, turns.angle.tolist(), strict=True)
            found = [
                Station(at, body, Direction.RETROGRADE if back else Direction.DIRECT, angle % 360.0)
                for at, back, angle in rows
            ]
            self._stations[body] = within(found, self.span)
        return self._stations[body]

    def ingresses(self, body: AnyBody) -> Sequence[Ingress]:
        if body not in self._ingresses:
            self._ingresses[body] = within(self._find_ingresses(body), self.span)
        return self._ingresses[body]

    def _find_ingresses(self, body: AnyBody) -> list[Ingress]:
        found = self.course(body).crossings(SIGN_DEGREES)
        motion = self._track(body).motion(found.days)
        # Going backwards over a boundary, a body enters the sign before the one that begins there.
        entered = np.where(found.decreasing, found.multiple - 1, found.multiple) % len(SIGNS)
        rows = zip(
            instants_at(found.days),
            entered.tolist(),
            found.decreasing.tolist(),
            motion.speed.tolist(),
            motion.acceleration.tolist(),
            strict=True,
        )
        return [
            Ingress(at, body, SIGNS[sign], retrograde, speed, acceleration)
            for at, sign, retrograde, speed, acceleration in rows
        ]

    @cached_property
    def lunations(self) -> Sequence[Lunation]:
        moon, sun = self._track(Body.MOON), self._track(Body.SUN)
        shared = (sun.days[0] <= moon.days) & (moon.days <= sun.days[-1])
        days = moon.days[shared]
        elongation = search.Track(days, moon.angle[shared] - sun.motion(days).angle)
        found = search.find_crossings(elongation, PHASE_DEGREES)
        phases = [PHASES[multiple % len(PHASES)] for multiple in found.multiple.tolist()]
        return within(list(map(Lunation, instants_at(found.days), phases)), self.span)

    def longitude_at(self, body: AnyBody, instant: datetime) -> float:
        return longitude_at(body, instant, self._zodiac)

    def longitudes_at(self, body: AnyBody, instants: Sequence[datetime]) -> list[float]:
        return [float(each) for each in self._exact(body)(tt_days_at(instants))]

    def tracked_longitudes(self, body: AnyBody, instants: Sequence[datetime]) -> list[float]:
        """Read longitudes off the body's track, which is quick where a search has made that already."""
        if not instants:
            return []
        return list((self._track(body).motion(tt_days_at(instants)).angle % 360.0).tolist())

    def sign_before(self, body: AnyBody, instant: datetime) -> Sign:
        """The sign that `body` is in until its first ingress at or after `instant`."""
        ingresses = self.ingresses(body)
        if not ingresses:
            return sign_of(self.longitude_at(body, instant))
        following = bisect_left(ingresses, instant, key=time_of)
        return ingresses[following].leaves if following < len(ingresses) else ingresses[-1].sign

    def retrograde_before(self, body: AnyBody, instant: datetime) -> bool:
        """Whether `body` is moving backwards until its first station at or after `instant`."""
        stations = self.stations(body)
        if not stations:
            return bool(self._track(body).motion(tt_days_at([instant])).speed[0] < 0)
        following = bisect_left(stations, instant, key=time_of)
        if following < len(stations):
            return stations[following].type is Direction.DIRECT
        return stations[-1].type is Direction.RETROGRADE
