"""The minutes and dates of a span, sorted by what a body is doing in them."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date, datetime
from itertools import accumulate, pairwise
from math import ceil
from typing import Any

from skyfacts.base.times import DAY, Span, from_timestamp, utc_midnight
from skyfacts.base.zodiac import Body, Sign
from skyfacts.questions.family import Attempt, Group, Setting
from skyfacts.questions.windows import date_window, dates_holding
from skyfacts.sky.event_types import Ingress, Station, within


class JoinedRanges(Sequence[int]):
    """Ranges laid end to end, so that millions of minutes need no list."""

    def __init__(self, ranges: Iterable[range]) -> None:
        self._ranges = list(ranges)
        self._starts = [0, *accumulate(map(len, self._ranges))]

    def __len__(self) -> int:
        return self._starts[-1]

    def __getitem__(self, index: Any) -> Any:
        place = bisect_right(self._starts, index) - 1
        return self._ranges[place][index - self._starts[place]]


class Pairs(Sequence[tuple[Any, Any]]):
    """Each of `firsts` with each of `seconds`, in the order of `firsts`, without a list of them all."""

    def __init__(self, firsts: Sequence[object], seconds: Sequence[object]) -> None:
        self._firsts = firsts
        self._seconds = seconds

    def __len__(self) -> int:
        return len(self._firsts) * len(self._seconds)

    def __getitem__(self, index: Any) -> Any:
        first, second = divmod(index, len(self._seconds))
        return self._firsts[first], self._seconds[second]


def minutes_in(span: Span) -> range:
    """Whole minutes, numbered from 1970."""
    return range(ceil(span.start.timestamp() / 60), ceil(span.end.timestamp() / 60))


def minute_start(minute: int) -> datetime:
    return from_timestamp(minute * 60)


def date_start(ordinal: int) -> datetime:
    return utc_midnight(date.fromordinal(ordinal))


def dates_wholly_in(span: Span, years: Span) -> range:
    """Ordinals of the dates in `years` whose windows hold neither end of `span`, being between them."""
    first = max(dates_holding(span.start)[-1] + DAY, years.start.date())
    following = min(dates_holding(span.end)[0], years.end.date())
    return range(first.toordinal(), following.toordinal())


def dates_touched_by(events: Sequence[Ingress] | Sequence[Station], years: Span) -> list[int]:
    """Ordinals of the dates in `years` whose windows hold one of `events`."""
    days = {day.toordinal() for event in events for day in dates_holding(event.at)}
    return sorted(day for day in days if years.start.toordinal() <= day < years.end.toordinal())


def spans_between(events: Sequence[Ingress] | Sequence[Station], span: Span) -> Iterator[Span]:
    return (Span(*ends) for ends in pairwise([span.start, *(event.at for event in events), span.end]))


def stays(setting: Setting, body: Body, span: Span) -> dict[Sign, list[Span]]:
    """The parts of `span` that `body` spends in each sign."""
    ingresses = within(setting.sky.ingresses(body), span)
    signs = [setting.sky.sign_before(body, span.start), *(ingress.sign for ingress in ingresses)]
    by_sign: dict[Sign, list[Span]] = {sign: [] for sign in Sign}
    for sign, stay in zip(signs, spans_between(ingresses, span), strict=True):
        by_sign[sign].append(stay)
    return by_sign


def dated_window(ordinal: int) -> tuple[date, Span]:
    day = date.fromordinal(ordinal)
    return day, date_window(day)


def minute_groups(setting: Setting, body: Body, ask: Callable[[datetime], Attempt]) -> Iterator[Group]:
    """For each sign, every minute that `body` spends in it."""
    for sign, spans in stays(setting, body, setting.years).items():
        minutes = JoinedRanges(map(minutes_in, spans))
        yield Group({"body": body, "sign": sign}, minutes, minute_start, lambda each: ask(minute_start(each)))
