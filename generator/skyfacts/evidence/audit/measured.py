"""Deriving the answers to the families that ask for a longitude or an instant."""

from datetime import UTC, datetime, timedelta

from skyfacts.base.times import DAY, Grid, Span
from skyfacts.base.zodiac import ARCSEC_PER_DEGREE, Body, angle_between
from skyfacts.engines import Engine
from skyfacts.evidence.audit.any_zone import timed
from skyfacts.evidence.audit.local import on_the_clock
from skyfacts.evidence.audit.sampling import Derived, crossings, derive
from skyfacts.formats.facts import AscendantAtLocalTime, AspectTime, CrossingTime, LongitudeAtInstant
from skyfacts.kinds.measures import DEGREES, INSTANT

_HOUR = timedelta(hours=1)


def _measured(longitude: float, keyed: float, quantity: str) -> Derived:
    difference = angle_between(longitude, keyed) * ARCSEC_PER_DEGREE
    return Derived([DEGREES.spell(longitude)], quantity, difference, "arcsec")


@derive.register
def _longitude(facts: LongitudeAtInstant, engine: Engine) -> Derived:
    return _measured(engine.longitude(facts.body, facts.instant), facts.lon, "longitude")


@derive.register
def _ascendant(facts: AscendantAtLocalTime, engine: Engine) -> Derived:
    instant, place = on_the_clock(facts.local, facts.place), facts.place
    return _measured(engine.ascendant(instant, place.latitude, place.longitude), facts.lon, "ascendant")


def _period(keyed: Span, *, month: bool) -> Span:
    """Rebuild the period from the month or year that the key's period stands for, not from the key's edges."""
    start = datetime(keyed.middle.year, keyed.middle.month if month else 1, 1, tzinfo=UTC)
    return Span(start, (start + (32 if month else 367) * DAY).replace(day=1))


def _passages(bodies: list[Body], value: float, grid: Grid, engine: Engine) -> list[datetime]:
    first, *rest = (engine.longitudes(body, grid) for body in bodies)
    # Of two half circles, the line between the second and the first is the value.
    found = crossings(grid, first - sum(rest) - value, 180.0)
    return [each.at for each in found if (each.sector == 0) == each.forward]


def _only_passage(
    event: str, bodies: list[Body], value: float, facts: CrossingTime | AspectTime, engine: Engine
) -> Derived:
    """Find it among daily samples, and time it with closer ones. Unless there is just one, there is no answer."""
    period = _period(facts.period, month=Body.MOON in bodies)
    days = Grid.covering(period, DAY)
    near = [at for at in _passages(bodies, value, days, engine) if period.padded(_HOUR).holds(at)]
    found = []
    for at in near:
        midnight = at.replace(hour=0, minute=0, second=0, microsecond=0)
        found += _passages(bodies, value, Grid.covering(Span(midnight, midnight + DAY), 2 * _HOUR), engine)
    if len(found := list(filter(period.holds, found))) != 1:
        return Derived([])
    return timed([INSTANT.spell(found[0].timestamp())], event, found, [facts.at])


@derive.register
def _crossing_time(facts: CrossingTime, engine: Engine) -> Derived:
    return _only_passage("crossing", [facts.body], facts.lon, facts, engine)


@derive.register
def _aspect_time(facts: AspectTime, engine: Engine) -> Derived:
    return _only_passage("aspect", [facts.body, facts.other], facts.angle, facts, engine)
