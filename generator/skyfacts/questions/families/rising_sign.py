"""Which sign is rising at a clock time in a named city?"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from skyfacts.base.times import DAY
from skyfacts.base.zodiac import SIGN_DEGREES, SIGNS, Sign, sign_of
from skyfacts.formats.facts import RisingSign
from skyfacts.formats.sets import Entry
from skyfacts.kinds.exact import SIGN
from skyfacts.questions.balance import Spread, evenly
from skyfacts.questions.candidates import Pairs, date_start
from skyfacts.questions.cities import Cities, City
from skyfacts.questions.claims import Expectation, each_sign
from skyfacts.questions.family import Attempt, Family, Group, Question, Setting
from skyfacts.questions.local import LocalTime, instant_in
from skyfacts.questions.margins import Drop
from skyfacts.questions.solver import Solver

_MINUTE = timedelta(minutes=1)
# A day, a city, and the place of an offset from the change of sign among all the offsets.
_Candidate = tuple[int, tuple[City, int]]


def _when(candidate: _Candidate) -> datetime:
    day, _ = candidate
    return date_start(day)


@dataclass(frozen=True)
class RisingSignFamily(Family[RisingSign]):
    cities: Cities
    # The sign must be the same this far north or south of the place, and this much earlier or later.
    margin_latitude: float
    margin_time: timedelta
    near_change: timedelta

    id = RisingSign.family
    prefix = "rs"
    kind = SIGN
    description = "The tropical ascendant at a clock time in a named city."
    subject = ("place", "local")
    balance = (Spread("sign", evenly(SIGNS)),)
    names_zones = True

    @property
    def _offsets(self) -> list[int]:
        """Minutes after a sign starts to rise, or, if negative, before the next one does."""
        near = self.near_change // _MINUTE
        return [*range(1, near), *range(1 - near, 0)]

    def groups(self, setting: Setting) -> Iterator[Group]:
        days = range(setting.years.start.toordinal(), setting.years.end.toordinal())
        candidates = Pairs(days, Pairs(self.cities.all, range(len(self._offsets))))
        for sign in Sign:
            yield Group({"sign": sign}, candidates, _when, partial(self._ask_during, setting, sign))

    def _ask_during(self, setting: Setting, sign: Sign, candidate: _Candidate) -> Attempt:
        _, (city, step) = candidate
        offsets = self._offsets
        begins = setting.sky.next_rising(sign.first_degree, _when(candidate), city.latitude, city.longitude)
        ends = setting.sky.next_rising(
            sign.first_degree + SIGN_DEGREES, begins, city.latitude, city.longitude
        )
        if setting.close_calls:
            change = begins if offsets[step] > 0 else ends
            moment = change + offsets[step] * _MINUTE
        else:
            moment = begins + (ends - begins) * (step + 0.5) / len(offsets)
        instant = moment.replace(second=0, microsecond=0)
        return self.ask(setting, instant, city) if setting.years.holds(instant) else None

    def ask(self, setting: Setting, instant: datetime, city: City) -> Question | Drop:
        local = LocalTime.at(instant, city)
        if isinstance(local, Drop):
            return local
        north = self.margin_latitude
        east = 360.0 * (self.margin_time / DAY)  # to wait is the same as to go east, as the Earth turns
        corners = [(city.latitude + y, city.longitude + x) for y in (-north, north) for x in (-east, east)]
        longitude, *around = setting.sky.ascendants(instant, [(city.latitude, city.longitude), *corners])
        sign = sign_of(longitude)
        if any(sign_of(each) is not sign for each in around):
            return Drop.NEAR_BOUNDARY
        facts = RisingSign(**local.facts, lon=longitude, sign=sign)
        return Question(local.words | {"where": city.coordinates}, sign.in_prose, facts)

    def claims(self, entry: Entry, facts: RisingSign) -> Iterator[Expectation]:
        place = facts.place
        where = {"latitude": place.latitude, "longitude": place.longitude}
        return each_sign({"kind": "rising", **where, "local": facts.local, "zone": place.zone}, entry.answer)

    def baseline(self, facts: RisingSign, solver: Solver) -> str:
        place = facts.place
        instant = instant_in(place, facts.local)
        return sign_of(solver.engine.ascendant(instant, place.latitude, place.longitude)).in_prose
