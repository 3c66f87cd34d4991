"""A ladder of formulas, each of which a patient person could work through by hand."""

from datetime import datetime
from math import atan2, cos, degrees, radians, sin, tan

from skyfacts.base.times import J2000_JD, julian_date
from skyfacts.base.zodiac import Body
from skyfacts.engines import Engine, thumb_rules
from skyfacts.engines.orbits import kepler_longitude


class Formula(Engine):
    """An engine that takes the ascendant and the ayanamsa by rule of thumb."""

    def ascendant(self, instant: datetime, latitude: float, longitude: float) -> float:
        return thumb_rules.ascendant(self.longitude(Body.SUN, instant), instant, latitude, longitude)

    def sidereal_longitude(self, body: Body, instant: datetime) -> float:
        return self.longitude(body, instant) - thumb_rules.ayanamsa(instant)


class SunSignDates(Formula):
    name = "almanac"

    def longitude(self, body: Body, instant: datetime) -> float:
        if body is Body.SUN:
            return thumb_rules.sun_by_dates(instant) % 360.0
        return thumb_rules.mean_longitude(body, instant)


class MeanMotions(Formula):
    name = "Mean motions"

    def longitude(self, body: Body, instant: datetime) -> float:
        return thumb_rules.mean_longitude(body, instant)


class KeplerOrbits(Formula):
    name = "Kepler orbits"

    def longitude(self, body: Body, instant: datetime) -> float:
        return kepler_longitude(body, instant, perturbed=False)


class MainTerms(Formula):
    name = "Kepler with main terms"

    def longitude(self, body: Body, instant: datetime) -> float:
        return kepler_longitude(body, instant, perturbed=True)

    def ascendant(self, instant: datetime, latitude: float, longitude: float) -> float:
        """Work it out from mean sidereal time and the mean obliquity."""
        day = julian_date(instant) - J2000_JD
        sidereal_degrees_at_greenwich = 280.46061837 + 360.98564736629 * day
        meridian = radians(sidereal_degrees_at_greenwich + longitude)
        obliquity = radians(23.4393 - 3.563e-7 * day)
        along = sin(meridian) * cos(obliquity) + tan(radians(latitude)) * sin(obliquity)
        return degrees(atan2(cos(meridian), -along)) % 360.0


FORMULAS = (MeanMotions(), KeplerOrbits(), MainTerms())
