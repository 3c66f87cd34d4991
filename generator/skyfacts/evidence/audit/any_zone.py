"""Deriving the answers to the families in which a date means that date in any time zone."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta, timezone

from skyfacts.base.times import DAY, Grid, Span
from skyfacts.base.zodiac import (
    ARCSEC_PER_DEGREE,
    PHASE_DEGREES,
    PHASES,
    SIGN_DEGREES,
    SIGNS,
    Body,
    Phase,
    angle_between,
    sign_of,
)
from skyfacts.engines import Engine
from skyfacts.evidence.audit.sampling import Crossing, Derived, crossings, derive, rises, turns
from skyfacts.formats.facts import IngressDate, LunationDate, RetrogradeOnDate, SignAtInstant, SignOnDate

_HOUR = timedelta(hours=1)
_ZONES = [timezone(hours * _HOUR) for hours in range(-12, 15)]


def _in_any_zone(first: date, following: date) -> Span:
    """Return the span from the earliest start of `first` in any zone to the latest start of `following`."""
    starts = [datetime.combine(first, time(), zone) for zone in _ZONES]
    ends = [datetime.combine(following, time(), zone) for zone in _ZONES]
    return Span(min(starts).astimezone(UTC), max(ends).astimezone(UTC))


def _period(keyed: Span, *, whole_year: bool) -> Span:
    """Rebuild the period from the month or year that the key's period stands for, not from the key's edges."""
    mid_month = (keyed.start + 15 * DAY).date()
    if whole_year:
        return _in_any_zone(date(mid_month.year, 1, 1), date(mid_month.year + 1, 1, 1))
    in_next_month = mid_month + 30 * DAY
    return _in_any_zone(mid_month.replace(day=1), in_next_month.replace(day=1))


def timed(accepted: list[str], event: str, found: Sequence[datetime], keyed: Sequence[datetime]) -> Derived:
    """Return the answers, with how much later the first event found is than the key's first, if both have one."""
    if not found or not keyed:
        return Derived(accepted)
    return Derived(accepted, event, (found[0] - keyed[0]).total_seconds(), "s")


def placed(longitude: float, keyed: float, quantity: str = "longitude") -> Derived:
    """Return a longitude's sign as the answer, with how far the longitude is from the key's."""
    difference = angle_between(longitude, keyed) * ARCSEC_PER_DEGREE
    return Derived([sign_of(longitude).in_prose], quantity, difference, "arcsec")


@derive.register
def _sign_at_instant(facts: SignAtInstant, engine: Engine) -> Derived:
    return placed(engine.longitude(facts.body, facts.instant), facts.lon)


@derive.register
def _sign_on_date(facts: SignOnDate, engine: Engine) -> Derived:
    body = facts.body
    window = _in_any_zone(facts.date, facts.date + DAY)
    grid = Grid.covering(window, _HOUR / 6 if body is Body.MOON else _HOUR)
    degrees = engine.longitudes(body, grid)
    changes = [each.at for each in crossings(grid, degrees, SIGN_DEGREES) if window.holds(each.at)]
    answer = "DEPENDS" if changes else sign_of(degrees[grid.size // 2]).in_prose
    return timed([answer], "ingress", changes, [change.at for change in facts.changes])


@derive.register
def _retrograde_on_date(facts: RetrogradeOnDate, engine: Engine) -> Derived:
    window = _in_any_zone(facts.date, facts.date + DAY)
    grid = Grid.covering(window, _HOUR)
    degrees = engine.longitudes(facts.body, grid)
    stations = [turn.at for turn in turns(grid, degrees) if window.holds(turn.at)]
    if stations:
        answer = "DEPENDS"
    else:
        is_retrograde = rises(degrees)[grid.size // 2] < 0
        answer = "YES" if is_retrograde else "NO"
    return timed([answer], "station", stations, [station.at for station in facts.stations])


def _dates_of_only(event: str, found: Sequence[Crossing], keyed: datetime) -> Derived:
    """Return an event's dates in every zone. There are none unless it is the period's only one, and forward."""
    if len(found) != 1 or not found[0].forward:
        return Derived([])
    dates = sorted({str(found[0].at.astimezone(zone).date()) for zone in _ZONES})
    return timed(dates, event, [found[0].at], [keyed])


@derive.register
def _ingress_date(facts: IngressDate, engine: Engine) -> Derived:
    body = facts.body
    sector = SIGNS.index(facts.sign)
    period = _period(facts.period, whole_year=body is not Body.MOON)
    grid = Grid.covering(period, _HOUR if body is Body.MOON else 6 * _HOUR)
    changes = crossings(grid, engine.longitudes(body, grid), SIGN_DEGREES)
    entries = [each for each in changes if each.sector == sector and period.holds(each.at)]
    return _dates_of_only("ingress", entries, facts.at)


def lunations_in(period: Span, phase: Phase, engine: Engine) -> list[Crossing]:
    grid = Grid.covering(period, 3 * _HOUR)
    elongation = engine.longitudes(Body.MOON, grid) - engine.longitudes(Body.SUN, grid)
    found = crossings(grid, elongation, PHASE_DEGREES)
    return [each for each in found if each.sector == PHASES.index(phase) and period.holds(each.at)]


@derive.register
def _lunation_date(facts: LunationDate, engine: Engine) -> Derived:
    found = lunations_in(_period(facts.period, whole_year=False), facts.phase, engine)
    return _dates_of_only("lunation", found, facts.at)
