"""What the families about a named city share: its clock times, months and dates."""

from collections.abc import Iterable, Mapping
from datetime import datetime, time, timedelta
from typing import NamedTuple

from skyfacts.questions.cities import City
from skyfacts.questions.family import Setting
from skyfacts.questions.margins import Drop, only_in_period_fault
from skyfacts.questions.windows import Period
from skyfacts.sky.civil import Resolved, resolve
from skyfacts.times import DAY, Span, date_in_prose


class LocalTime(NamedTuple):
    city: City
    resolved: Resolved

    @classmethod
    def at(cls, instant: datetime, city: City) -> "LocalTime | Drop":
        """Starting from an instant never gives a skipped time, but can give a repeated one."""
        resolved = resolve(instant.astimezone(city.zone).replace(tzinfo=None), city.zone)
        return Drop.REPEATED_CLOCK_TIME if resolved.warning else cls(city, resolved)

    @property
    def words(self) -> Mapping[str, str]:
        local = self.resolved.local
        return {"city": self.city.name, "time": f"{local:%H:%M}", "date": date_in_prose(local)}

    @property
    def facts(self) -> Mapping[str, object]:
        return {
            "place": self.city.place,
            "local": self.resolved.local.replace(tzinfo=None).isoformat(),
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
    def facts(self) -> Mapping[str, object]:
        offset = self.at.astimezone(self.city.zone).isoformat()[19:]
        return {"place": self.city.place, "period": self.span, "at": self.at, "offset": offset}

    def fault(self, setting: Setting, alike: Iterable[datetime], margin: timedelta) -> Drop | None:
        span = self.span
        if self.period.following > setting.reference or not setting.years.padded(2 * DAY).holds(span.start):
            return Drop.PERIOD_OUT_OF_RANGE
        others = [other for other in alike if other != self.at]
        if fault := only_in_period_fault(self.at, others, span):
            return fault
        if any(map(span.padded(margin).holds, others)):
            return Drop.REPEAT_OUTSIDE_PERIOD
        dates = {
            (self.at + shift).astimezone(self.city.zone).date() for shift in (-margin, timedelta(), margin)
        }
        return Drop.NEAR_MIDNIGHT if len(dates) > 1 else None
