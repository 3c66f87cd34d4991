"""On what date in a named city does a phase of the Moon fall, in a named month?"""

from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import partial

from skyfacts.questions.balance import Spread, evenly
from skyfacts.questions.cities import CITY_COUNT, City, cities
from skyfacts.questions.family import AnswerKind, Family, Group, Question, Setting
from skyfacts.questions.local import LocalEvent
from skyfacts.questions.margins import Drop
from skyfacts.questions.windows import Period
from skyfacts.sky.events import Lunation, within
from skyfacts.times import DAY
from skyfacts.zodiac import PHASES

MARGIN = timedelta(minutes=10)
NEAR_MIDNIGHT_MINUTES = 90
_BEFORE, _AFTER = "just before midnight", "just after midnight"
_WORDINGS = (
    "On what date in {month} was the {phase} in {city}, by local time?",
    "I was in {city}, in {month}. On which local date did the {phase} fall?",
    "By the clocks of {city}, what was the date of the {phase} of {month}?",
    "A calendar for {city}, marks the {phase} on the local date of its exact moment. Which date is that in {month}?",
)

_Candidate = tuple[Lunation, City]


def _side_of_midnight(lunation: Lunation, city: City) -> str | None:
    local = lunation.at.astimezone(city.zone)
    minute = 60 * local.hour + local.minute
    return (
        _AFTER
        if minute < NEAR_MIDNIGHT_MINUTES
        else _BEFORE
        if minute >= 1440 - NEAR_MIDNIGHT_MINUTES
        else None
    )


def _groups(setting: Setting) -> Iterator[Group]:
    for phase in PHASES:
        sides: dict[str, list[_Candidate]] = {}
        for lunation in (
            each for each in within(setting.sky.lunations, setting.years) if each.phase is phase
        ):
            for city in cities():
                if side := _side_of_midnight(lunation, city) if setting.close_calls else "any time":
                    sides.setdefault(side, []).append((lunation, city))
        for side in sorted(sides):
            yield Group({"phase": phase, "side": side}, sides[side], _when, partial(ask, setting))


def _when(candidate: _Candidate) -> datetime:
    return candidate[0].at


def ask(setting: Setting, candidate: _Candidate) -> Question | Drop:
    lunation, city = candidate
    event = LocalEvent(lunation.at, city, Period.month_of(lunation.at.astimezone(city.zone)))
    alike = (
        each.at
        for each in within(setting.sky.lunations, event.span.padded(DAY))
        if each.phase is lunation.phase
    )
    if fault := event.fault(setting, alike, MARGIN):
        return fault
    words = {"month": event.period.name, "phase": lunation.phase.in_prose, "city": city.name}
    return Question(
        [each.format(**words) for each in _WORDINGS], event.answer, {"phase": lunation.phase, **event.facts}
    )


FAMILY = Family(
    id="lunation-local-date",
    prefix="ll",
    answer=AnswerKind.DATE,
    description="The date of a new, quarter or full moon in a named city and month.",
    # One question for each event: in a second city it would often have the same answer.
    subject=("phase", "at"),
    balance=(Spread("side", evenly([_BEFORE, _AFTER])), Spread("phase", evenly(PHASES))),
    groups=_groups,
    names_zones=True,
    candidates_per_subject=CITY_COUNT,
)
