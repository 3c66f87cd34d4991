"""The sky by rules of thumb: fixed Sun-sign dates, and everything else on a circle at its mean speed."""

from bisect import bisect_right
from datetime import UTC, datetime
from functools import cache
from math import acos, atan2, cos, degrees, radians, sin, sqrt, tan

from skyfacts.base.times import DAY
from skyfacts.base.zodiac import SIGN_DEGREES, Body, Direction, Phase, Sign, angle_between

_J2000 = datetime(2000, 1, 1, 12, tzinfo=UTC)
# Mean longitude at J2000, and degrees a day, from the equinox of date.
_EARTH = (100.46, 0.98564736)
_MOON = (218.32, 13.17639648)
_PLANETS = {
    Body.MERCURY: (252.25, 4.09237706),
    Body.VENUS: (181.98, 1.60216873),
    Body.MARS: (355.43, 0.52407109),
    Body.JUPITER: (34.35, 0.08312944),
    Body.SATURN: (50.08, 0.03349791),
    Body.URANUS: (314.06, 0.01176904),
    Body.NEPTUNE: (304.35, 0.00602008),
    Body.PLUTO: (238.93, 0.00401383),
}
# The day of each month, from January, on which the Sun usually changes sign. January's is Aquarius.
_SUN_SIGN_DAYS = (20, 19, 20, 20, 21, 21, 23, 23, 23, 23, 22, 22)


def _mean(elements: tuple[float, float], instant: datetime) -> float:
    return elements[0] + elements[1] * ((instant - _J2000) / DAY)


@cache
def _radius(planet: Body) -> float:
    """Return the radius in au, by Kepler's third law."""
    return float((_EARTH[1] / _PLANETS[planet][1]) ** (2 / 3))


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
    if body not in _PLANETS:
        return (_mean(_EARTH, instant) + 180.0 if body is Body.SUN else _mean(_MOON, instant)) % 360.0
    planet, earth, radius = (
        radians(_mean(_PLANETS[body], instant)),
        radians(_mean(_EARTH, instant)),
        _radius(body),
    )
    return degrees(atan2(radius * sin(planet) - sin(earth), radius * cos(planet) - cos(earth))) % 360.0


def _when_apart(
    fast: tuple[float, float], slow: tuple[float, float], angle: float, near: datetime
) -> datetime:
    """Return the time nearest to `near` at which one mean longitude leads another by `angle`."""
    return near + angle_between(angle, _mean(fast, near) - _mean(slow, near)) / (fast[1] - slow[1]) * DAY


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
    fast, slow = sorted((_EARTH, _PLANETS[planet]), key=lambda elements: -elements[1])
    return _when_apart(
        fast, slow, _station_angle(planet) * (1 if direction is Direction.DIRECT else -1), near
    )


def ayanamsa(instant: datetime) -> float:
    """It is about 24°, and grows by a degree in 72 years."""
    return 23.85 + (instant.year - 2000) / 72


def ascendant(sun: float, instant: datetime, latitude: float, east_longitude: float) -> float:
    """The Sun's degree rises at sunrise, and then a sign every two hours."""
    declination = radians(23.44) * sin(radians(sun))
    sunrise_hour = 12 - degrees(acos(-tan(radians(latitude)) * tan(declination))) / 15
    solar_hour = instant.hour + instant.minute / 60 + east_longitude / 15
    return (sun + SIGN_DEGREES * (solar_hour - sunrise_hour) / 2) % 360.0
