"""Which sign is a body in at a clock time in a named city?"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from skyfacts.base.times import Span
from skyfacts.base.zodiac import SIGNS, Body, arcsec_from_boundary, sign_of
from skyfacts.formats.facts import SignAtLocalTime
from skyfacts.formats.sets import Entry
from skyfacts.kinds.exact import SIGN
from skyfacts.questions.balance import Spread, evenly
from skyfacts.questions.candidates import JoinedRanges, Pairs, minute_start, minutes_in, stays
from skyfacts.questions.cities import Cities, City
from skyfacts.questions.claims import Expectation, each_sign
from skyfacts.questions.family import Attempt, Family, Group, Question, Setting
from skyfacts.questions.local import LocalTime, instant_in
from skyfacts.questions.margins import Drop
from skyfacts.questions.solver import Solver

# Only bodies that cross the margin well within hours of an ingress.
_BODY_SHARES: dict[str, int] = {Body.MOON: 14, Body.SUN: 2, Body.MERCURY: 2, Body.VENUS: 1, Body.MARS: 1}
_CLOCK_MATTERS = "a misread clock gives another sign"
_CLOCK_FORGIVES = "a misread clock gives the same sign"


def _when(candidate: tuple[int, City]) -> datetime:
    minute, _ = candidate
    return minute_start(minute)


@dataclass(frozen=True)
class SignAtLocalTimeFamily(Family[SignAtLocalTime]):
    cities: Cities
    margin_arcsec: float
    near_ingress: timedelta

    id = SignAtLocalTime.family
    prefix = "sl"
    kind = SIGN
    description = "The sign that a body, mostly the Moon, is in at a clock time in a named city."
    subject = ("body", "place", "local")
    balance = (
        Spread("clock", evenly([_CLOCK_MATTERS, _CLOCK_FORGIVES])),
        Spread("body", _BODY_SHARES),
        Spread("sign", evenly(SIGNS)),
    )
    names_zones = True

    def _ends_of(self, stay: Span, whole: Span) -> list[Span]:
        """The parts of `stay` that are near an ingress. An end of the `whole` range is none."""
        ends = (
            (stay.start, Span(stay.start, min(stay.start + self.near_ingress, stay.middle))),
            (stay.end, Span(max(stay.end - self.near_ingress, stay.middle), stay.end)),
        )
        return [part for edge, part in ends if edge not in whole]

    def groups(self, setting: Setting) -> Iterator[Group]:
        clocks = (_CLOCK_MATTERS, _CLOCK_FORGIVES) if setting.close_calls else ("",)
        for body in map(Body, _BODY_SHARES):
            for sign, spans in stays(setting, body, setting.years).items():
                if setting.close_calls:
                    spans = [part for stay in spans for part in self._ends_of(stay, setting.years)]
                candidates = Pairs(JoinedRanges(map(minutes_in, spans)), self.cities.all)
                for clock in clocks:
                    labels = {"body": body, "clock": clock, "sign": sign}
                    yield Group(labels, candidates, _when, partial(self._ask_if_wanted, setting, body, clock))

    def _ask_if_wanted(
        self, setting: Setting, body: Body, clock: str, candidate: tuple[int, City]
    ) -> Attempt:
        minute, city = candidate
        instant = minute_start(minute)
        local = instant.astimezone(city.zone)
        # Read as UTC, and read without summer time.
        shifts = (timedelta(), local.utcoffset() or timedelta(), local.dst() or timedelta())
        signs = {setting.sky.sign_before(body, instant + shift) for shift in shifts}
        label = _CLOCK_MATTERS if len(signs) > 1 else _CLOCK_FORGIVES
        if clock and clock != label:
            return None
        return self.ask(setting, body, instant, city)

    def ask(self, setting: Setting, body: Body, instant: datetime, city: City) -> Question | Drop:
        local = LocalTime.at(instant, city)
        if isinstance(local, Drop):
            return local
        longitude = setting.sky.longitude_at(body, instant)
        if arcsec_from_boundary(longitude) <= self.margin_arcsec:
            return Drop.NEAR_BOUNDARY
        facts = SignAtLocalTime(body=body, **local.facts, lon=longitude, sign=sign_of(longitude))
        return Question(local.words | {"body": body.in_prose}, facts.sign.in_prose, facts)

    def claims(self, entry: Entry, facts: SignAtLocalTime) -> Iterator[Expectation]:
        request = {"kind": "sign", "body": facts.body, "local": facts.local, "zone": facts.place.zone}
        return each_sign(request, entry.answer)

    def baseline(self, facts: SignAtLocalTime, solver: Solver) -> str:
        return solver.sign(facts.body, instant_in(facts.place, facts.local))
