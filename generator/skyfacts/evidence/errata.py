"""Which frozen questions change their answer under a reading that their prompts do not rule out."""

from collections.abc import Callable
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from skyfacts.base.times import DAY, Grid, Span, utc_midnight
from skyfacts.base.zodiac import PHASE_DEGREES, Body, Direction, sign_of
from skyfacts.evidence.audit.sampling import crossings, rises, turns
from skyfacts.evidence.references import conformance_folder
from skyfacts.evidence.viewpoints import Site, right_ascensions, topocentric_longitudes
from skyfacts.formats.comparisons import Affected, Errata
from skyfacts.formats.facts import (
    Facts,
    LunationLocalDate,
    Place,
    RetrogradeOnDate,
    SignAtLocalTime,
    SignOnDate,
    StationLocalDate,
)
from skyfacts.formats.sets import Entry
from skyfacts.kinds.exact import DEPENDS, NO, YES
from skyfacts.questions.capacity import usable_count
from skyfacts.questions.plan import Plan
from skyfacts.sets import published_set
from skyfacts.sky.civil import zone_named
from skyfacts.sky.clock import tt_days_at, tt_days_on

_VERSIONS = ("v0", "v1")
_FAR_ZONE_HOURS = 10
_HOUR = timedelta(hours=1)
# The two kinds of station are days apart at most, and parallax moves a phase by two hours at most.
_STATION_REACH = 20 * DAY
_PHASE_REACH = 3 * _HOUR


def record_path() -> Path:
    return conformance_folder() / "errata.json"


def _local_date(instant: datetime, place: Place) -> str:
    return str(instant.astimezone(zone_named(place.zone)).date())


def _site(place: Place) -> Site:
    return Site.geodetic(place.longitude, place.latitude)


def retrograde_by_right_ascension(facts: RetrogradeOnDate) -> str:
    grid = Grid.covering(facts.window, _HOUR)
    angles = right_ascensions(facts.body, tt_days_on(grid))
    if any(facts.window.holds(turn.at) for turn in turns(grid, angles)):
        return DEPENDS
    return YES if rises(angles)[grid.size // 2] < 0 else NO


def station_by_right_ascension(facts: StationLocalDate) -> str:
    grid = Grid.covering(Span(facts.at, facts.at).padded(_STATION_REACH), 3 * _HOUR)
    found = turns(grid, right_ascensions(facts.body, tt_days_on(grid)))
    (at,) = (turn.at for turn in found if turn.to_backward == (facts.type is Direction.RETROGRADE))
    return _local_date(at, facts.place)


def sign_from_the_city(facts: SignAtLocalTime) -> str:
    (longitude,) = topocentric_longitudes(facts.body, _site(facts.place), tt_days_at([facts.instant]))
    return sign_of(longitude).in_prose


def lunation_from_the_city(facts: LunationLocalDate) -> str:
    grid = Grid.covering(Span(facts.at, facts.at).padded(_PHASE_REACH), _HOUR / 6)
    site = _site(facts.place)
    days = tt_days_on(grid)
    moon, sun = (topocentric_longitudes(body, site, days) for body in (Body.MOON, Body.SUN))
    (crossing,) = crossings(grid, moon - sun, PHASE_DEGREES)
    return _local_date(crossing.at, facts.place)


def depends_in_near_zones(facts: SignOnDate | RetrogradeOnDate) -> str | None:
    midnight = utc_midnight(facts.date)
    window = Span(midnight, midnight + DAY).padded(_FAR_ZONE_HOURS * _HOUR)
    events = facts.changes if isinstance(facts, SignOnDate) else facts.stations
    return DEPENDS if any(window.holds(event.at) for event in events) else None


def _affected(
    version: str,
    kind: type[Facts],
    reading: Callable[[Any], str | None],
    concerns: Callable[[Entry], bool] = lambda _: True,
) -> Affected:
    entries = [e for e in published_set(version).key.values() if isinstance(e.facts, kind) and concerns(e)]
    ids = [entry.id for entry in entries if reading(entry.facts) not in entry.accepted]
    return Affected(version=version, family=kind.family, among=len(entries), ids=ids)


def measure(stations: Plan) -> Errata:
    """Count the questions that each other reading affects.

    `stations` is the plan of a private set that wants every station which version 1's rules can ask about.
    """
    prompts = [item.prompt for version in _VERSIONS for item in published_set(version).items]
    return Errata(
        by_right_ascension=[
            _affected("v0", RetrogradeOnDate, retrograde_by_right_ascension),
            _affected("v1", StationLocalDate, station_by_right_ascension),
        ],
        from_the_city=[
            _affected("v1", SignAtLocalTime, sign_from_the_city, lambda each: each.facts.topic == Body.MOON),
            _affected("v1", LunationLocalDate, lunation_from_the_city),
        ],
        only_in_far_zones=[
            _affected("v0", kind, depends_in_near_zones, lambda each: each.answer == DEPENDS)
            for kind in (SignOnDate, RetrogradeOnDate)
        ],
        far_zone_hours=_FAR_ZONE_HOURS,
        stations_to_ask=usable_count(stations, *stations.families),
        prompts=len(prompts),
        prompts_without_zodiac=sum("tropical" not in each and "sidereal" not in each for each in prompts),
    )
