"""Deriving the answers to the families in which a date means that date in any time zone."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, timedelta, timezone

from skyfacts.conformance.audit.sampling import Crossing, Derived, Grid, Source, crossings, rises, turns
from skyfacts.files import Json
from skyfacts.times import DAY, Span
from skyfacts.zodiac import (
    ARCSEC_PER_DEGREE,
    PHASE_DEGREES,
    PHASES,
    SIGN_DEGREES,
    SIGNS,
    Body,
    Phase,
    Sign,
    angle_between,
    sign_of,
)

_HOUR = timedelta(hours=1)
_ZONES = [timezone(hours * _HOUR) for hours in range(-12, 15)]


def _in_any_zone(first: date, following: date) -> Span:
    starts, ends = ([datetime(d.year, d.month, d.day, tzinfo=z) for z in _ZONES] for d in (first, following))
    return Span(min(starts).astimezone(UTC), max(ends).astimezone(UTC))


def _window(facts: Json) -> Span:
    day = date.fromisoformat(facts["date"])
    return _in_any_zone(day, day + DAY)


def _period(facts: Json, *, whole_year: bool) -> Span:
    """Rebuilt from the month or year that the key's period stands for, not from the key's edges."""
    middle = (datetime.fromisoformat(facts["period"]["from"]) + 15 * DAY).date()
    if whole_year:
        return _in_any_zone(date(middle.year, 1, 1), date(middle.year + 1, 1, 1))
    return _in_any_zone(middle.replace(day=1), (middle + 30 * DAY).replace(day=1))


def timed(accepted: list[str], event: str, found: Sequence[datetime], keyed: Sequence[str]) -> Derived:
    if not found or not keyed:
        return Derived(accepted)
    return Derived(accepted, event, (found[0] - datetime.fromisoformat(keyed[0])).total_seconds(), "s")


def placed(longitude: float, facts: Json, quantity: str = "longitude") -> Derived:
    difference = angle_between(longitude, facts["lon"]) * ARCSEC_PER_DEGREE
    return Derived([sign_of(longitude).in_prose], quantity, difference, "arcsec")


def _sign_at_instant(facts: Json, source: Source) -> Derived:
    grid = Grid.at(datetime.fromisoformat(facts["instant"]))
    return placed(float(source.longitudes(Body(facts["body"]), grid)[0]), facts)


def _sign_on_date(facts: Json, source: Source) -> Derived:
    body, window = Body(facts["body"]), _window(facts)
    grid = Grid.covering(window, _HOUR / 6 if body is Body.MOON else _HOUR)
    degrees = source.longitudes(body, grid)
    changes = [each.at for each in crossings(grid, degrees, SIGN_DEGREES) if window.holds(each.at)]
    answer = "DEPENDS" if changes else sign_of(degrees[grid.size // 2]).in_prose
    return timed([answer], "ingress", changes, [change["at"] for change in facts["changes"]])


def _retrograde_on_date(facts: Json, source: Source) -> Derived:
    window = _window(facts)
    grid = Grid.covering(window, _HOUR)
    degrees = source.longitudes(Body(facts["body"]), grid)
    stations = [turn.at for turn in turns(grid, degrees) if window.holds(turn.at)]
    answer = "DEPENDS" if stations else "YES" if rises(degrees)[grid.size // 2] < 0 else "NO"
    return timed([answer], "station", stations, [station["at"] for station in facts["stations"]])


def _dates_of_only(event: str, found: Sequence[Crossing], facts: Json) -> Derived:
    """Unless the period holds exactly one such event, and a forward one, the question has no answer."""
    if len(found) != 1 or not found[0].forward:
        return Derived([])
    dates = sorted({str(found[0].at.astimezone(zone).date()) for zone in _ZONES})
    return timed(dates, event, [found[0].at], [facts["at"]])


def _ingress_date(facts: Json, source: Source) -> Derived:
    body, sector = Body(facts["body"]), SIGNS.index(Sign(facts["sign"]))
    period = _period(facts, whole_year=body is not Body.MOON)
    grid = Grid.covering(period, _HOUR if body is Body.MOON else 6 * _HOUR)
    changes = crossings(grid, source.longitudes(body, grid), SIGN_DEGREES)
    return _dates_of_only("ingress", [c for c in changes if c.sector == sector and period.holds(c.at)], facts)


def lunations_in(period: Span, phase: Phase, source: Source) -> list[Crossing]:
    grid = Grid.covering(period, 3 * _HOUR)
    elongation = source.longitudes(Body.MOON, grid) - source.longitudes(Body.SUN, grid)
    found = crossings(grid, elongation, PHASE_DEGREES)
    return [each for each in found if each.sector == PHASES.index(phase) and period.holds(each.at)]


def _lunation_date(facts: Json, source: Source) -> Derived:
    found = lunations_in(_period(facts, whole_year=False), Phase(facts["phase"]), source)
    return _dates_of_only("lunation", found, facts)


DERIVATIONS = {
    "sign-at-instant": _sign_at_instant,
    "sign-on-date": _sign_on_date,
    "retrograde-on-date": _retrograde_on_date,
    "ingress-date": _ingress_date,
    "lunation-date": _lunation_date,
}
