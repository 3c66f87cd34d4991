"""Judging the claims that hold for a while: a sign, a direction, an aspect within an orb, a house."""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.files import Json
from skyfacts.base.times import Span
from skyfacts.base.zodiac import SIGN_DEGREES, AnyBody, Body, Direction, Sign, Zodiac, angle_between, sign_of
from skyfacts.facts import lookup
from skyfacts.facts.judgement import Aspect, Judgement, body_of, throughout
from skyfacts.facts.moments import Day, StatedInstant, clock_in_prose, moment_of, place_of
from skyfacts.facts.positions import cusps_at, moon_phase
from skyfacts.facts.prose import degree_in_prose, motion_in_prose
from skyfacts.formats import facts as shapes
from skyfacts.formats.facts import DEGREE_DECIMALS
from skyfacts.formats.requests import Claim, Trend
from skyfacts.sky.event_types import Ingress, sign_changes, turns
from skyfacts.sky.events import Sky
from skyfacts.sky.houses import house_of


class _Glance(NamedTuple):
    """Whether a condition holds at an instant, with the facts that decide it and words for them that follow "is"."""

    holds: bool
    facts: Json
    words: str


class _Condition(NamedTuple):
    """A part of a claim. `changes` gives the times in a span at which it may begin or cease to hold."""

    at: Callable[[datetime], _Glance]
    changes: Callable[[Span], Iterable[datetime]]


def _passages(
    span: Span, zodiac: Zodiac, body: AnyBody, other: AnyBody | None, angles: Iterable[float]
) -> list[datetime]:
    course = Sky(span, zodiac).course(body, other)
    return [passage.at for angle in angles for passage in course.passages(angle % 360.0, span)]


def _in_sign(body: AnyBody, sign: Sign, degree: int | None, zodiac: Zodiac) -> _Condition:
    first = sign.first_degree + (degree or 0)
    end = first + (SIGN_DEGREES if degree is None else 1)

    def at(instant: datetime) -> _Glance:
        longitude = lookup.position(body, instant, zodiac).longitude
        facts = {"lon": round(longitude, DEGREE_DECIMALS), "sign": sign_of(longitude).value}
        return _Glance(first <= longitude < end, facts, f"at {degree_in_prose(longitude)}")

    return _Condition(at, lambda span: _passages(span, zodiac, body, None, (first, end)))


def _moving_backward(body: AnyBody) -> _Condition:
    def at(instant: datetime) -> _Glance:
        speed = lookup.position(body, instant).degrees_per_day
        facts = {"retrograde": speed < 0, "degreesPerDay": round(speed, DEGREE_DECIMALS)}
        return _Glance(speed < 0, facts, motion_in_prose(speed < 0))

    return _Condition(at, lambda span: [station.at for station in lookup.stations(body, span)])


def _trending(trend: Trend) -> _Condition:
    def at(instant: datetime) -> _Glance:
        phase = moon_phase(*(lookup.position(body, instant).longitude for body in (Body.MOON, Body.SUN)))
        words = f"{phase['name']} ({phase['illuminated']:.0%} lit)"
        return _Glance(phase["waxing"] == (trend is Trend.WAXING), {"moonPhase": phase}, words)

    return _Condition(at, lambda span: [lunation.at for lunation in lookup.lunations(span)])


def separation_at(aspect: Aspect, instant: datetime, zodiac: Zodiac) -> float:
    """Return the body's longitude minus the other's, or minus the fixed one."""
    target = lookup.position(aspect.other, instant, zodiac).longitude if aspect.other else aspect.lon or 0.0
    return (lookup.position(aspect.body, instant, zodiac).longitude - target) % 360.0


def separation_in_prose(aspect: Aspect, separation: float) -> str:
    other = aspect.other.in_prose if aspect.other else degree_in_prose(aspect.lon or 0.0)
    return f"{abs(angle_between(separation, 0.0)):.2f}° from {other}"


def _within_orb(aspect: Aspect, orb: float, zodiac: Zodiac) -> _Condition:
    def at(instant: datetime) -> _Glance:
        separation = separation_at(aspect, instant, zodiac)
        off = min(abs(angle_between(separation, angle)) for angle in aspect.angles)
        facts = {"separation": round(separation, DEGREE_DECIMALS), "orb": round(off, DEGREE_DECIMALS)}
        return _Glance(off <= orb, facts, f"{separation_in_prose(aspect, separation)} (an orb of {off:.2f}°)")

    edges = [(aspect.lon or 0.0) + angle + side for angle in aspect.angles for side in (-orb, orb)]
    return _Condition(at, lambda span: _passages(span, zodiac, aspect.body, aspect.other, edges))


def _glance_at(conditions: Sequence[_Condition], instant: datetime) -> _Glance:
    glances = [condition.at(instant) for condition in conditions]
    return _Glance(
        all(each.holds for each in glances),
        {name: value for each in glances for name, value in each.facts.items()},
        " and ".join(each.words for each in glances),
    )


def _joined(spans: Iterable[Span]) -> list[Span]:
    joined: list[Span] = []
    for span in spans:
        if joined and joined[-1].end == span.start:
            joined[-1] = Span(joined[-1].start, span.end)
        else:
            joined.append(span)
    return joined


def _all_hold(
    body: AnyBody, conditions: Sequence[_Condition], moment: StatedInstant | Day, asked: Json
) -> Judgement:
    """Judge a claim that some conditions hold of a body. A date is cut wherever one of them may change."""
    if isinstance(moment, StatedInstant):
        holds, facts, words = _glance_at(conditions, moment.at)
        return Judgement(
            throughout([holds]), moment, asked, facts, f"{body.in_prose} is {words} {moment.in_prose}"
        )

    window = moment.window
    cuts = {*window, *(at for condition in conditions for at in condition.changes(window))}
    parts = {Span(*ends): _glance_at(conditions, Span(*ends).middle).holds for ends in pairwise(sorted(cuts))}
    held = _joined(part for part, holds in parts.items() if holds)
    start, end = (_glance_at(conditions, edge) for edge in window)
    facts = {
        "window": window.as_json(),
        "atStart": start.facts,
        "atEnd": end.facts,
        "holds": [span.as_json() for span in held],
    }
    answer = throughout(list(parts.values()))
    reason = f"{body.in_prose} is {start.words} at the start of {moment.in_prose}, and {end.words} at its end"
    if answer == "depends":
        times = (" until ".join(clock_in_prose(edge, moment.zone) for edge in span) for span in held)
        reason += f"; it is true from {' and from '.join(times)}"
    return Judgement(answer, moment, asked, facts, reason)


def entries_in_prose(changes: Sequence[Ingress], day: Day) -> str:
    return " and ".join(
        f"enters {each.sign.in_prose} at {clock_in_prose(each.at, day.zone)}" for each in changes
    )


def signs_in_prose(body: AnyBody, at_start: Sign, changes: Sequence[Ingress], day: Day) -> str:
    if changes:
        return f"{body.in_prose} is in {at_start.in_prose} until it {entries_in_prose(changes, day)}"
    return f"{body.in_prose} is in {at_start.in_prose} for the whole of {day.in_prose}"


def _is_at(longitude: float, sign: Sign, degree: int | None) -> bool:
    return sign_of(longitude) is sign and degree in (None, int(longitude % SIGN_DEGREES))


def _sign_asked(sign: Sign, degree: int | None) -> Json:
    return {"sign": sign.value} if degree is None else {"sign": sign.value, "degree": degree}


def sign(claim: Claim) -> Judgement:
    body = body_of(claim)
    claimed = claim.required("sign", claim.sign)
    moment = moment_of(claim)
    asked = {"body": body.value, **_sign_asked(claimed, claim.degree)}
    if isinstance(moment, StatedInstant):
        longitude = lookup.position(body, moment.at, claim.zodiac).longitude
        placed = shapes.PlacedAtInstant.of(body, moment.at, longitude)
        reason = f"{body.in_prose} is at {degree_in_prose(longitude)} {moment.in_prose}"
        answer = throughout([_is_at(longitude, claimed, claim.degree)])
        return Judgement(answer, moment, asked, placed.as_json(), reason)
    if claim.degree is not None:
        return _all_hold(body, [_in_sign(body, claimed, claim.degree, claim.zodiac)], moment, asked)
    window = moment.window
    at_start = lookup.sky_at(window.start, claim.zodiac).sign_before(body, window.start)
    changes = lookup.ingresses(body, window, claim.zodiac)
    # A sign that is left at the window's very first instant is never held within it.
    signs = [each.sign for each in changes] + [each.leaves for each in changes if each.at > window.start]
    facts = shapes.PlacedOnDate(
        body=body, date=moment.day, window=window, at_start=at_start, changes=sign_changes(changes)
    )
    answer = throughout([each is claimed for each in signs or [at_start]])
    return Judgement(answer, moment, asked, facts.as_json(), signs_in_prose(body, at_start, changes, moment))


def retrograde(claim: Claim) -> Judgement:
    body = body_of(claim)
    moment = moment_of(claim)
    asked = {"body": body.value}
    if claim.sign:
        conditions = [_moving_backward(body), _in_sign(body, claim.sign, None, claim.zodiac)]
        return _all_hold(body, conditions, moment, asked | {"sign": claim.sign.value})
    if isinstance(moment, Day):
        return _retrograde_on(body, moment)
    speed = lookup.position(body, moment.at).degrees_per_day
    facts = shapes.MotionAtInstant(
        body=body, instant=moment.at, retrograde=speed < 0, degrees_per_day=round(speed, DEGREE_DECIMALS)
    )
    reason = f"{body.in_prose} is {motion_in_prose(speed < 0)} {moment.in_prose}, moving {speed:+.4f}° a day"
    return Judgement(throughout([speed < 0]), moment, asked, facts.as_json(), reason)


def _retrograde_on(body: AnyBody, day: Day) -> Judgement:
    window = day.window
    at_start = lookup.sky_at(window.start).retrograde_before(body, window.start)
    stations = lookup.stations(body, window)
    states = [station.type is Direction.RETROGRADE for station in stations]
    if not stations or stations[0].at > window.start:
        states.append(at_start)
    facts = shapes.MotionOnDate(
        body=body, date=day.day, window=window, retrograde_at_start=at_start, stations=turns(stations)
    )
    reason = f"{body.in_prose} is {motion_in_prose(at_start)} for the whole of {day.in_prose}"
    if stations:
        turning = (f"turns {each.type} at {clock_in_prose(each.at, day.zone)}" for each in stations)
        reason = f"{body.in_prose} {' and '.join(turning)}"
    return Judgement(throughout(states), day, {"body": body.value}, facts.as_json(), reason)


def waxing_or_waning(claim: Claim, trend: Trend) -> Judgement:
    conditions = [_trending(trend)]
    asked = {"phase": trend.value}
    if claim.sign:
        conditions.append(_in_sign(Body.MOON, claim.sign, None, claim.zodiac))
        asked["sign"] = claim.sign.value
    return _all_hold(Body.MOON, conditions, moment_of(claim), asked)


def aspect_within_orb(claim: Claim, orb: float) -> Judgement:
    aspect = Aspect.of(claim)
    return _all_hold(
        aspect.body, [_within_orb(aspect, orb, claim.zodiac)], moment_of(claim), aspect.asked | {"orb": orb}
    )


def _instant_at_a_place(claim: Claim) -> StatedInstant:
    if claim.date:
        raise SkyfactsError(
            f"the kind {claim.kind} changes every two hours or so: give instant or local in the place of date"
        )
    return StatedInstant.of(claim)


def rising(claim: Claim) -> Judgement:
    claimed = claim.required("sign", claim.sign)
    latitude, longitude = place_of(claim)
    moment = _instant_at_a_place(claim)
    degree = lookup.rising_degree(moment.at, (latitude, longitude), claim.zodiac)
    facts = shapes.Ascendant(instant=moment.at, lon=degree, sign=sign_of(degree))
    reason = f"the ascendant is at {degree_in_prose(degree)} {moment.in_prose}"
    asked = {**_sign_asked(claimed, claim.degree), "latitude": latitude, "longitude": longitude}
    return Judgement(
        throughout([_is_at(degree, claimed, claim.degree)]), moment, asked, facts.as_json(), reason
    )


def house(claim: Claim) -> Judgement:
    body = body_of(claim)
    claimed = claim.required("house", claim.house)
    latitude, longitude = place_of(claim)
    moment = _instant_at_a_place(claim)
    houses = cusps_at(moment.at, (latitude, longitude), claim.zodiac, claim.houses)
    cusps = [cusp["lon"] for cusp in houses["cusps"]]
    degree = lookup.position(body, moment.at, claim.zodiac).longitude
    found = house_of(degree, cusps)
    begins = cusps[found - 1]
    ends = cusps[found % len(cusps)]
    facts = {
        "body": body.value,
        "lon": round(degree, DEGREE_DECIMALS),
        "sign": sign_of(degree).value,
        "house": found,
        "system": houses["system"],
        "cusps": [begins, ends],
    }
    reason = (
        f"{body.in_prose} is at {degree_in_prose(degree)} {moment.in_prose}, in {houses['system']} house {found}, "
        f"which runs from {degree_in_prose(begins)} to {degree_in_prose(ends)}"
    )
    asked = {
        "body": body.value,
        "house": claimed,
        "houses": claim.houses.value,
        "latitude": latitude,
        "longitude": longitude,
    }
    return Judgement(throughout([found == claimed]), moment, asked, facts, reason, houses.get("note", ""))
