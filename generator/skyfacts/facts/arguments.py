"""Reading a request's arguments. Each refusal names the argument and says what is allowed."""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from datetime import UTC, date, datetime
from enum import StrEnum
from typing import TypeVar
from zoneinfo import ZoneInfo

from skyfacts.errors import SkyfactsError, quoted, suggestion
from skyfacts.sky.civil import Resolved, resolve, zone_named
from skyfacts.sky.clock import FIRST_YEAR, LAST_YEAR
from skyfacts.zodiac import Zodiac

Choice = TypeVar("Choice", bound=StrEnum)
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")
_DATE_AND_TIME = re.compile(rf"{_DATE.pattern}[T ][0-9]{{2}}:[0-9]{{2}}.*")


def choice(name: str, value: object, options: type[Choice]) -> Choice:
    """Whatever the case, and with spaces or underscores for hyphens."""
    wanted = re.sub("[ _]", "-", value.strip().lower()) if isinstance(value, str) else ""
    for option in options:
        if option.lower() == wanted:
            return option
    raise SkyfactsError(
        f"{name} must be one of {', '.join(options)}, not {quoted(value)}.{suggestion(wanted, options)}"
    )


def _in_range(name: str, moment: date) -> None:
    if not FIRST_YEAR <= moment.year <= LAST_YEAR:
        raise SkyfactsError(f"{name} must be in the years {FIRST_YEAR} to {LAST_YEAR}, not {moment.year}")


class Arguments:
    """A null counts as absent, since models often send one for what they mean to leave out."""

    def __init__(self, given: object) -> None:
        if not isinstance(given, Mapping):
            raise SkyfactsError(f"a request must be an object of named arguments, not {quoted(given)}")
        self._given = {name: value for name, value in given.items() if value is not None}

    def __contains__(self, name: str) -> bool:
        return name in self._given

    def allow_only(self, names: Collection[str], purpose: str) -> None:
        for name in self._given:
            if name not in names:
                allowed = f"{purpose} takes {', '.join(names)}"
                raise SkyfactsError(
                    f"unknown argument {quoted(name)}: {allowed}.{suggestion(str(name), names)}"
                )

    def only_one_of(self, *names: str) -> str:
        given = [name for name in names if name in self]
        if len(given) != 1:
            surplus = f", not both {given[0]} and {given[1]}" if given else ""
            raise SkyfactsError(f"give {' or '.join(names)}{surplus}")
        return given[0]

    def _required(self, name: str, form: str) -> object:
        if name not in self:
            raise SkyfactsError(f"{name} is missing: give {form}")
        return self._given[name]

    def choice(self, name: str, options: type[Choice]) -> Choice:
        return choice(name, self._required(name, f"one of {', '.join(options)}"), options)

    def choices(self, name: str, options: type[Choice]) -> list[Choice]:
        """One or a list of them. None stands for all."""
        given = self._given.get(name) or list(options)
        chosen = {
            choice(name, each, options) for each in (given if isinstance(given, list | tuple) else [given])
        }
        return [option for option in options if option in chosen]

    def day(self, name: str) -> date:
        form = "a real date as YYYY-MM-DD"
        value = self._required(name, form)
        text = str(value).strip()
        try:
            day = date.fromisoformat(text if _DATE.fullmatch(text) else "")
        except ValueError as error:
            raise SkyfactsError(f"{name} must be {form}, not {quoted(value)}") from error
        _in_range(name, day)
        return day

    def _date_and_time(self, name: str, form: str) -> datetime:
        value = self._required(name, form)
        text = str(value).strip().upper().replace("−", "-")
        try:
            moment = datetime.fromisoformat(text if _DATE_AND_TIME.fullmatch(text) else "")
        except ValueError as error:
            raise SkyfactsError(f"{name} must be {form}, not {quoted(value)}") from error
        _in_range(name, moment)
        return moment

    def instant(self) -> datetime:
        moment = self._date_and_time(
            "instant", "a real date and time with Z or an offset, such as 2024-04-08T18:00Z"
        )
        if moment.tzinfo is None:
            raise SkyfactsError("instant has no offset: end it with Z for UTC, or with one such as +02:00")
        return moment.astimezone(UTC)

    def zone(self) -> ZoneInfo | None:
        return zone_named(str(self._given["zone"])) if "zone" in self else None

    def local(self) -> tuple[datetime, Resolved]:
        moment = self._date_and_time("local", "a real date and clock time, such as 2024-04-08T14:00")
        if moment.tzinfo is not None:
            raise SkyfactsError("local must have no offset: give it with a zone, or give an instant")
        if (zone := self.zone()) is None:
            raise SkyfactsError("local needs a zone, such as Europe/London")
        return moment, resolve(moment, zone)

    def zodiac(self) -> Zodiac:
        given = self._given.get("zodiac", Zodiac.TROPICAL)
        return Zodiac.SIDEREAL if str(given).strip().lower() == "lahiri" else choice("zodiac", given, Zodiac)

    def _degrees(self, name: str, limit: int, positive: str) -> float:
        form = f"degrees from -{limit} to {limit}, with {positive} positive"
        value = self._required(name, form)
        with suppress(ValueError):
            if abs(degrees := float(str(value).replace("−", "-"))) <= limit:
                return degrees
        raise SkyfactsError(f"{name} must be {form}, not {quoted(value)}")

    def coordinates(self) -> tuple[float, float]:
        """The poles are left out, having no east."""
        return self._degrees("latitude", 89, "north"), self._degrees("longitude", 180, "east")
