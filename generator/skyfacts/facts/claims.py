"""Judging each kind of claim."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.files import Json
from skyfacts.base.times import DAY, FIRST_YEAR, LAST_YEAR, years
from skyfacts.base.zodiac import SIGN_DEGREES, Body, Direction, Sign, Zodiac, sign_of
from skyfacts.facts import lookup
from skyfacts.facts.moments import Day, StatedInstant, clock_in_prose, moment_of, place_of
from skyfacts.formats import facts as shapes
from skyfacts.formats.arguments import YEARS
from skyfacts.formats.checker import Answer
from skyfacts.formats.requests import Claim, ClaimKind, allow_only
from skyfacts.formats.shape import Shape
from skyfacts.sky.event_types import Ingress, Lunation, sign_changes, turns

_HALF_A_MONTH = 16 * DAY


class Judgement(NamedTuple):
    """The answer to a claim.

    `asked` is the claim apart from its time, `facts` decide it, and `reason` is a clause saying how.
    """

    answer: Answer
    moment: StatedInstant | Day
    asked: Json
    facts: Shape
    reason: str


def _throughout(holds: Sequence[bool]) -> Answer:
    """Answer a claim from whether it holds in each part of the time that it is about."""
    if all(holds):
        return "true"
    return "depends" if any(holds) else "false"


def degree_in_prose(longitude: float) -> str:
    """Write a longitude as a degree of its sign, rounded down so that the end of a sign never reads as 30°."""
    hundredths = longitude % SIGN_DEGREES * 100 // 1
    return f"{hundredths / 100:.2f}° {sign_of(longitude).in_prose}"


def _motion_in_prose(retrograde: bool) -> str:
    return "retrograde" if retrograde else "direct"


def _entries_in_prose(changes: Sequence[Ingress], day: Day) -> str:
    return " and ".join(
        f"enters {each.sign.in_prose} at {clock_in_prose(each.at, day.zone)}" for each in changes
    )


def _signs_in_prose(body: Body, at_start: Sign, changes: Sequence[Ingress], day: Day) -> str:
    if changes:
        return f"{body.in_prose} is in {at_start.in_prose} until it {_entries_in_prose(changes, day)}"
    return f"{body.in_prose} is in {at_start.in_prose} for the whole of {day.in_prose}"


def _sign(claim: Claim) -> Judgement:
    body = claim.required("body", claim.body)
    sign = claim.required("sign", claim.sign)
    moment = moment_of(claim)
    asked = {"body": body.value, "sign": sign.value}
    if isinstance(moment, StatedInstant):
        longitude = lookup.position(body, moment.at, claim.zodiac).longitude
        placed = shapes.SignAtInstant.of(body, moment.at, longitude)
        reason = f"{body.in_prose} is at {degree_in_prose(longitude)} {moment.in_prose}"
        return Judgement(_throughout([placed.sign is sign]), moment, asked, placed, reason)
    window = moment.window
    at_start = lookup.sky_at(window.start, claim.zodiac).sign_before(body, window.start)
    changes = lookup.ingresses(body, window, claim.zodiac)
    # A sign that is left at the window's very first instant is never held within it.
    signs = [each.sign for each in changes] + [each.leaves for each in changes if each.at > window.start]
    facts = shapes.SignOnDate(
        body=body, date=moment.day, window=window, at_start=at_start, changes=sign_changes(changes)
    )
    answer = _throughout([each is sign for each in signs or [at_start]])
    return Judgement(answer, moment, asked, facts, _signs_in_prose(body, at_start, changes, moment))


def _retrograde(claim: Claim) -> Judgement:
    body = claim.required("body", claim.body)
    moment = moment_of(claim)
    if isinstance(moment, Day):
        return _retrograde_on(body, moment)
    speed = lookup.position(body, moment.at).degrees_per_day
    rounded = round(speed, shapes.DEGREE_DECIMALS)
    facts = shapes.MotionAtInstant(
        body=body, instant=moment.at, retrograde=speed < 0, degrees_per_day=rounded
    )
    reason = f"{body.in_prose} is {_motion_in_prose(speed < 0)} {moment.in_prose}, moving {speed:+.4f}° a day"
    return Judgement(_throughout([speed < 0]), moment, {"body": body.value}, facts, reason)


def _retrograde_on(body: Body, day: Day) -> Judgement:
    window = day.window
    at_start = lookup.sky_at(window.start).retrograde_before(body, window.start)
    stations = lookup.stations(body, window)
    states = [station.type is Direction.RETROGRADE for station in stations]
    if not stations or stations[0].at > window.start:
        states.append(at_start)
    facts = shapes.MotionOnDate(
        body=body, date=day.day, window=window, retrograde_at_start=at_start, stations=turns(stations)
    )
    reason = f"{body.in_prose} is {_motion_in_prose(at_start)} for the whole of {day.in_prose}"
    if stations:
        reason = f"{body.in_prose} turns {stations[0].type} at {clock_in_prose(stations[0].at, day.zone)}"
    return Judgement(_throughout(states), day, {"body": body.value}, facts, reason)


def _happens(found: Sequence[Ingress] | Sequence[Lunation], day: Day) -> Answer:
    """Answer a claim that an event is on a date. With no zone, an event is on that date in only some of them."""
    if not found:
        return "false"
    return "true" if day.zone else "depends"


def _only_somewhere(day: Day) -> str:
    return "" if day.zone else ", which is that date in only some time zones"


def _nearest_in_prose(entry: Ingress, day: Day) -> str:
    """Say when the nearest entry is. Near either end of the engine's years, a nearer one may lie outside them."""
    to_the_entry = day.window.distance_to_edge(entry.at)
    to_the_years_end = years(FIRST_YEAR, LAST_YEAR).distance_to_edge(day.window.middle)
    is_sure = to_the_entry <= to_the_years_end
    among = "" if is_sure else f" {YEARS}"
    return f"its nearest entry into {entry.sign.in_prose}{among} is at {clock_in_prose(entry.at, day.zone)}"


def _ingress(claim: Claim) -> Judgement:
    body = claim.required("body", claim.body)
    sign = claim.required("sign", claim.sign)
    day = Day.of(claim)
    changes = [each for each in lookup.ingresses(body, day.window, claim.zodiac) if day.includes(each.at)]
    found = [change for change in changes if change.sign is sign][:1]
    at_start = lookup.sky_at(day.window.start, claim.zodiac).sign_before(body, day.window.start)
    facts = shapes.IngressOnDate(
        body=body,
        sign=sign,
        window=day.window,
        at=found[0].at if found else None,
        retrograde=found[0].retrograde if found else None,
        at_start=at_start,
        others=sign_changes(change for change in changes if change not in found),
    )
    reason = f"{body.in_prose} {_entries_in_prose(found, day)}{_only_somewhere(day)}"
    if not found:
        nearest = lookup.nearest_ingress(body, sign, day.window, claim.zodiac)
        facts.nearest = sign_changes([nearest])[0]
        reason = f"{_signs_in_prose(body, at_start, changes, day)}; {_nearest_in_prose(nearest, day)}"
    return Judgement(_happens(found, day), day, {"body": body.value, "sign": sign.value}, facts, reason)


def _phase(claim: Claim) -> Judgement:
    phase = claim.required("phase", claim.phase)
    day = Day.of(claim)
    if claim.body not in (None, Body.MOON):
        raise SkyfactsError("body must be the Moon for the kind phase, or be left out")
    alike = [each for each in lookup.lunations(day.window.padded(_HALF_A_MONTH)) if each.phase is phase]
    found = [each for each in alike if day.window.holds(each.at) and day.includes(each.at)]
    nearest_at = min((each.at for each in alike), key=day.window.distance_to_edge)
    nearest = shapes.PhaseAt(at=nearest_at, phase=phase)
    facts = shapes.PhaseOnDate(
        phase=phase, window=day.window, at=found[0].at if found else None, nearest=nearest
    )
    when = f"{phase.in_prose} is at {clock_in_prose(nearest.at, day.zone)}"
    reason = f"the {when}{_only_somewhere(day)}" if found else f"the nearest {when}"
    return Judgement(_happens(found, day), day, {"phase": phase.value}, facts, reason)


def _rising(claim: Claim) -> Judgement:
    sign = claim.required("sign", claim.sign)
    place = place_of(claim)
    moment = StatedInstant.of(claim)
    longitude = lookup.rising_degree(moment.at, place, claim.zodiac)
    facts = shapes.Ascendant(instant=moment.at, lon=longitude, sign=sign_of(longitude))
    reason = f"the ascendant is at {degree_in_prose(longitude)} {moment.in_prose}"
    asked = {"sign": sign.value, "latitude": place[0], "longitude": place[1]}
    return Judgement(_throughout([facts.sign is sign]), moment, asked, facts, reason)


_WHEN = ("instant", "date", "local", "zone")
_ANY_KIND = ("zodiac", "place", "latitude", "longitude")
# For each kind of claim, what judges it, and the arguments that it takes besides those above.
_JUDGES: dict[ClaimKind, tuple[Callable[[Claim], Judgement], tuple[str, ...]]] = {
    ClaimKind.SIGN: (_sign, ("body", "sign", *_WHEN)),
    ClaimKind.RETROGRADE: (_retrograde, ("body", *_WHEN)),
    ClaimKind.INGRESS: (_ingress, ("body", "sign", "date", "zone")),
    ClaimKind.PHASE: (_phase, ("phase", "date", "zone", "body")),
    ClaimKind.RISING: (_rising, ("sign", "instant", "local", "zone")),
}


def judge(claim: Claim) -> Judgement:
    judge_kind, names = _JUDGES[claim.kind]
    allow_only(sorted(claim.model_fields_set), ("kind", *names, *_ANY_KIND), f"the kind {claim.kind}")
    judgement = judge_kind(claim)
    asked = {"kind": claim.kind.value, **judgement.asked, **judgement.moment.asked}
    if claim.zodiac is Zodiac.TROPICAL or "sign" not in asked:
        return judgement._replace(asked=asked)
    reason = f"in the Lahiri sidereal zodiac, {judgement.reason}"
    return judgement._replace(asked=asked | {"zodiac": claim.zodiac.value}, reason=reason)
