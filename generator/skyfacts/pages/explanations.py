"""Why an answer is what it is: the facts of a key, in words."""

from datetime import datetime, timedelta
from functools import singledispatch

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.times import Span, date_in_prose
from skyfacts.base.zodiac import ARCSEC_PER_DEGREE, SIGN_DEGREES, Sign, sign_of
from skyfacts.formats import facts as shapes
from skyfacts.formats.sets import Entry, Item


def explain(item: Item, entry: Entry) -> str:
    sentences = [*_reasons(entry.facts, entry), item.kind.rule_in_words(item.rung, item.tolerance)]
    return " ".join(f"{sentence[0].upper()}{sentence[1:]}." for sentence in sentences if sentence)


def _clock(moment: datetime, zone: str = "UTC") -> str:
    time = f"{moment:%H:%M:%S}".removesuffix(":00")
    return f"{time} {zone} on {date_in_prose(moment)}"


def _offset(offset: str) -> str:
    return f"UTC{offset.replace('-', '−')}"


def _within_sign(lon: float) -> str:
    return f"longitude {lon}°, in {sign_of(lon).in_prose}"


def _between_boundaries(lon: float, sign: Sign) -> str:
    first = sign.first_degree
    return f"longitude {lon:.4f}°, and {sign.in_prose} runs from {first:g}° to {first + SIGN_DEGREES:g}°"


def _window(day: str, window: Span) -> str:
    return f"it is {day} somewhere from {_clock(window.start)} until {_clock(window.end)}"


def _to_utc(facts: shapes.SignAtLocalTime | shapes.RisingSign | shapes.AscendantAtLocalTime) -> str:
    return (
        f"clocks in {facts.place.name}, are at {_offset(facts.offset)} then, "
        f"so {facts.local:%H:%M} there is {_clock(facts.instant)}"
    )


def _ascendant(place: shapes.Place) -> str:
    north = "S" if place.latitude < 0 else "N"
    east = "W" if place.longitude < 0 else "E"
    where = f"{abs(place.latitude):.2f}°{north}, {abs(place.longitude):.2f}°{east}"
    return f"at {where}, the point of the ecliptic that is rising in the east"


def _in_every_zone(entry: Entry) -> str:
    return f"between UTC−12 and UTC+14 that moment falls on {len(entry.accepted)} dates, and each is right"


def _to_local(facts: shapes.LunationLocalDate | shapes.StationLocalDate) -> str:
    there = datetime.fromisoformat(f"2000-01-01T00:00{facts.offset}").utcoffset() or timedelta()
    return (
        f"clocks in {facts.place.name}, are at {_offset(facts.offset)} then, "
        f"which makes it {_clock(facts.at + there, 'local time')}"
    )


def _entry(change: shapes.SignChange) -> str:
    return f"{'moves back into' if change.retrograde else 'enters'} {change.into.in_prose} at {_clock(change.at)}"


@singledispatch
def _reasons(facts: shapes.Facts, entry: Entry) -> list[str]:
    raise SkyfactsError(
        f"the family {facts.family} has no explanation. Register one in pages/explanations.py."
    )


@_reasons.register
def _sign_at_instant(facts: shapes.SignAtInstant, entry: Entry) -> list[str]:
    return [
        f"at {_clock(facts.instant)}, {facts.body.in_prose} is at {_between_boundaries(facts.lon, facts.sign)}",
        f"the nearer boundary is {facts.boundary_margin_arcsec / ARCSEC_PER_DEGREE:.2f}° away",
    ]


@_reasons.register
def _sign_on_date(facts: shapes.SignOnDate, entry: Entry) -> list[str]:
    window = _window(date_in_prose(facts.date), facts.window)
    body = facts.body.in_prose
    sign = facts.at_start.in_prose
    if not facts.changes:
        return [window, f"{body} is in {sign} all that time"]
    changes = " and ".join(map(_entry, facts.changes))
    return [window, f"{body} starts in {sign} but {changes}, so the sign depends on the time and the zone"]


@_reasons.register
def _retrograde_on_date(facts: shapes.RetrogradeOnDate, entry: Entry) -> list[str]:
    window = _window(date_in_prose(facts.date), facts.window)
    motion = (
        "retrograde (its longitude is falling)"
        if facts.retrograde_at_start
        else "direct (its longitude is rising)"
    )
    if not facts.stations:
        return [window, f"{facts.body} is {motion} all that time"]
    turns = " and ".join(f"turns {turn.type} at {_clock(turn.at)}" for turn in facts.stations)
    return [window, f"{facts.body} starts {motion} but {turns}, so it depends on the time and the zone"]


@_reasons.register
def _ingress_date(facts: shapes.IngressDate, entry: Entry) -> list[str]:
    return [
        f"{facts.body.in_prose} reaches longitude {facts.sign.first_degree:g}°, where {facts.sign.in_prose} starts, "
        f"at {_clock(facts.at)}, and enters that sign at no other time in the period",
        _in_every_zone(entry),
    ]


def _lunation(facts: shapes.LunationDate | shapes.LunationLocalDate) -> str:
    elongation = facts.phase.elongation
    angle = f"is {elongation:g}° ahead of" if elongation else "equals"
    return f"the {facts.phase.in_prose} is when the Moon's longitude {angle} the Sun's: at {_clock(facts.at)}"


@_reasons.register
def _lunation_date(facts: shapes.LunationDate, entry: Entry) -> list[str]:
    return [_lunation(facts), _in_every_zone(entry)]


@_reasons.register
def _sign_at_local_time(facts: shapes.SignAtLocalTime, entry: Entry) -> list[str]:
    return [_to_utc(facts), f"{facts.body.in_prose} is at {_between_boundaries(facts.lon, facts.sign)}"]


@_reasons.register
def _rising_sign(facts: shapes.RisingSign, entry: Entry) -> list[str]:
    return [_to_utc(facts), f"{_ascendant(facts.place)} is at {_between_boundaries(facts.lon, facts.sign)}"]


@_reasons.register
def _sidereal_sign(facts: shapes.SiderealSign, entry: Entry) -> list[str]:
    return [
        "a sidereal longitude is the tropical one less the Lahiri ayanamsa",
        f"at {_clock(facts.instant)}, {facts.body.in_prose} is at "
        f"sidereal {_between_boundaries(facts.lon, facts.sign)}",
    ]


@_reasons.register
def _lunation_local_date(facts: shapes.LunationLocalDate, entry: Entry) -> list[str]:
    return [_lunation(facts), _to_local(facts)]


@_reasons.register
def _station_local_date(facts: shapes.StationLocalDate, entry: Entry) -> list[str]:
    change = "rising and starts to fall" if facts.type == "retrograde" else "falling and starts to rise"
    return [
        f"{facts.body} turns {facts.type} when its longitude stops {change}: at {_clock(facts.at)}",
        _to_local(facts),
    ]


@_reasons.register
def _longitude(facts: shapes.LongitudeAtInstant, entry: Entry) -> list[str]:
    return [f"at {_clock(facts.instant)}, {facts.body.in_prose} is at {_within_sign(facts.lon)}"]


@_reasons.register
def _ascendant_longitude(facts: shapes.AscendantAtLocalTime, entry: Entry) -> list[str]:
    return [_to_utc(facts), f"{_ascendant(facts.place)} is at {_within_sign(facts.lon)}"]


@_reasons.register
def _crossing_time(facts: shapes.CrossingTime, entry: Entry) -> list[str]:
    return [
        f"{facts.body.in_prose} passes {_within_sign(facts.lon)}, at {_clock(facts.at)}, "
        "and at no other time in the period"
    ]


@_reasons.register
def _aspect_time(facts: shapes.AspectTime, entry: Entry) -> list[str]:
    return [
        f"{facts.body.in_prose} is {facts.angle}° ahead of {facts.other.in_prose} in longitude "
        f"at {_clock(facts.at)}, and at no other time in the period"
    ]
