"""What the families about a named city share: its clock times, months and dates."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from typing import Any, NamedTuple

from skyfacts.base.times import DAY, Span, date_in_prose
from skyfacts.formats.facts import Place
from skyfacts.questions.cities import Cities, City
from skyfacts.questions.family import F, Family, Setting
from skyfacts.questions.margins import Drop, period_fault
from skyfacts.questions.windows import Period
from skyfacts.sky.civil import Resolved, resolve, zone_named


def instant_in(place: Place, local: datetime) -> datetime:
    """Return the instant of a clock time. A solver is granted this perfect knowledge of time zones."""
    return resolve(local, zone_named(place.zone)).instant


def date_in(place: Place, instant: datetime) -> str:
    return str(instant.astimezone(zone_named(place.zone)).date())


class LocalTime(NamedTuple):
    city: City
    resolved: Resolved

    @classmethod
    def at(cls, instant: datetime, city: City) -> "LocalTime | Drop":
        """Return the city's clock time at an instant, unless the clocks showed that time twice."""
        resolved = resolve(instant.astimezone(city.zone).replace(tzinfo=None), city.zone)
        return Drop.REPEATED_CLOCK_TIME if resolved.warning else cls(city, resolved)

    @property
    def words(self) -> dict[str, str]:
        local = self.resolved.local
        return {"city": self.city.name, "time": f"{local:%H:%M}", "date": date_in_prose(local)}

    @property
    def facts(self) -> dict[str, Any]:
        return {
            "place": self.city.place,
            "local": self.resolved.local.replace(tzinfo=None),
            "offset": self.resolved.offset,
            "instant": self.resolved.instant,
        }


class LocalEvent(NamedTuple):
    """An event as a city sees it, asked about by its month or year there."""

    at: datetime
    city: City
    period: Period

    @property
    def span(self) -> Span:
        ends = (self.period.first, self.period.following)
        return Span(*(resolve(datetime.combine(day, time()), self.city.zone).instant for day in ends))

    @property
    def answer(self) -> str:
        return str(self.at.astimezone(self.city.zone).date())

    @property
    def facts(self) -> dict[str, Any]:
        offset = self.at.astimezone(self.city.zone).isoformat()[len("YYYY-MM-DDThh:mm:ss") :]
        return {"place": self.city.place, "period": self.span, "at": self.at, "offset": offset}


@dataclass(frozen=True)
class LocalDateFamily(Family[F]):
    """The date of an event in a city, which is at least `margin` from midnight there."""

    cities: Cities
    margin: timedelta
    period_inset: timedelta

    names_zones = True

    @property
    def candidates_per_subject(self) -> int:
        """One question for each event: in a second city it would often have the same answer."""
        return len(self.cities.all)

    def fault(self, setting: Setting, event: LocalEvent, alike: Iterable[datetime]) -> Drop | None:
        span = event.span
        others = [other for other in alike if other != event.at]
        if event.period.following > setting.reference or not setting.years.padded(2 * DAY).holds(span.start):
            return Drop.PERIOD_OUT_OF_RANGE
        if fault := period_fault(event.at, others, span, self.period_inset):
            return fault
        if any(map(span.padded(self.margin).holds, others)):
            return Drop.REPEAT_OUTSIDE_PERIOD
        dates = {(event.at + side * self.margin).astimezone(event.city.zone).date() for side in (-1, 0, 1)}
        return Drop.NEAR_MIDNIGHT if len(dates) > 1 else None
