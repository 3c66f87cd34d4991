"""The events in a range of time, or the next or previous ones."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta, tzinfo
from itertools import chain, islice
from typing import NamedTuple

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.times import DAY, Span, iso
from skyfacts.facts.clocks import CAVEAT, day_of, instant_of, is_doubtful
from skyfacts.facts.days import local_days
from skyfacts.facts.places import whereabouts
from skyfacts.facts.selection import Selection
from skyfacts.formats.arguments import Present
from skyfacts.formats.checker import SkyEvent
from skyfacts.formats.requests import EventsRequest

# Long spans share the fixed cost of a search, and this one still takes little memory.
_LONGEST_STEP = 50 * 366 * DAY
_FIRST_STEP = 366 * DAY
_SECOND = timedelta(seconds=1)


class Listing(NamedTuple):
    """The events that a request asks for.

    `window` is the time that may be searched, and the search goes only as far as `batches` are read.
    `as_of` is what now or today stood for, if either was used.
    """

    window: Span
    zone: tzinfo | None
    as_of: str | None
    batches: Iterator[list[SkyEvent]]

    @property
    def events(self) -> Iterator[SkyEvent]:
        return chain.from_iterable(self.batches)


class _Edge(NamedTuple):
    """An end of the range: the time that it covers, and its spelling."""

    span: Span
    day: date | None
    written: str
    is_present: bool

    @property
    def as_of(self) -> str | None:
        return self.written if self.is_present else None


def _edge(given: date | Present, zone: tzinfo) -> _Edge:
    if isinstance(given, datetime) or given is Present.NOW:
        at = instant_of(given)
        return _Edge(Span(at, at + _SECOND), None, iso(at), given is Present.NOW)
    day = day_of(given, zone)
    return _Edge(local_days(day, day, zone), day, str(day), given is Present.TODAY)


def _ends(request: EventsRequest, first_year: int, last_year: int) -> tuple[date | Present, date | Present]:
    first, last = request.first, request.to
    if request.next and request.previous:
        raise SkyfactsError("give next or previous, not both")
    if not (request.next or request.previous):
        if first is None or last is None:
            missing = "to" if first else "from"
            raise SkyfactsError(f"{missing} is missing: give from and to, or next or previous")
        return first, last
    if request.next:
        return first or Present.NOW, last or date(last_year, 12, 31)
    if first and last:
        return first, last
    # "The previous two from 1 May" counts back from that day, as does "up to 1 May".
    return date(first_year, 1, 1), first or last or Present.NOW


def _steps(window: Span, step: timedelta, *, backward: bool) -> Iterator[Span]:
    """Cut a window into spans that grow, so that a search for the next few events can stop early."""
    start, end = window
    while start < end:
        if backward:
            cut = max(start, end - step)
            yield Span(cut, end)
            end = cut
        else:
            cut = min(end, start + step)
            yield Span(start, cut)
            start = cut
        step = min(4 * step, _LONGEST_STEP)


def _in_zone(row: SkyEvent, zone: tzinfo) -> SkyEvent:
    local = datetime.fromisoformat(row["at"]).astimezone(zone)
    # The first keys are named so that the local time is printed beside the instant.
    placed: SkyEvent = {
        "kind": row["kind"],
        "body": row["body"],
        "at": row["at"],
        "local": local.isoformat(),
        **row,
    }
    if is_doubtful(zone, local):
        placed["caveat"] = CAVEAT
    return placed


def _localised(rows: list[SkyEvent], zone: tzinfo, first: _Edge, last: _Edge) -> list[SkyEvent]:
    """Give each row its local time, and keep those on the dates that were asked for.

    Where clocks go back across midnight, a window holds some minutes of the neighbouring date.
    """
    earliest = str(first.day or date.min)
    latest = str(last.day or date.max)
    in_zone = (_in_zone(row, zone) for row in rows)
    return [row for row in in_zone if earliest <= row["local"][: len("YYYY-MM-DD")] <= latest]


def _counted(batches: Iterator[list[SkyEvent]], request: EventsRequest) -> Iterator[list[SkyEvent]]:
    """Yield one batch, of only as many events as were asked for, in order of time."""
    if request.previous:
        latest_first = chain.from_iterable(map(reversed, batches))
        yield list(islice(latest_first, request.previous))[::-1]
    else:
        yield list(islice(chain.from_iterable(batches), request.next))


def listing(request: EventsRequest) -> Listing:
    selection = Selection(request)
    zone = whereabouts(request).zone
    first, last = (_edge(end, zone or UTC) for end in _ends(request, *selection.years))
    if last.span.end <= first.span.start:
        raise SkyfactsError(f"to ({last.written}) must not be before from ({first.written})")
    window = Span(first.span.start, last.span.end)
    counting = bool(request.next or request.previous)
    steps = _steps(window, _FIRST_STEP if counting else _LONGEST_STEP, backward=bool(request.previous))
    batches: Iterator[list[SkyEvent]] = map(selection.rows_in, steps)
    if zone:
        batches = (_localised(rows, zone, first, last) for rows in batches)
    as_of = first.as_of or last.as_of
    if as_of:
        batches = ([row | {"asOf": as_of} for row in rows] for rows in batches)
    return Listing(window, zone, as_of, _counted(batches, request) if counting else batches)
