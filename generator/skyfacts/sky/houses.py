"""The ascendant and tropical house cusps, from apparent sidereal time and the true obliquity."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from math import asin, atan, atan2, cos, degrees, pi, radians, remainder, sin, tan
from typing import NamedTuple

from skyfield.nutationlib import mean_obliquity

from skyfacts.base.times import DAY, J2000_JD, SECONDS_PER_DAY, julian_date
from skyfacts.base.zodiac import ARCSEC_PER_DEGREE, SIGN_DEGREES, HouseSystem
from skyfacts.sky.clock import timescale

# Each halves a bracket of at most 180°, so fifty leave far less than a microarcsecond.
_BISECTIONS = 50
_MEAN_OBLIQUITY = 23.4393
# From the meridian eastwards: where the tenth to the third house begin on a circle that is cut evenly.
_TWELFTHS = [step * pi / 6 for step in range(6)]
# Greenwich mean sidereal time, in degrees.
_MERIDIAN_AT_J2000 = 280.46061837
_DEGREES_A_DAY = 360.98564736629
_DEGREES_AN_HOUR = 15.0
_RADIANS_A_SECOND = radians(_DEGREES_A_DAY) / SECONDS_PER_DAY
SIDEREAL_DAY_SECONDS = 2 * pi / _RADIANS_A_SECOND


class Houses(NamedTuple):
    """Twelve longitudes in degrees, from the first house on, and the system that they really are in."""

    cusps: list[float]
    system: HouseSystem


class Horizon(NamedTuple):
    """A place's horizon at an instant, in radians. `meridian` is the right ascension of the upper meridian."""

    meridian: float
    latitude: float
    obliquity: float

    @classmethod
    def at(cls, instant: datetime, latitude: float, longitude: float) -> "Horizon":
        """Return the horizon of a place. The instant is taken as UT1, which UTC is kept within 0.9 s of."""
        time = timescale().ut1_jd(julian_date(instant))
        _, nutation_in_obliquity = time._nutation_angles_radians
        obliquity = radians(mean_obliquity(time.tdb) / ARCSEC_PER_DEGREE) + nutation_in_obliquity
        meridian = radians(time.gast * _DEGREES_AN_HOUR + longitude)
        return cls(meridian, radians(latitude), float(obliquity))

    def later(self, seconds: float) -> "Horizon":
        """Return the horizon once the Earth has turned for so long."""
        return self._replace(meridian=self.meridian + seconds * _RADIANS_A_SECOND)

    def seconds_until_rising(self, degree: float) -> float:
        """Return the time to the nearest rising of a degree of the ecliptic, outside the polar circles."""
        point = radians(degree)
        right_ascension = atan2(sin(point) * cos(self.obliquity), cos(point))
        still_to_turn = right_ascension - self.half_day(right_ascension) - self.meridian
        return remainder(still_to_turn, 2 * pi) / _RADIANS_A_SECOND

    def on_ecliptic(self, right_ascension: float) -> float:
        return degrees(atan2(sin(right_ascension), cos(right_ascension) * cos(self.obliquity))) % 360.0

    def ascendant(self) -> float:
        """The ecliptic's eastern crossing of the horizon."""
        meridian, latitude, obliquity = self
        x = -sin(meridian) * cos(obliquity) - tan(latitude) * sin(obliquity)
        crossing = atan2(cos(meridian), x)
        # Inside a polar circle the formula gives the western crossing for part of each day.
        eastward = sin(crossing) * cos(obliquity) * cos(meridian) - cos(crossing) * sin(meridian)
        return degrees(crossing if eastward >= 0 else crossing + pi) % 360.0

    def on_house_circle(self, east: float) -> float:
        """Return the longitude at which the ecliptic meets a house circle.

        The circle runs through the horizon's north and south points, and meets the equator this far east.
        It is the horizon of another place, so the point is that place's ascendant.
        """
        latitude = atan(tan(self.latitude) * sin(east))
        return Horizon(self.meridian + east - pi / 2, latitude, self.obliquity).ascendant()

    def half_day(self, right_ascension: float) -> float:
        """How far the sky turns while this point of the ecliptic climbs from the horizon to the meridian."""
        return pi / 2 + asin(tan(self.latitude) * (tan(self.obliquity) * sin(right_ascension)))

    def placidus(self, day_share: float, night_share: float) -> float:
        """The point that is these shares of its own half-day and half-night east of the meridian."""
        low, high = 0.0, pi
        for _ in range(_BISECTIONS):
            east = (low + high) / 2
            half_day = self.half_day(self.meridian + east)
            wanted = day_share * half_day + night_share * (pi - half_day)
            if east < wanted:
                low = east
            else:
                high = east
        return self.on_ecliptic(self.meridian + low)


def ascendants(instant: datetime, places: Iterable[tuple[float, float]]) -> list[float]:
    """Return the ascendant at each place, which is a latitude and an east longitude in degrees."""
    greenwich = Horizon.at(instant, 0.0, 0.0)
    return [
        Horizon(greenwich.meridian + radians(longitude), radians(latitude), greenwich.obliquity).ascendant()
        for latitude, longitude in places
    ]


def ascendant(instant: datetime, latitude: float, longitude: float) -> float:
    return ascendants(instant, [(latitude, longitude)])[0]


def midheaven(instant: datetime, longitude: float) -> float:
    horizon = Horizon.at(instant, 0.0, longitude)
    return horizon.on_ecliptic(horizon.meridian)


def next_rising(degree: float, after: datetime, latitude: float, longitude: float) -> datetime:
    """When a degree of the ecliptic next rises outside the polar circles, by mean sidereal time."""
    obliquity = radians(_MEAN_OBLIQUITY)
    point = radians(degree)
    right_ascension = atan2(sin(point) * cos(obliquity), cos(point))
    declination = asin(sin(point) * sin(obliquity))
    half_day = pi / 2 + asin(tan(radians(latitude)) * tan(declination))
    meridian = _MERIDIAN_AT_J2000 + _DEGREES_A_DAY * (julian_date(after) - J2000_JD) + longitude
    still_to_turn = (degrees(right_ascension - half_day) - meridian) % 360.0
    return after + still_to_turn / _DEGREES_A_DAY * DAY


def _porphyry(horizon: Horizon) -> list[float]:
    """Each quadrant of the ecliptic between the meridian and the horizon, cut in three."""
    midheaven = horizon.on_ecliptic(horizon.meridian)
    rising = horizon.ascendant()
    upper = (rising - midheaven) % 360.0
    lower = 180.0 - upper
    return [
        midheaven,
        midheaven + upper / 3,
        rising - upper / 3,
        rising,
        rising + lower / 3,
        rising + 2 * lower / 3,
    ]


def _placidus(horizon: Horizon) -> list[float]:
    """The points that are at thirds of their own half-day, and then of their own half-night."""
    shares = ((0, 0), (1 / 3, 0), (2 / 3, 0), (1, 0), (1, 1 / 3), (1, 2 / 3))
    return [horizon.placidus(*pair) for pair in shares]


def _koch(horizon: Horizon) -> list[float]:
    """The ascendants at thirds of the time that the midheaven's degree has taken since it rose."""
    third = horizon.half_day(horizon.meridian) / 3
    return [horizon._replace(meridian=horizon.meridian + step * third).ascendant() for step in range(-3, 3)]


def _regiomontanus(horizon: Horizon) -> list[float]:
    """House circles that cut the equator evenly."""
    return [horizon.on_house_circle(east) for east in _TWELFTHS]


def _campanus(horizon: Horizon) -> list[float]:
    """House circles that cut the prime vertical evenly."""
    on_equator = (atan2(sin(angle) * cos(horizon.latitude), cos(angle)) for angle in _TWELFTHS)
    return [horizon.on_house_circle(east) for east in on_equator]


_TENTH_TO_THIRD = {
    HouseSystem.PLACIDUS: _placidus,
    HouseSystem.KOCH: _koch,
    HouseSystem.REGIOMONTANUS: _regiomontanus,
    HouseSystem.CAMPANUS: _campanus,
    HouseSystem.PORPHYRY: _porphyry,
}


FROM_THE_ASCENDANT = (HouseSystem.WHOLE_SIGN, HouseSystem.EQUAL)


def even_cusps(rising: float, system: HouseSystem) -> list[float]:
    """Return houses of 30°, from the ascendant or from the start of its sign, in whatever zodiac it is in."""
    first = rising if system is HouseSystem.EQUAL else rising // SIGN_DEGREES * SIGN_DEGREES
    return [(first + house * SIGN_DEGREES) % 360.0 for house in range(12)]


def houses(
    instant: datetime, latitude: float, longitude: float, system: HouseSystem = HouseSystem.PLACIDUS
) -> Houses:
    return houses_on(Horizon.at(instant, latitude, longitude), system)


def houses_on(horizon: Horizon, system: HouseSystem) -> Houses:
    """Return the cusps of a horizon.

    Inside the polar circles, where part of the ecliptic never rises, most systems give way to Porphyry's.
    """
    if system in FROM_THE_ASCENDANT:
        return Houses(even_cusps(horizon.ascendant(), system), system)
    if abs(horizon.latitude) >= pi / 2 - horizon.obliquity:
        system = HouseSystem.PORPHYRY
    tenth_to_third = _TENTH_TO_THIRD[system](horizon)
    from_tenth = [(cusp + turn) % 360.0 for turn in (0.0, 180.0) for cusp in tenth_to_third]
    return Houses(from_tenth[3:] + from_tenth[:3], system)


def house_of(longitude: float, cusps: Sequence[float]) -> int:
    """Return the house, from 1 to 12, between whose cusps a longitude lies. A cusp is in the house that it begins."""
    degrees_past = [(longitude - cusp) % 360.0 for cusp in cusps]
    return degrees_past.index(min(degrees_past)) + 1
