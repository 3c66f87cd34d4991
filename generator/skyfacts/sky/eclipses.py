"""The eclipses in a span of time, wherever on the Earth they are seen.

Every new and full moon is tried. Greatest eclipse is when the axis of the shadow passes nearest to the centre
of the body that it falls on, and the size of the shadow then gives the magnitude and the type.
"""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

import numpy as np
from skyfield.constants import AU_KM, C_AUDAY
from skyfield.functions import dots, length_of

from skyfacts.base.times import Span
from skyfacts.base.zodiac import ARCSEC_PER_DEGREE, Body, EclipseType
from skyfacts.sky.clock import Floats, instants_at, tt_days_at
from skyfacts.sky.event_types import time_of
from skyfacts.sky.frame import mean_ecliptic_axes
from skyfacts.sky.orbits import EARTH, NAIF_CODES, Epochs, orbit_of

# The mean new moon of 6 January 2000 in days since J2000, and the mean month. A true new or full moon is
# always within a day of a mean one.
_MEAN_NEW_MOON = 5.09766
_MONTH_DAYS = 29.530588861
# From a day away, this many steps settle an eclipse's time to a millisecond. The number is fixed, so that
# the time does not depend on which others are sought with it.
_STEPS = 4
_RATE_DAYS = 1e-3

# Lengths are in the Earth's equatorial radii. The sizes are those of NASA's catalogues.
_RADII_PER_AU = AU_KM / 6378.137
_FLATTENING = 1 / 298.257
_SUN_RADIUS = np.sin(np.radians(959.63 / ARCSEC_PER_DEGREE)) * _RADII_PER_AU
_MOON_RADIUS = 0.272488
# An eclipse is total only when no sunlight comes through the valleys on the Moon's limb.
_MOON_RADIUS_AT_VALLEYS = 0.272281
# Chauvenet's rule: the Earth's shadow is that of its radius at latitude 45°, and the air widens it by a fiftieth.
_EARTH_RADIUS_AT_45 = 0.99834
_WIDENING_BY_AIR = 1.02
# Good to 0.03° in the engine's years, which moves the flattened Earth's outline by 10 m.
_OBLIQUITY = np.radians(23.44)


class Doubts(NamedTuple):
    """How far another convention may move each sort of magnitude."""

    solar: float
    umbral: float
    penumbral: float


# Other radii of the Moon and the Sun move a solar magnitude by about 0.001. Danjon's rule for the air takes
# up to 0.006 from an umbral one and 0.027 from a penumbral one.
DOUBTS = Doubts(solar=0.002, umbral=0.01, penumbral=0.03)


class Eclipse(NamedTuple):
    """An eclipse of `body`, which is greatest `at` that instant.

    The magnitude is the share of the body's diameter that is covered: for the Moon, by the umbra, or by the
    penumbra if the eclipse is penumbral. Where the axis of the Moon's shadow meets the Earth, it is the ratio of
    the Moon's apparent diameter to the Sun's. Under another convention for the shadows, an eclipse that
    `is_borderline` could be of another type, or be none.
    """

    at: datetime
    body: Body
    type: EclipseType
    magnitude: float
    is_borderline: bool


class _Shadow(NamedTuple):
    """The shadow that falls towards the Earth or the Moon, at many instants."""

    axis: Floats  # its direction, away from the Sun
    offset: Floats  # from the centre of the shaded body to the nearest point of the axis
    reach: Floats  # from the body that casts it to that point
    sun_distance: Floats  # from the body that casts it

    @classmethod
    def cast(cls, eclipsed: Body, sun: Floats, moon: Floats) -> "_Shadow":
        """Return the shadow in an eclipse of the Sun or of the Moon, from their geocentric positions."""
        from_sun, to_shaded = (moon - sun, -moon) if eclipsed is Body.SUN else (-sun, moon)
        sun_distance = length_of(from_sun)
        axis = from_sun / sun_distance
        reach = dots(to_shaded, axis)
        return cls(axis, reach * axis - to_shaded, reach, sun_distance)


def _seen(body: Body, days: Floats) -> tuple[Floats, Floats]:
    """Return a body's apparent geocentric position, and its velocity a day.

    Going back along the geocentric motion for the light's time allows for aberration too.
    """
    epochs = Epochs.of(days)
    position, velocity = np.subtract(orbit_of(NAIF_CODES[body])(epochs), orbit_of(EARTH)(epochs))
    apparent = position - velocity * length_of(position) / C_AUDAY
    return apparent * _RADII_PER_AU, velocity * _RADII_PER_AU


def _shadow_and_drift(eclipsed: Body, days: Floats) -> tuple[_Shadow, Floats]:
    """Return the shadow, and how much its offset changes in a day."""
    sun, sun_velocity = _seen(Body.SUN, days)
    moon, moon_velocity = _seen(Body.MOON, days)
    now = _Shadow.cast(eclipsed, sun, moon)
    soon = _Shadow.cast(eclipsed, sun + sun_velocity * _RATE_DAYS, moon + moon_velocity * _RATE_DAYS)
    return now, (soon.offset - now.offset) / _RATE_DAYS


def _nearest_passes(eclipsed: Body, span: Span) -> Floats:
    """Return when the shadow passes nearest, at each new moon or each full moon in and around the span."""
    first, last = (tt_days_at(span) - _MEAN_NEW_MOON) // _MONTH_DAYS
    months = np.arange(first, last + 2) + (0.0 if eclipsed is Body.SUN else 0.5)
    days = _MEAN_NEW_MOON + months * _MONTH_DAYS
    for _ in range(_STEPS):
        shadow, drift = _shadow_and_drift(eclipsed, days)
        days = days - dots(shadow.offset, drift) / dots(drift, drift)
    return days


def _lunar_eclipses(span: Span) -> Iterator[Eclipse]:
    days = _nearest_passes(Body.MOON, span)
    shadow, _ = _shadow_and_drift(Body.MOON, days)
    # These are all angles, as seen from the Earth's centre.
    moon_distance = np.hypot(shadow.reach, length_of(shadow.offset))
    from_axis = np.arcsin(length_of(shadow.offset) / moon_distance)
    moon_radius = np.arcsin(_MOON_RADIUS / moon_distance)
    sun_radius = np.arcsin(_SUN_RADIUS / shadow.sun_distance)
    parallaxes = np.arcsin(_EARTH_RADIUS_AT_45 / moon_distance) + np.arcsin(1 / shadow.sun_distance)

    def covered_by(radius: Floats) -> list[float]:
        return list(map(float, (_WIDENING_BY_AIR * radius + moon_radius - from_axis) / (2 * moon_radius)))

    umbrals = covered_by(parallaxes - sun_radius)
    penumbrals = covered_by(parallaxes + sun_radius)
    for at, umbral, penumbral in zip(instants_at(days), umbrals, penumbrals, strict=True):
        if penumbral > 0:
            yield _lunar_eclipse(at, umbral, penumbral)


def _lunar_eclipse(at: datetime, umbral: float, penumbral: float) -> Eclipse:
    is_borderline = penumbral < DOUBTS.penumbral or min(abs(umbral), abs(umbral - 1)) < DOUBTS.umbral
    if umbral <= 0:
        return Eclipse(at, Body.MOON, EclipseType.PENUMBRAL, penumbral, is_borderline)
    kind = EclipseType.TOTAL if umbral >= 1 else EclipseType.PARTIAL
    return Eclipse(at, Body.MOON, kind, umbral, is_borderline)


def _on_round_earth(vectors: Floats, days: Floats) -> Floats:
    """Stretch vectors along the Earth's axis, by as much as makes the Earth a sphere. Lines stay straight."""
    equinox, solstice = mean_ecliptic_axes(days)
    pole = np.sin(_OBLIQUITY) * solstice + np.cos(_OBLIQUITY) * np.cross(equinox, solstice, axis=0)
    return np.asarray(vectors + pole * dots(vectors, pole) * _FLATTENING / (1 - _FLATTENING))


def _square_to(axis: Floats, vectors: Floats) -> Floats:
    """Return the part of each vector that is at right angles to the axis."""
    return np.asarray(vectors - axis * dots(vectors, axis) / dots(axis, axis))


def _moon_shadow_radii(shadow: _Shadow, height: Floats | float) -> tuple[Floats, Floats]:
    """Return the radii of the penumbra and the umbra, at a height along the axis above the Earth's centre.

    The umbra's is negative beyond its tip, where the eclipse is annular.
    """
    spread = (shadow.reach - height) / shadow.sun_distance
    penumbra = _MOON_RADIUS + spread * (_SUN_RADIUS + _MOON_RADIUS)
    umbra = _MOON_RADIUS_AT_VALLEYS - spread * (_SUN_RADIUS - _MOON_RADIUS_AT_VALLEYS)
    return penumbra, umbra


def _ratio_of_diameters(penumbra: Floats, umbra: Floats) -> Floats:
    """Return the Moon's apparent diameter over the Sun's, where its shadows have these radii."""
    return (penumbra + umbra) / (penumbra - umbra)


class _View(NamedTuple):
    """A solar eclipse from the place where it is greatest. Each figure is in the Sun's apparent diameters."""

    apart: float  # the centres of the two discs, which is zero in a central eclipse
    moon: float  # the Moon's diameter
    least_moon: float  # its diameter from the end of the central path where it is smaller


def _solar_eclipses(span: Span) -> Iterator[Eclipse]:
    days = _nearest_passes(Body.SUN, span)
    shadow, drift = _shadow_and_drift(Body.SUN, days)
    axis, offset = (_on_round_earth(each, days) for each in (shadow.axis, shadow.offset))
    # The axis meets the ground where this is under 1.
    from_centre = length_of(_square_to(axis, offset))
    height = np.sqrt(np.maximum(1 - from_centre**2, 0))
    beyond_limb = np.maximum(1 - 1 / from_centre, 0) * length_of(shadow.offset)
    penumbra, umbra = _moon_shadow_radii(shadow, height)

    # The path ends on the Earth's limb. The chord that it draws on the disc is twice as long as `height`.
    half_path_days = height / length_of(drift)
    ends = [_shadow_and_drift(Body.SUN, days + sense * half_path_days)[0] for sense in (-1, 1)]
    moon_at_ends = [_ratio_of_diameters(*_moon_shadow_radii(end, 0.0)) for end in ends]

    views = map(
        _View,
        (beyond_limb / (penumbra - umbra)).tolist(),
        _ratio_of_diameters(penumbra, umbra).tolist(),
        np.min(moon_at_ends, axis=0).tolist(),
    )
    for at, view in zip(instants_at(days), views, strict=True):
        if (eclipse := _solar_eclipse(at, view)).magnitude > 0:
            yield eclipse


def _solar_eclipse(at: datetime, view: _View) -> Eclipse:
    covered = (1 + view.moon) / 2 - view.apart
    # Where this is positive, one disc lies wholly within the other, even if the axis misses the Earth.
    room = abs(view.moon - 1) / 2 - view.apart
    if view.apart > 0:
        whole = EclipseType.TOTAL if view.moon > 1 else EclipseType.ANNULAR
        kind = whole if room > 0 else EclipseType.PARTIAL
        return Eclipse(at, Body.SUN, kind, covered, min(covered, abs(room)) < DOUBTS.solar)
    if view.moon < 1:
        kind = EclipseType.ANNULAR
    elif view.least_moon < 1:
        kind = EclipseType.HYBRID
    else:
        kind = EclipseType.TOTAL
    from_boundary = min(abs(view.moon - 1), abs(view.least_moon - 1))
    return Eclipse(at, Body.SUN, kind, view.moon, from_boundary < DOUBTS.solar)


def eclipses_in(span: Span) -> list[Eclipse]:
    """Return the eclipses of the Sun and the Moon that are greatest within `span`, in order of time."""
    found = [*_solar_eclipses(span), *_lunar_eclipses(span)]
    return sorted((each for each in found if span.holds(each.at)), key=time_of)
