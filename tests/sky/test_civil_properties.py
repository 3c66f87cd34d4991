"""Clock times and local days, against zoneinfo's conversion from UTC, which is never ambiguous."""

from datetime import datetime, timedelta
from functools import cache

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from skyfacts import SkyfactsError
from skyfacts.facts.days import local_days
from skyfacts.sky.civil import resolve, zone_named
from tests.helpers import utc

SECOND, MINUTE, DAY = timedelta(seconds=1), timedelta(minutes=1), timedelta(days=1)
# Zones whose clocks have changed by half an hour, by a whole day, at midnight, or backwards in summer.
ZONES = [
    *("America/Havana", "America/New_York", "America/Sao_Paulo", "America/St_Johns", "Africa/Casablanca"),
    *(
        "Asia/Kathmandu",
        "Asia/Tehran",
        "Australia/Lord_Howe",
        "Europe/Dublin",
        "Pacific/Apia",
        "Pacific/Kwajalein",
    ),
]


def clock(instant, zone):
    return instant.astimezone(zone).replace(tzinfo=None, fold=0)


def offset(instant, zone):
    return instant.astimezone(zone).utcoffset()


@cache
def changes(name):
    """The instants at which the zone's offset changes."""
    zone, found = zone_named(name), []
    for early in (utc("1900-01-01") + 7 * week * DAY for week in range(7300)):
        late = early + 7 * DAY
        if offset(early, zone) != offset(late, zone):
            while late - early > SECOND:
                middle = early + (late - early) // SECOND // 2 * SECOND
                early, late = (
                    (middle, late) if offset(middle, zone) == offset(early, zone) else (early, middle)
                )
            found.append(late)
    return found


@st.composite
def clock_changes(draw):
    name = draw(st.sampled_from(ZONES))
    return zone_named(name), draw(st.sampled_from(changes(name)))


@given(st.sampled_from(ZONES).map(zone_named), st.datetimes(datetime(1800, 1, 1), datetime(2199, 12, 31)))
def test_what_a_clock_read_leads_back_to_the_instant(zone, naive):
    instant = utc(naive.isoformat())
    found = resolve(clock(instant, zone), zone)
    assert clock(found.instant, zone) == found.local.replace(tzinfo=None) == clock(instant, zone)
    assert (found.instant < instant) if instant.astimezone(zone).fold else (found.instant == instant)
    assert found.warning != "dst_gap_adjusted"


@given(clock_changes(), st.floats(0, 1, exclude_max=True))
def test_a_skipped_time_moves_forward_and_a_repeated_one_is_the_first(change, share):
    zone, at = change
    jump = offset(at, zone) - offset(at - SECOND, zone)
    first = min(clock(at, zone), clock(at, zone) - jump)
    into = int(share * (abs(jump) // SECOND)) * SECOND
    found = resolve(first + into, zone)
    if jump > timedelta():
        assert (found.instant, found.warning) == (at + into, "dst_gap_adjusted")
        assert found.local.replace(tzinfo=None) == first + into + jump
    else:
        assert (found.instant, found.warning) == (at + jump + into, "dst_ambiguous_earlier")
        assert clock(found.instant, zone) == clock(at + into, zone) == first + into
    for local, instant in (
        (first - SECOND, at + min(jump, timedelta()) - SECOND),
        (first + abs(jump), at - min(jump, timedelta())),
    ):
        assert resolve(local, zone)[::2] == (instant, None)


@given(clock_changes(), st.integers(-1, 1))
@example((zone_named("Pacific/Apia"), utc("2011-12-30T10:00")), -1)
@example((zone_named("America/St_Johns"), utc("2006-10-29T02:31")), 0)
@example((zone_named("America/St_Johns"), utc("2006-10-29T02:31")), 1)
@example((zone_named("America/Toronto"), utc("1919-03-31T04:30")), 0)
def test_a_local_day_runs_from_the_first_moment_with_its_date_to_the_last(change, shift):
    zone, at = change
    day = clock(at, zone).date() + shift * DAY
    minutes = (at + step * MINUTE for step in range(-4500, 4500))
    held = [instant for instant in minutes if clock(instant, zone).date() == day]
    if not held:
        with pytest.raises(SkyfactsError, match="never happened"):
            local_days(day, day, zone)
        return
    start, end = local_days(day, day, zone)
    assert held[0] - MINUTE < start <= held[0]
    assert held[-1] < end <= held[-1] + MINUTE
    assert clock(start - SECOND, zone).date() < day == clock(start, zone).date()
    assert clock(end - SECOND, zone).date() == day < clock(end, zone).date()
