"""Deriving the answers to the families about a named city, and to the sidereal one."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from skyfacts.conformance.audit.any_zone import lunations_in, placed, timed
from skyfacts.conformance.audit.sampling import Derived, Grid, Source, turns
from skyfacts.files import Json
from skyfacts.sky.civil import zone_named
from skyfacts.times import DAY, Span
from skyfacts.zodiac import Body, Direction, Phase


def _on_the_clock(local: datetime, facts: Json) -> datetime:
    return local.replace(tzinfo=zone_named(facts["place"]["zone"])).astimezone(UTC)


def _instant(facts: Json) -> datetime:
    """From the clock time in the prompt, not from the instant in the key."""
    return _on_the_clock(datetime.fromisoformat(facts["local"]), facts)


def _period(facts: Json) -> Span:
    keyed = Span.from_json(facts["period"])
    year, month = keyed.middle.year, keyed.middle.month
    ends = (datetime(year, month, 1), datetime(year + month // 12, month % 12 + 1, 1))
    if keyed.end - keyed.start > 40 * DAY:
        ends = (datetime(year, 1, 1), datetime(year + 1, 1, 1))
    return Span(*(_on_the_clock(end, facts) for end in ends))


def _sign_at_local_time(facts: Json, source: Source) -> Derived:
    return placed(float(source.longitudes(Body(facts["body"]), Grid.at(_instant(facts)))[0]), facts)


def _rising_sign(facts: Json, source: Source) -> Derived:
    place = facts["place"]
    return placed(
        source.ascendant(_instant(facts), place["latitude"], place["longitude"]), facts, "ascendant"
    )


def _sidereal_sign(facts: Json, source: Source) -> Derived:
    longitude = source.sidereal_longitude(Body(facts["body"]), datetime.fromisoformat(facts["instant"]))
    return placed(longitude, facts, "sidereal longitude")


def _local_date_of_only(event: str, found: Sequence[datetime], facts: Json) -> Derived:
    if len(found) != 1:
        return Derived([])
    return timed(
        [str(found[0].astimezone(zone_named(facts["place"]["zone"])).date())], event, found, [facts["at"]]
    )


def _lunation_local_date(facts: Json, source: Source) -> Derived:
    found = lunations_in(_period(facts), Phase(facts["phase"]), source)
    return _local_date_of_only("lunation", [each.at for each in found], facts)


def _station_local_date(facts: Json, source: Source) -> Derived:
    period, backward = _period(facts), Direction(facts["type"]) is Direction.RETROGRADE
    grid = Grid.covering(period, timedelta(hours=6))
    found = turns(grid, source.longitudes(Body(facts["body"]), grid))
    wanted = [turn.at for turn in found if turn.to_backward == backward and period.holds(turn.at)]
    return _local_date_of_only("station", wanted, facts)


DERIVATIONS = {
    "sign-at-local-time": _sign_at_local_time,
    "rising-sign": _rising_sign,
    "sidereal-sign": _sidereal_sign,
    "lunation-local-date": _lunation_local_date,
    "station-local-date": _station_local_date,
}
