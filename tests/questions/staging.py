"""Each version's families, and a sky with only the events that a test puts in it."""

from datetime import date

from skyfacts.base.times import years
from skyfacts.base.zodiac import Body, Direction, Sign
from skyfacts.questions.family import Question, Setting
from skyfacts.sky.event_types import Ingress, Lunation, Station
from skyfacts.sky.events import Sky
from skyfacts.versions.v0 import V0
from skyfacts.versions.v1 import V1

sign_at_instant, sign_on_date, retrograde_on_date, ingress_date, lunation_date = V0.families
sign_at_local_time, rising_sign, sidereal_sign, lunation_local_date, station_local_date = V1.families

KEPT = None


class StagedSky(Sky):
    def __init__(self, year, events):
        super().__init__(years(year - 1, year + 1))
        self._events = sorted(events, key=lambda event: event.at)
        self.lunations = [event for event in self._events if isinstance(event, Lunation)]

    def ingresses(self, body):
        return [event for event in self._events if isinstance(event, Ingress)]

    def stations(self, body):
        return [event for event in self._events if isinstance(event, Station)]


def staged(*events, year=2000):
    return Setting(years(year, year), StagedSky(year, events), date(2026, 12, 25))


def entry(at, degrees_a_day=10.0, acceleration=0.0):
    return Ingress(at, Body.MARS, Sign.LEO, False, degrees_a_day, acceleration)


def station(at, longitude=135.0):
    return Station(at, Body.MARS, Direction.RETROGRADE, longitude)


def fate(outcome):
    return KEPT if isinstance(outcome, Question) else outcome
