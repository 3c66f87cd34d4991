"""The sky by rules of thumb: fixed Sun-sign dates, and everything else on a circle at its mean speed."""

from bisect import bisect_right
from datetime import UTC, datetime
from functools import cache
from math import acos, atan2, cos, degrees, radians, sin, sqrt, tan
from typing import NamedTuple

from skyfacts.base.times import DAY
from skyfacts.base.zodiac import SIGN_DEGREES, Body, Direction, Phase, Sign, angle_between


class _Circle(NamedTuple):
    """A mean longitude, in degrees from the equinox of date."""

    at_j2000: float
    degrees_a_day: float


_J2000 = datetime(2000, 1, 1, 12, tzinfo=UTC)
_EARTH = _Circle(100.46, 0.98564736)
_MOON = _Circle(218.32, 13.17639648)
_PLANETS = {
    Body.MERCURY: _Circle(252.25, 4.09237706),
    Body.VENUS: _Circle(181.98, 1.60216873),
    Body.MARS: _Circle(355.43, 0.52407109),
    Body.JUPITER: _Circle(34.35, 0.08312944),
    Body.SATURN: _Circle(50.08, 0.03349791),
    Body.URANUS: _Circle(314.06, 0.01176904),
    Body.NEPTUNE: _Circle(304.35, 0.00602008),
    Body.PLUTO: _Circle(238.93, 0.00401383),
}
# The day of each month, from January, on which the Sun usually changes sign. January's is Aquarius.
_SUN_SIGN_DAYS = (20, 19, 20, 20, 21, 21, 23, 23, 23, 23, 22, 22)
_OBLIQUITY = 23.44
_DEGREES_AN_HOUR = 15


def _mean(circle: _Circle, instant: datetime) -> float:
    return circle.at_j2000 + circle.degrees_a_day * ((instant - _J2000) / DAY)


@cache
def _radius(planet: Body) -> float:
    """Return the radius in au, by Kepler's third law."""
    period_in_years = _EARTH.degrees_a_day / _PLANETS[planet].degrees_a_day
    return float(period_in_years ** (2 / 3))


@cache
def _sun_entries(year: int) -> list[datetime]:
    """Return the Sun's changes of sign from the December before `year` to the January after it."""
    months = [(year - 1, 12), *((year, month) for month in range(1, 13)), (year + 1, 1)]
    return [datetime(y, month, _SUN_SIGN_DAYS[month - 1], 12, tzinfo=UTC) for y, month in months]


def sun_by_dates(instant: datetime) -> float:
    entries = _sun_entries(instant.year)
    last = bisect_right(entries, instant) - 1
    through = (instant - entries[last]) / (entries[last + 1] - entries[last])
    return Sign.CAPRICORN.first_degree + SIGN_DEGREES * (last + through)


def mean_longitude(body: Body, instant: datetime) -> float:
    if body is Body.SUN:
        return (_mean(_EARTH, instant) + 180.0) % 360.0
    if body is Body.MOON:
        return _mean(_MOON, instant) % 360.0
    planet = radians(_mean(_PLANETS[body], instant))
    earth = radians(_mean(_EARTH, instant))
    radius = _radius(body)
    return degrees(atan2(radius * sin(planet) - sin(earth), radius * cos(planet) - cos(earth))) % 360.0


def _when_apart(fast: _Circle, slow: _Circle, angle: float, near: datetime) -> datetime:
    """Return the time nearest to `near` at which one mean longitude leads another by `angle`."""
    still_to_gain = angle_between(angle, _mean(fast, near) - _mean(slow, near))
    return near + still_to_gain / (fast.degrees_a_day - slow.degrees_a_day) * DAY


def lunation_near(phase: Phase, near: datetime) -> datetime:
    """Find the lunation by the mean synodic month."""
    return _when_apart(_MOON, _EARTH, phase.elongation + 180.0, near)


def _station_angle(planet: Body) -> float:
    """Return how far a planet is from the Earth, as the Sun sees them, when it stands still."""
    radius = _radius(planet)
    return degrees(acos((sqrt(radius) + radius) / (1 + radius**1.5)))


def is_retrograde(planet: Body, instant: datetime) -> bool:
    apart = angle_between(_mean(_PLANETS[planet], instant), _mean(_EARTH, instant))
    return abs(apart) < _station_angle(planet)


def station_near(planet: Body, direction: Direction, near: datetime) -> datetime:
    """Find the station by the mean synodic period."""
    slow, fast = sorted((_EARTH, _PLANETS[planet]), key=lambda circle: circle.degrees_a_day)
    # A planet is retrograde while the faster of it and the Earth overtakes the other, and direct again afterwards.
    lead = _station_angle(planet) if direction is Direction.DIRECT else -_station_angle(planet)
    return _when_apart(fast, slow, lead, near)


def ayanamsa(instant: datetime) -> float:
    """Return the ayanamsa, which is about 24° and grows by a degree in 72 years."""
    return 23.85 + (instant.year - 2000) / 72


def ascendant(sun: float, instant: datetime, latitude: float, east_longitude: float) -> float:
    """Return the ascendant by the rule that the Sun's degree rises at sunrise, and then a sign every two hours."""
    declination = radians(_OBLIQUITY) * sin(radians(sun))
    half_day = degrees(acos(-tan(radians(latitude)) * tan(declination)))
    sunrise_hour = 12 - half_day / _DEGREES_AN_HOUR
    solar_hour = instant.hour + instant.minute / 60 + east_longitude / _DEGREES_AN_HOUR
    return (sun + SIGN_DEGREES * (solar_hour - sunrise_hour) / 2) % 360.0
