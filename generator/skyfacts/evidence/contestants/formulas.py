"""A ladder of formulas, each of which a patient person could work through by hand."""

from datetime import datetime
from math import atan2, cos, degrees, radians, sin, tan

from skyfacts.base.times import julian_date
from skyfacts.base.zodiac import Body
from skyfacts.evidence.contestants.orbits import kepler_longitude
from skyfacts.questions.thumb_rules import Formulas, mean_longitude
from skyfacts.sky.clock import J2000_JD


class MeanMotions(Formulas):
    name = "Mean motions"

    def longitude(self, body: Body, instant: datetime) -> float:
        return mean_longitude(body, instant)


class KeplerOrbits(Formulas):
    name = "Kepler orbits"

    def longitude(self, body: Body, instant: datetime) -> float:
        return kepler_longitude(body, instant, perturbed=False)


class MainTerms(Formulas):
    name = "Kepler with main terms"

    def longitude(self, body: Body, instant: datetime) -> float:
        return kepler_longitude(body, instant, perturbed=True)

    def ascendant(self, instant: datetime, latitude: float, east_longitude: float) -> float:
        """From mean sidereal time and the mean obliquity."""
        day = julian_date(instant) - J2000_JD
        meridian = radians(280.46061837 + 360.98564736629 * day + east_longitude)
        tilt = radians(23.4393 - 3.563e-7 * day)
        along = sin(meridian) * cos(tilt) + tan(radians(latitude)) * sin(tilt)
        return degrees(atan2(cos(meridian), -along)) % 360.0


FORMULAS = (MeanMotions(), KeplerOrbits(), MainTerms())
