"""The names of things in the sky. Each value is its spelling in JSON."""

from enum import StrEnum

SIGN_DEGREES = 30.0
PHASE_DEGREES = 90.0
ARCSEC_PER_DEGREE = 3600.0
ASPECTS = {"conjunction": 0.0, "sextile": 60.0, "square": 90.0, "trine": 120.0, "opposition": 180.0}


class Body(StrEnum):
    SUN = "Sun"
    MOON = "Moon"
    MERCURY = "Mercury"
    VENUS = "Venus"
    MARS = "Mars"
    JUPITER = "Jupiter"
    SATURN = "Saturn"
    URANUS = "Uranus"
    NEPTUNE = "Neptune"
    PLUTO = "Pluto"

    @property
    def in_prose(self) -> str:
        return self.value if self in PLANETS else f"the {self.value}"


PLANETS = tuple(body for body in Body if body not in (Body.SUN, Body.MOON))


class Point(StrEnum):
    """What a chart shows beside the ten bodies. The fact checker knows these, and no question asks about them."""

    MEAN_NODE = "Mean Node"
    MEAN_SOUTH_NODE = "Mean South Node"
    TRUE_NODE = "True Node"
    TRUE_SOUTH_NODE = "True South Node"
    LILITH = "Lilith"
    CHIRON = "Chiron"

    @property
    def in_prose(self) -> str:
        return self.value if self in (Point.LILITH, Point.CHIRON) else f"the {self.value}"

    @property
    def convention(self) -> str | None:
        """A sentence that says what the point is. Chiron is a real body, and needs none."""
        if self is Point.CHIRON:
            return None
        name = self.in_prose[0].upper() + self.in_prose[1:]
        return f"{name} is a convention, not a body: {_DEFINITIONS[self]}."


_DEFINITIONS = {
    Point.MEAN_NODE: "the ascending node of the Moon's mean orbit",
    Point.MEAN_SOUTH_NODE: "the descending node of the Moon's mean orbit",
    Point.TRUE_NODE: "the ascending node of the Moon's osculating orbit",
    Point.TRUE_SOUTH_NODE: "the descending node of the Moon's osculating orbit",
    Point.LILITH: "the apogee of the Moon's mean orbit, projected on the ecliptic",
}
# Each south node, and the north node that it is always opposite.
NORTH_NODE_OF = {Point.MEAN_SOUTH_NODE: Point.MEAN_NODE, Point.TRUE_SOUTH_NODE: Point.TRUE_NODE}
CHIRON_YEARS = (1950, 2049)

AnyBody = Body | Point


class Sign(StrEnum):
    ARIES = "aries"
    TAURUS = "taurus"
    GEMINI = "gemini"
    CANCER = "cancer"
    LEO = "leo"
    VIRGO = "virgo"
    LIBRA = "libra"
    SCORPIO = "scorpio"
    SAGITTARIUS = "sagittarius"
    CAPRICORN = "capricorn"
    AQUARIUS = "aquarius"
    PISCES = "pisces"

    @property
    def in_prose(self) -> str:
        return self.value.capitalize()

    @property
    def first_degree(self) -> float:
        return SIGNS.index(self) * SIGN_DEGREES


SIGNS = tuple(Sign)


class Phase(StrEnum):
    NEW = "new"
    FIRST_QUARTER = "first-quarter"
    FULL = "full"
    LAST_QUARTER = "last-quarter"

    @property
    def in_prose(self) -> str:
        return f"{self.value} moon"

    @property
    def elongation(self) -> float:
        return PHASES.index(self) * PHASE_DEGREES


PHASES = tuple(Phase)


class Direction(StrEnum):
    """The way a planet moves after a station."""

    RETROGRADE = "retrograde"
    DIRECT = "direct"


class EclipseType(StrEnum):
    """Only the Sun's eclipses can be annular or hybrid, and only the Moon's penumbral."""

    TOTAL = "total"
    ANNULAR = "annular"
    HYBRID = "hybrid"
    PARTIAL = "partial"
    PENUMBRAL = "penumbral"


class Zodiac(StrEnum):
    TROPICAL = "tropical"
    SIDEREAL = "sidereal"


class HouseSystem(StrEnum):
    PLACIDUS = "Placidus"
    KOCH = "Koch"
    REGIOMONTANUS = "Regiomontanus"
    CAMPANUS = "Campanus"
    PORPHYRY = "Porphyry"
    WHOLE_SIGN = "Whole Sign"
    EQUAL = "Equal"


def sign_of(longitude: float) -> Sign:
    return SIGNS[int(longitude // SIGN_DEGREES) % len(SIGNS)]


def angle_between(longitude: float, reference: float) -> float:
    """Degrees from `reference` to `longitude`, signed, the shortest way round."""
    return (longitude - reference + 180.0) % 360.0 - 180.0


def arcsec_from_boundary(longitude: float) -> float:
    """How far `longitude` is from the nearest sign boundary."""
    into_sign = longitude % SIGN_DEGREES
    return min(into_sign, SIGN_DEGREES - into_sign) * ARCSEC_PER_DEGREE
