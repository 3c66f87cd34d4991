"""Longitudes from Kepler orbits, and the largest terms by which the real ones depart from them.

The elements and terms are Paul Schlyter's, from "How to compute planetary positions". Pluto's elements are
E. M. Standish's for 1800 to 2050, carried to the equinox of date. Nothing here knows of ΔT, nutation or aberration.
"""

from cmath import phase, rect
from collections.abc import Iterable
from datetime import UTC, datetime
from math import cos, degrees, radians, sin, sqrt
from typing import NamedTuple

from skyfacts.base.times import DAY
from skyfacts.base.zodiac import Body

_EPOCH = datetime(1999, 12, 31, tzinfo=UTC)
_NEWTON_ROUNDS = 5


class _Orbit(NamedTuple):
    """The six elements of an orbit. Angles are in degrees."""

    node: float
    inclination: float
    perihelion_from_node: float
    axis: float
    eccentricity: float
    anomaly: float

    @property
    def mean_longitude(self) -> float:
        return self.node + self.perihelion_from_node + self.anomaly


# Each orbit at the epoch, and its change in a day. The Sun's and the Moon's are round the Earth.
_ORBITS = {
    Body.SUN: (
        _Orbit(0, 0, 282.9404, 1, 0.016709, 356.0470),
        _Orbit(0, 0, 4.70935e-5, 0, -1.151e-9, 0.9856002585),
    ),
    Body.MOON: (
        _Orbit(125.1228, 5.1454, 318.0634, 0.00257, 0.0549, 115.3654),
        _Orbit(-0.0529538083, 0, 0.1643573223, 0, 0, 13.0649929509),
    ),
    Body.MERCURY: (
        _Orbit(48.3313, 7.0047, 29.1241, 0.387098, 0.205635, 168.6562),
        _Orbit(3.24587e-5, 5e-8, 1.01444e-5, 0, 5.59e-10, 4.0923344368),
    ),
    Body.VENUS: (
        _Orbit(76.6799, 3.3946, 54.8910, 0.72333, 0.006773, 48.0052),
        _Orbit(2.4659e-5, 2.75e-8, 1.38374e-5, 0, -1.302e-9, 1.6021302244),
    ),
    Body.MARS: (
        _Orbit(49.5574, 1.8497, 286.5016, 1.523688, 0.093405, 18.6021),
        _Orbit(2.11081e-5, -1.78e-8, 2.92961e-5, 0, 2.516e-9, 0.5240207766),
    ),
    Body.JUPITER: (
        _Orbit(100.4542, 1.3030, 273.8777, 5.20256, 0.048498, 19.8950),
        _Orbit(2.76854e-5, -1.557e-7, 1.64505e-5, 0, 4.469e-9, 0.0830853001),
    ),
    Body.SATURN: (
        _Orbit(113.6634, 2.4886, 339.3939, 9.55475, 0.055546, 316.9670),
        _Orbit(2.3898e-5, -1.081e-7, 2.97661e-5, 0, -9.499e-9, 0.0334442282),
    ),
    Body.URANUS: (
        _Orbit(74.0005, 0.7733, 96.6612, 19.18171, 0.047318, 142.5905),
        _Orbit(1.3978e-5, 1.9e-8, 3.0565e-5, -1.55e-8, 7.45e-9, 0.011725806),
    ),
    Body.NEPTUNE: (
        _Orbit(131.7806, 1.77, 272.8461, 30.05826, 0.008606, 260.2471),
        _Orbit(3.0173e-5, -2.55e-7, -6.027e-6, 3.313e-8, 2.15e-9, 0.005995147),
    ),
    Body.PLUTO: (
        _Orbit(110.3039, 17.14, 113.7650, 39.48212, 0.248827, 14.8542),
        _Orbit(3.7923e-5, 0, -7.88e-7, 0, 1.4e-9, 0.003976686),
    ),
}
# A term is a size in degrees, times the sine of a phase plus multiples of some arguments.
_Term = tuple[float, float, tuple[int, ...]]
# Of the Moon's anomaly, the Sun's, the Moon's elongation, and its distance from the node.
_LUNAR_TERMS: list[_Term] = [
    (-1.274, 0, (1, 0, -2, 0)),
    (0.658, 0, (0, 0, 2, 0)),
    (-0.186, 0, (0, 1, 0, 0)),
    (-0.059, 0, (2, 0, -2, 0)),
    (-0.057, 0, (1, 1, -2, 0)),
    (0.053, 0, (1, 0, 2, 0)),
    (0.046, 0, (0, -1, 2, 0)),
    (0.041, 0, (1, -1, 0, 0)),
    (-0.035, 0, (0, 0, 1, 0)),
    (-0.031, 0, (1, 1, 0, 0)),
    (-0.015, 0, (0, 0, -2, 2)),
    (0.011, 0, (1, 0, -4, 0)),
]
# Of the anomalies of these three, in this order.
_PLANETARY_TERMS: dict[Body, list[_Term]] = {
    Body.JUPITER: [
        (-0.332, -67.6, (2, -5, 0)),
        (-0.056, 21, (2, -2, 0)),
        (0.042, 21, (3, -5, 0)),
        (-0.036, 0, (1, -2, 0)),
        (0.022, 90, (1, -1, 0)),
        (0.023, 52, (2, -3, 0)),
        (-0.016, -69, (1, -5, 0)),
    ],
    Body.SATURN: [
        (0.812, -67.6, (2, -5, 0)),
        (-0.229, 88, (2, -4, 0)),
        (0.119, -3, (1, -2, 0)),
        (0.046, -69, (2, -6, 0)),
        (0.014, 32, (1, -3, 0)),
    ],
    Body.URANUS: [(0.040, 6, (0, 1, -2)), (0.035, 33, (0, 1, -3)), (-0.015, 20, (1, 0, -1))],
}


def _orbit(body: Body, day: float) -> _Orbit:
    at_epoch, daily_change = _ORBITS[body]
    return _Orbit(*(value + rate * day for value, rate in zip(at_epoch, daily_change, strict=True)))


def _place(orbit: _Orbit) -> complex:
    """Return the body's place on the plane of the ecliptic, with the equinox along the real axis."""
    mean = radians(orbit.anomaly)
    eccentricity = orbit.eccentricity
    # Solve Kepler's equation for the eccentric anomaly.
    eccentric = mean
    for _ in range(_NEWTON_ROUNDS):
        eccentric -= (eccentric - eccentricity * sin(eccentric) - mean) / (1 - eccentricity * cos(eccentric))
    on_ellipse = complex(cos(eccentric) - eccentricity, sqrt(1 - eccentricity**2) * sin(eccentric))
    from_node = on_ellipse * rect(orbit.axis, radians(orbit.perihelion_from_node))
    flattened = complex(from_node.real, from_node.imag * cos(radians(orbit.inclination)))
    return flattened * rect(1, radians(orbit.node))


def _value_of(term: _Term, arguments: list[float]) -> float:
    size, start, multiples = term
    angle = sum(multiple * argument for multiple, argument in zip(multiples, arguments, strict=True))
    return size * sin(radians(start + angle))


def _sum(terms: Iterable[_Term], arguments: list[float]) -> float:
    return sum(_value_of(term, arguments) for term in terms)


def _perturbation(body: Body, day: float) -> float:
    if body in _PLANETARY_TERMS:
        return _sum(_PLANETARY_TERMS[body], [_orbit(giant, day).anomaly for giant in _PLANETARY_TERMS])
    if body is not Body.MOON:
        return 0.0
    moon, sun = _orbit(Body.MOON, day), _orbit(Body.SUN, day)
    elongation = moon.mean_longitude - sun.mean_longitude
    from_node = moon.mean_longitude - moon.node
    return _sum(_LUNAR_TERMS, [moon.anomaly, sun.anomaly, elongation, from_node])


def kepler_longitude(body: Body, instant: datetime, *, perturbed: bool) -> float:
    day = (instant - _EPOCH) / DAY
    place = _place(_orbit(body, day))
    if perturbed:
        place *= rect(1, radians(_perturbation(body, day)))
    if body not in (Body.SUN, Body.MOON):
        place += _place(_orbit(Body.SUN, day))
    return degrees(phase(place)) % 360.0
