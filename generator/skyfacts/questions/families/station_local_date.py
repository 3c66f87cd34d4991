"""On what date in a named city does a planet turn, in a named year or, for Mercury, month?"""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from functools import partial

from skyfacts.base.times import DAY
from skyfacts.base.zodiac import PLANETS, Body, Direction
from skyfacts.formats.facts import StationLocalDate
from skyfacts.formats.sets import Entry
from skyfacts.kinds.exact import DATE
from skyfacts.questions.balance import Spread, evenly
from skyfacts.questions.cities import City
from skyfacts.questions.claims import Expectation
from skyfacts.questions.family import Group, Question, Setting
from skyfacts.questions.local import LocalDateFamily, LocalEvent, date_in
from skyfacts.questions.margins import Drop
from skyfacts.questions.solver import Solver
from skyfacts.questions.windows import Period
from skyfacts.sky.event_types import Station, within

_AS_UTC = "the same date as in UTC"
_NOT_AS_UTC = "another date than in UTC"
_Candidate = tuple[Station, City]


def _date_label(station: Station, city: City) -> str:
    return _AS_UTC if station.at.astimezone(city.zone).date() == station.at.date() else _NOT_AS_UTC


class StationLocalDateFamily(LocalDateFamily[StationLocalDate]):
    id = StationLocalDate.family
    prefix = "st"
    kind = DATE
    description = "The date in a named city on which a planet turns retrograde or direct."
    subject = ("body", "at")
    balance = (
        Spread("type", evenly(list(Direction))),
        Spread("body", evenly(PLANETS), within="type"),
        Spread("body"),
        Spread("date", evenly([_AS_UTC, _NOT_AS_UTC])),
        Spread("date", within="body"),
    )

    def groups(self, setting: Setting) -> Iterator[Group]:
        for body in PLANETS:
            kinds: dict[tuple[Direction, str], list[_Candidate]] = defaultdict(list)
            for station in within(setting.sky.stations(body), setting.years):
                for city in self.cities.all:
                    label = _date_label(station, city) if setting.close_calls else "any date"
                    kinds[station.type, label].append((station, city))
            for (direction, label), candidates in sorted(kinds.items()):
                labels = {"body": body, "type": direction, "date": label}
                yield Group(labels, candidates, lambda each: each[0].at, partial(self.ask, setting))

    def ask(self, setting: Setting, candidate: _Candidate) -> Question | Drop:
        (at, body, direction, _), city = candidate
        period_of = Period.month_of if body is Body.MERCURY else Period.year_of
        event = LocalEvent(at, city, period_of(at.astimezone(city.zone)))
        nearby = within(setting.sky.stations(body), event.span.padded(DAY))
        if fault := self.fault(setting, event, (each.at for each in nearby if each.type is direction)):
            return fault
        words = {"period": event.period.name, "body": body, "type": direction, "city": city.name}
        return Question(words, event.answer, StationLocalDate(body=Body(body), type=direction, **event.facts))

    def claims(self, entry: Entry, facts: StationLocalDate) -> Iterator[Expectation]:
        """Ask if the planet is retrograde on the day of its turn, and on each side. It is for a part of that day."""
        request = {"kind": "retrograde", "body": facts.body, "zone": facts.place.zone}
        day = date.fromisoformat(entry.answer)
        turns_retrograde = facts.type is Direction.RETROGRADE
        yield Expectation("dates", request | {"date": day}, "depends")
        yield Expectation("dates", request | {"date": day - DAY}, "false" if turns_retrograde else "true")
        yield Expectation("dates", request | {"date": day + DAY}, "true" if turns_retrograde else "false")

    def baseline(self, facts: StationLocalDate, solver: Solver) -> str:
        return date_in(facts.place, solver.station(facts.body, facts.type, facts.period))
