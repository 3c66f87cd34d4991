"""The programs of the trial: each with faults that we know, with one that we do not, or with none."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from math import radians
from random import Random
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from skyfacts.base.times import julian_date
from skyfacts.base.zodiac import ARCSEC_PER_DEGREE, Body
from skyfacts.evidence.planted.apps import (
    App,
    Longitudes,
    astronomy_engine,
    ayanamsa,
    lahiri,
    pyephem,
    rough_houses,
    swe,
    swiss,
    swiss_houses,
    zone_offset,
)
from skyfacts.sky.civil import zone_named

EXACT = "Swiss Ephemeris"
COARSE = "Astronomy Engine"
_HOUR = timedelta(hours=1)


class Bug(NamedTuple):
    """What is wrong with a program, the known faults that it amounts to, and how to plant it.

    `flags` and `delta_ts` are how the library is called, and `steps` replace those of an `App`.
    """

    what: str
    faults: tuple[str, ...]
    steps: dict[str, Any]
    flags: tuple[str, ...] = ()
    delta_ts: int = 1

    def together_with(self, other: "Bug") -> "Bug":
        return Bug(
            f"{self.what}, and {other.what[0].lower()}{other.what[1:]}",
            self.faults + other.faults,
            self.steps | other.steps,
            self.flags + other.flags,
            self.delta_ts * other.delta_ts,
        )


class Case(NamedTuple):
    what: str
    library: str
    app: App
    faults: tuple[str, ...] = ()
    is_correct: bool = False


def _bug(what: str, *faults: str, flag: str = "", delta_ts: int = 1, **steps: Any) -> Bug:
    return Bug(what, faults, steps, (flag,) if flag else (), delta_ts)


def _later(**length: float) -> Callable[[datetime], datetime]:
    return lambda instant: instant + timedelta(**length)


def _standard_offset(local: datetime, zone: ZoneInfo) -> timedelta:
    return zone_offset(local, zone) - (zone.dst(local) or timedelta())


def _todays_standard_offset(_: datetime, zone: ZoneInfo) -> timedelta:
    return min(zone_offset(datetime(2024, month, 15), zone) for month in (1, 7))


def _in_hours(whole: Callable[[float], int], offset: Any = zone_offset) -> Any:
    return lambda local, zone: whole(offset(local, zone) / _HOUR) * _HOUR


def _offset_as_if_utc(local: datetime, zone: ZoneInfo) -> timedelta:
    return local.replace(tzinfo=UTC).astimezone(zone).utcoffset() or timedelta()


def _minutes_always_added(local: datetime, zone: ZoneInfo) -> timedelta:
    offset = zone_offset(local, zone)
    return int(offset / _HOUR) * _HOUR + abs(offset) % _HOUR


def _next_month(instant: datetime) -> datetime:
    """Roll over as JavaScript's Date does, whose months count from zero."""
    first = instant.replace(year=instant.year + instant.month // 12, month=instant.month % 12 + 1, day=1)
    return first + timedelta(days=instant.day - 1)


def _read_in(zone: str) -> Callable[[datetime], datetime]:
    return lambda instant: instant.replace(tzinfo=zone_named(zone)).astimezone(UTC)


def _plus_delta_t(instant: datetime) -> datetime:
    return instant + timedelta(days=swe().deltat(julian_date(instant)))


def _minus_lost(angle: float) -> float:
    return abs(angle) if angle > -1 else angle


def _sidereal_houses(instant: datetime, latitude: float, longitude: float, letter: str) -> list[float]:
    swe().set_sid_mode(swe().SIDM_LAHIRI)
    day = julian_date(instant)
    return list(swe().houses_ex(day, latitude, longitude, letter.encode(), swe().FLG_SIDEREAL)[0])


def _from_the_second_house(instant: datetime, latitude: float, longitude: float, letter: str) -> list[float]:
    first, *others = swiss_houses(instant, latitude, longitude, letter)
    return [*others, first]


def _noise(arcsec: float) -> Callable[[float], float]:
    return lambda angle: angle + Random(f"{angle:.3f}").uniform(-arcsec, arcsec) / ARCSEC_PER_DEGREE


def _to_hundredths(angle: float) -> float:
    return round(angle, 2)


def _moon_ahead(body: Body, instant: datetime) -> float:
    return swiss()(body, instant) + (0.1 if body is Body.MOON else 0.0)


_NO_NUTATION = _bug("No nutation", "no-nutation", flag="NONUT")
_NO_ABERRATION = _bug("No aberration", "no-aberration", flag="NOABERR")
_GEOMETRIC = _bug("Geometric positions", "geometric", flag="TRUEPOS")
_UTC_AS_TT = _bug("No ΔT", "utc-as-tt", delta_ts=0)
_AN_HOUR_EARLY = _bug("An hour early", "clock-offset", clock=_later(hours=-1))
_MIDNIGHT = _bug("Always midnight", "time-ignored", clock=lambda at: at.replace(hour=0, minute=0, second=0))
_J2000 = _bug("The equinox of J2000", "j2000", flag="J2000")
_SIDEREAL = _bug("Sidereal for tropical", "sidereal", flag="SIDEREAL")
_HELIOCENTRIC = _bug("Heliocentric positions", "heliocentric", flag="HELCTR")
_RADIANS = _bug("Radians", "radians", angle=radians)
_FAGAN = _bug("The ayanamsa of Fagan and Bradley", "ayanamsa", ayanamsa=ayanamsa("FAGAN_BRADLEY"))
_WEST = _bug("West positive", "east-west", east=lambda angle: -angle)
_SOUTH = _bug("South positive", "north-south", north=lambda angle: -angle)
_DESCENDANT = _bug("The descendant for the ascendant", "descendant", rising=lambda angle: angle + 180)
_PORPHYRY = _bug("Always Porphyry", "house-system", letter=lambda _: "O")
_WHOLE_SIGNS = _bug("Always whole signs", "house-system", letter=lambda _: "W")
_STANDARD_TIME = _bug("No summer time", "no-summer-time", offset=_standard_offset)

# These are planted in both an exact and a coarse library.
_IN_THE_SKY = (
    _NO_NUTATION,
    _NO_ABERRATION,
    _GEOMETRIC,
    _UTC_AS_TT,
    _AN_HOUR_EARLY,
    _bug("5½ hours late", "clock-offset", clock=_later(hours=5.5)),
    _bug("Half a day late", "clock-offset", clock=_later(hours=12)),
    _bug("Half a day late, in the houses alone", "clock-offset", house_clock=_later(hours=12)),
    _bug("Dates taken as Julian", "clock-offset", clock=_later(days=13)),
    _MIDNIGHT,
    _bug("Always noon", "time-ignored", clock=lambda at: at.replace(hour=12, minute=0, second=0)),
    _J2000,
    _SIDEREAL,
    _bug("Sidereal houses", "sidereal", houses=_sidereal_houses),
    _HELIOCENTRIC,
    _RADIANS,
    _FAGAN,
    _bug("Krishnamurti's ayanamsa", "ayanamsa", ayanamsa=ayanamsa("KRISHNAMURTI")),
    _bug("An ayanamsa of 24° in every year", "ayanamsa", ayanamsa=lambda _: 24.0),
    _bug("No ayanamsa", "ayanamsa", ayanamsa=lambda _: 0.0),
    _WEST,
    _bug("West taken as east", "east-west", east=abs),
    _SOUTH,
    _bug("South taken as north", "north-south", north=abs),
    _DESCENDANT,
    _bug("An ascendant by atan", "descendant", rising=lambda angle: (angle + 90) % 180 - 90),
    _PORPHYRY,
    _WHOLE_SIGNS,
    _bug("Always Placidus", "house-system", letter=lambda _: "P"),
    _NO_NUTATION.together_with(_NO_ABERRATION),
    _NO_NUTATION.together_with(_UTC_AS_TT),
    _GEOMETRIC.together_with(_UTC_AS_TT),
    _J2000.together_with(_NO_ABERRATION),
    _J2000.together_with(_FAGAN),
    _J2000.together_with(_HELIOCENTRIC),
    _SIDEREAL.together_with(_AN_HOUR_EARLY),
    _RADIANS.together_with(_MIDNIGHT),
    _RADIANS.together_with(_FAGAN),
    _AN_HOUR_EARLY.together_with(_UTC_AS_TT),
    _AN_HOUR_EARLY.together_with(_WEST),
    _AN_HOUR_EARLY.together_with(_SOUTH),
    _AN_HOUR_EARLY.together_with(_DESCENDANT),
    _SOUTH.together_with(_DESCENDANT),
    _WEST.together_with(_SOUTH),
    _WEST.together_with(_DESCENDANT),
    _WEST.together_with(_WHOLE_SIGNS),
    _bug("Minutes dropped", clock=lambda at: at.replace(minute=0, second=0)),
    _bug("Seconds dropped", clock=lambda at: at.replace(second=0)),
    _bug("Months counted from zero", clock=_next_month),
    _bug("Radians, and months counted from zero", "radians", angle=radians, clock=_next_month),
    _bug("No aberration, rounded to 0.01°", "no-aberration", flag="NOABERR", angle=_to_hundredths),
    _bug("No ΔT, with up to 30″ of noise", "utc-as-tt", delta_ts=0, angle=_noise(30.0)),
    _bug("A 12-hour clock", clock=lambda at: at.replace(hour=at.hour % 12)),
    _bug("UTC read as New York's time", clock=_read_in("America/New_York")),
    _bug("UTC read as Berlin's time", clock=_read_in("Europe/Berlin")),
    _bug("ΔT added twice", delta_ts=2),
    _bug("ΔT added for the houses", house_clock=_plus_delta_t),
    _bug("No minus sign on a latitude above −1°", north=_minus_lost),
    _bug("No minus sign on a longitude above −1°", east=_minus_lost),
    _bug("A longitude in whole degrees", east=int),
    _bug("Angles in whole degrees", angle=int),
    _bug("Every cusp 0.9° off", cusp=lambda angle: angle + 0.9),
    _bug("Always Alcabitius, which we do not have", letter=lambda _: "B"),
    _bug("The ayanamsa added", ayanamsa=lambda at: -lahiri(at)),
)
# These need Swiss Ephemeris, or no ephemeris at all.
_IN_SWISS_ALONE = (
    _bug("Right ascension for longitude", flag="EQUATORIAL"),
    _bug("As seen from London", flag="TOPOCTR"),
    _bug("The Moon 0.1° ahead", bodies=_moon_ahead),
    _bug("Cusps counted from the second house", houses=_from_the_second_house),
    _bug("The same angle for everything", angle=lambda _: 3.0),
    _bug("Random angles", angle=_noise(180 * ARCSEC_PER_DEGREE)),
)
_IN_THE_ZONES = (
    _STANDARD_TIME,
    _bug("Each zone's standard offset of 2024", "no-summer-time", offset=_todays_standard_offset),
    _bug("Offsets cut to whole hours", "whole-hours", offset=_in_hours(int)),
    _bug("Offsets rounded to whole hours", "whole-hours", offset=_in_hours(round)),
    _bug(
        "Standard offsets in whole hours",
        "no-summer-time",
        "whole-hours",
        offset=_in_hours(int, _standard_offset),
    ),
    _bug("The offset looked up as if the clock time were UTC", offset=_offset_as_if_utc),
    _bug("Each zone's offset of January", offset=lambda at, zone: zone_offset(at.replace(month=1), zone)),
    _bug("−3:30 taken as −3 hours plus 30 minutes", offset=_minutes_always_added),
    _bug("Offsets with the wrong sign", offset=lambda at, zone: -zone_offset(at, zone)),
    _bug("The zone ignored", offset=lambda at, zone: timedelta()),
)


def _planted(bug: Bug, name: str, library: Callable[..., Longitudes], app: App) -> Case:
    steps: dict[str, Any] = {"bodies": library(*bug.flags, delta_ts=bug.delta_ts)} | bug.steps
    return Case(bug.what, name, replace(app, **steps), bug.faults)


def cases() -> Iterator[Case]:
    coarse = App(astronomy_engine(), rough_houses)
    for bug in _IN_THE_SKY:
        yield _planted(bug, EXACT, swiss, App())
        yield _planted(bug, COARSE, astronomy_engine, coarse)
    for bug in _IN_SWISS_ALONE:
        yield _planted(bug, EXACT, swiss, App())
    for bug in _IN_THE_ZONES:
        yield _planted(bug, "zoneinfo", swiss, App())
    astrometric = App(pyephem(astrometric=True))
    yield Case("Its astrometric place of date", "PyEphem", astrometric, ("no-nutation", "no-aberration"))
    for what, library, app in (
        ("With its data files", EXACT, App()),
        ("Without its data files", EXACT, App(swiss("MOSEPH"))),
        ("Rounded to 0.01°", EXACT, App(angle=_to_hundredths)),
        ("With up to 30″ of noise", EXACT, App(angle=_noise(30.0))),
        ("With the ayanamsa of True Citra", EXACT, App(ayanamsa=ayanamsa("TRUE_CITRA"))),
        ("With a fixed obliquity for the houses", COARSE, coarse),
        ("Its apparent place", "PyEphem", App(pyephem())),
    ):
        yield Case(what, library, app, is_correct=True)
