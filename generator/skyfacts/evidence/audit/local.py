"""Deriving the answers to the families about a named city, and to the sidereal one."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from skyfacts.base.times import DAY, Grid, Span
from skyfacts.base.zodiac import Direction
from skyfacts.engines import Engine, UnsupportedError
from skyfacts.evidence.audit.any_zone import lunations_in, placed, timed
from skyfacts.evidence.audit.sampling import Derived, derive, turns
from skyfacts.formats.facts import (
    LunationLocalDate,
    Place,
    RisingSign,
    SiderealSign,
    SignAtLocalTime,
    StationLocalDate,
)
from skyfacts.sky.civil import zone_named
from skyfacts.sky.clock import tt_days_at
from skyfacts.sky.sidereal import ayanamsa


def on_the_clock(local: datetime, place: Place) -> datetime:
    """Return the instant of the clock time in a prompt. The audit starts from that, and not from the key's instant."""
    return local.replace(tzinfo=zone_named(place.zone)).astimezone(UTC)


def _period(keyed: Span, place: Place) -> Span:
    """Rebuild the local month or year that the key's period stands for, without using the key's edges."""
    year, month = keyed.middle.year, keyed.middle.month
    is_whole_year = keyed.end - keyed.start > 40 * DAY
    start = datetime(year, 1 if is_whole_year else month, 1)
    end = datetime(year + 1, 1, 1) if is_whole_year or month == 12 else datetime(year, month + 1, 1)
    return Span(on_the_clock(start, place), on_the_clock(end, place))


@derive.register
def _sign_at_local_time(facts: SignAtLocalTime, engine: Engine) -> Derived:
    return placed(engine.longitude(facts.body, on_the_clock(facts.local, facts.place)), facts.lon)


@derive.register
def _rising_sign(facts: RisingSign, engine: Engine) -> Derived:
    place = facts.place
    instant = on_the_clock(facts.local, place)
    return placed(engine.ascendant(instant, place.latitude, place.longitude), facts.lon, "ascendant")


@derive.register
def _sidereal_sign(facts: SiderealSign, engine: Engine) -> Derived:
    try:
        longitude = engine.sidereal_longitude(facts.body, facts.instant)
    except UnsupportedError:
        # An engine with no ayanamsa of its own borrows ours, and so vouches only for the longitude.
        ours = float(ayanamsa(tt_days_at([facts.instant]))[0])
        longitude = (engine.longitude(facts.body, facts.instant) - ours) % 360.0
    return placed(longitude, facts.lon, "sidereal longitude")


def _local_date_of_only(event: str, found: Sequence[datetime], place: Place, keyed: datetime) -> Derived:
    if len(found) != 1:
        return Derived([])
    return timed([str(found[0].astimezone(zone_named(place.zone)).date())], event, found, [keyed])


@derive.register
def _lunation_local_date(facts: LunationLocalDate, engine: Engine) -> Derived:
    found = lunations_in(_period(facts.period, facts.place), facts.phase, engine)
    return _local_date_of_only("lunation", [each.at for each in found], facts.place, facts.at)


@derive.register
def _station_local_date(facts: StationLocalDate, engine: Engine) -> Derived:
    period = _period(facts.period, facts.place)
    backward = facts.type is Direction.RETROGRADE
    grid = Grid.covering(period, timedelta(hours=6))
    found = turns(grid, engine.longitudes(facts.body, grid))
    wanted = [turn.at for turn in found if turn.to_backward == backward and period.holds(turn.at)]
    return _local_date_of_only("station", wanted, facts.place, facts.at)
