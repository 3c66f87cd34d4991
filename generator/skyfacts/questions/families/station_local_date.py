"""On what date in a named city does a planet turn, in a named year or, for Mercury, month?"""

from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import partial

from skyfacts.questions.balance import Spread, evenly
from skyfacts.questions.cities import CITY_COUNT, City, cities
from skyfacts.questions.family import AnswerKind, Family, Group, Question, Setting
from skyfacts.questions.local import LocalEvent
from skyfacts.questions.margins import Drop
from skyfacts.questions.windows import Period
from skyfacts.sky.events import Station, within
from skyfacts.times import DAY
from skyfacts.zodiac import PLANETS, Body, Direction

MARGIN = timedelta(hours=4)
_AS_UTC, _NOT_AS_UTC = "the same date as in UTC", "another date than in UTC"
_WORDINGS = (
    "On what date in {period} did {body} turn {type}, by local time in {city}?",
    "I was in {city}, in {period}. On which local date did {body} station {type}?",
    "By the clocks of {city}, on what date in {period} did {body} go {type}?",
    "{body} turned {type} once in {period}. What was the local date in {city}, when it did?",
)

_Candidate = tuple[Station, City]


def _date_label(station: Station, city: City) -> str:
    return _AS_UTC if station.at.astimezone(city.zone).date() == station.at.date() else _NOT_AS_UTC


def _groups(setting: Setting) -> Iterator[Group]:
    for body in PLANETS:
        kinds: dict[tuple[Direction, str], list[_Candidate]] = {}
        for station in within(setting.sky.stations(body), setting.years):
            for city in cities():
                label = _date_label(station, city) if setting.close_calls else "any date"
                kinds.setdefault((station.type, label), []).append((station, city))
        for (direction, label), candidates in sorted(kinds.items()):
            yield Group(
                {"body": body, "type": direction, "date": label}, candidates, _when, partial(ask, setting)
            )


def _when(candidate: _Candidate) -> datetime:
    return candidate[0].at


def ask(setting: Setting, candidate: _Candidate) -> Question | Drop:
    station, city = candidate
    body, local = station.body, station.at.astimezone(city.zone)
    event = LocalEvent(
        station.at, city, Period.month_of(local) if body is Body.MERCURY else Period.year_of(local)
    )
    alike = (
        each.at
        for each in within(setting.sky.stations(body), event.span.padded(DAY))
        if each.type is station.type
    )
    if fault := event.fault(setting, alike, MARGIN):
        return fault
    words = {"period": event.period.name, "body": body, "type": station.type, "city": city.name}
    facts = {"body": body, "type": station.type, **event.facts}
    return Question([each.format(**words) for each in _WORDINGS], event.answer, facts)


FAMILY = Family(
    id="station-local-date",
    prefix="st",
    answer=AnswerKind.DATE,
    description="The date in a named city on which a planet turns retrograde or direct.",
    # One question for each event: in a second city it would often have the same answer.
    subject=("body", "at"),
    balance=(
        Spread("type", evenly(list(Direction))),
        Spread("body", evenly(PLANETS), within="type"),
        Spread("body"),
        Spread("date", evenly([_AS_UTC, _NOT_AS_UTC])),
        Spread("date", within="body"),
    ),
    groups=_groups,
    names_zones=True,
    candidates_per_subject=CITY_COUNT,
)
