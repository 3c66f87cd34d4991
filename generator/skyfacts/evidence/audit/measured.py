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
    place = facts.place
    instant = on_the_clock(facts.local, place)
    return _measured(engine.ascendant(instant, place.latitude, place.longitude), facts.lon, "ascendant")


def _period(keyed: Span, *, month: bool) -> Span:
    """Rebuild the period from the month or year that the key's period stands for, not from the key's edges."""
    start = datetime(keyed.middle.year, keyed.middle.month if month else 1, 1, tzinfo=UTC)
    just_past_the_end = start + (32 if month else 367) * DAY
    return Span(start, just_past_the_end.replace(day=1))


def _passages(bodies: list[Body], value: float, grid: Grid, engine: Engine) -> list[datetime]:
    """Find when the first body's longitude, less that of any second body, passes `value`."""
    first, *rest = (engine.longitudes(body, grid) for body in bodies)
    found = crossings(grid, first - sum(rest) - value, 180.0)
    # The first half circle is entered forwards at the value, and backwards at the point opposite.
    return [each.at for each in found if (each.sector == 0) == each.forward]


def _only_passage(
    event: str, bodies: list[Body], value: float, facts: CrossingTime | AspectTime, engine: Engine
) -> Derived:
    """Find a passage among daily samples, and time it with closer ones. Only a lone passage is an answer."""
    period = _period(facts.period, month=Body.MOON in bodies)
    days = Grid.covering(period, DAY)
    near = [at for at in _passages(bodies, value, days, engine) if period.padded(_HOUR).holds(at)]
    found = []
    for at in near:
        midnight = at.replace(hour=0, minute=0, second=0, microsecond=0)
        found += _passages(bodies, value, Grid.covering(Span(midnight, midnight + DAY), 2 * _HOUR), engine)
    found = [at for at in found if period.holds(at)]
    if len(found) != 1:
        return Derived([])
    return timed([INSTANT.spell(found[0].timestamp())], event, found, [facts.at])


@derive.register
def _crossing_time(facts: CrossingTime, engine: Engine) -> Derived:
    return _only_passage("crossing", [facts.body], facts.lon, facts, engine)


@derive.register
def _aspect_time(facts: AspectTime, engine: Engine) -> Derived:
    return _only_passage("aspect", [facts.body, facts.other], facts.angle, facts, engine)
