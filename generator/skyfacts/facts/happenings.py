"""Judging the claims that an event is on a date: an ingress, a phase, a station, an eclipse, an exact aspect."""

from datetime import datetime
from typing import Any

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.files import Json
from skyfacts.base.times import DAY, Span, years
from skyfacts.base.zodiac import Body, Phase, sign_of
from skyfacts.facts import lookup
from skyfacts.facts.judgement import Aspect, Judgement, body_of, happens, only_somewhere
from skyfacts.facts.moments import Day, clock_in_prose
from skyfacts.facts.prose import ECLIPSE_NOTE, event_in_prose
from skyfacts.facts.selection import Selection, require_types_of
from skyfacts.facts.states import entries_in_prose, separation_at, separation_in_prose, signs_in_prose
from skyfacts.formats import facts as shapes
from skyfacts.formats.checker import SkyEvent
from skyfacts.formats.requests import Claim, EventKind, EventsRequest
from skyfacts.sky.coverage import years_of
from skyfacts.sky.event_types import Ingress, sign_changes

_HALF_A_MONTH = 16 * DAY
# How far on each side of a date the nearest event is looked for, in turn.
_FURTHEST_YEARS = 20
_REACHES = (40 * DAY, 400 * DAY, _FURTHEST_YEARS * 366 * DAY)
_BORDERLINE = (
    "Its magnitude is so near a boundary that other sources may give it another type, or leave it out."
)


def _day_of(claim: Claim, remedy: str = "") -> Day:
    if claim.instant or claim.local:
        raise SkyfactsError(f"this claim is that an event is on a day: give date, and no time.{remedy}")
    return Day.of(claim)


def _nearest_in_prose(entry: Ingress, day: Day) -> str:
    """Say when the nearest entry is. Near either end of the body's years, a nearer one may lie outside them."""
    first, last = years_of(entry.body)
    to_the_entry = day.window.distance_to_edge(entry.at)
    to_the_years_end = years(first, last).distance_to_edge(day.window.middle)
    among = "" if to_the_entry <= to_the_years_end else f" in the years {first} to {last}"
    return f"its nearest entry into {entry.sign.in_prose}{among} is at {clock_in_prose(entry.at, day.zone)}"


def ingress(claim: Claim) -> Judgement:
    body = body_of(claim)
    sign = claim.required("sign", claim.sign)
    day = _day_of(claim)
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
    reason = f"{body.in_prose} {entries_in_prose(found, day)}{only_somewhere(day)}"
    if not found:
        reason = signs_in_prose(body, at_start, changes, day)
        if nearest := lookup.nearest_ingress(body, sign, day.window, claim.zodiac):
            facts.nearest = sign_changes([nearest])[0]
            reason += f"; {_nearest_in_prose(nearest, day)}"
    asked = {"body": body.value, "sign": sign.value}
    return Judgement(happens(found, day), day, asked, facts.as_json(), reason)


def lunation(claim: Claim, phase: Phase) -> Judgement:
    day = _day_of(claim, " At a time, the Moon is waxing or waning.")
    alike = [each.at for each in lookup.lunations(day.window.padded(_HALF_A_MONTH)) if each.phase is phase]
    on_the_day = [at for at in alike if day.window.holds(at) and day.includes(at)]
    at = min(on_the_day or alike, key=day.window.distance_to_edge)
    sign = sign_of(lookup.position(Body.MOON, at, claim.zodiac).longitude)
    found = on_the_day if claim.sign in (None, sign) else []
    nearest = shapes.PhaseAt(at=at, phase=phase, sign=sign)
    facts = shapes.PhaseOnDate(phase=phase, window=day.window, at=at if found else None, nearest=nearest)

    asked = {"phase": phase.value}
    when = f"{phase.in_prose} is at {clock_in_prose(at, day.zone)}"
    if claim.sign:
        asked["sign"] = claim.sign.value
        when = f"{phase.in_prose} is in {sign.in_prose}, at {clock_in_prose(at, day.zone)}"
    reason = f"the {when}{only_somewhere(day)}" if on_the_day else f"the nearest {when}"
    return Judgement(happens(found, day), day, asked, facts.as_json(), reason)


def _time_of(event: SkyEvent) -> datetime:
    return datetime.fromisoformat(event["at"])


def _timed_in_prose(event: SkyEvent, day: Day) -> str:
    return f"{event_in_prose(event)} at {clock_in_prose(_time_of(event), day.zone)}"


def _fits(event: SkyEvent, claim: Claim) -> bool:
    return claim.sign in (None, event.get("sign")) and claim.type in (None, event.get("type"))


def _nearest_fitting(selection: Selection, claim: Claim, day: Day) -> SkyEvent | None:
    whole = years(*selection.years)
    for reach in _REACHES:
        start, end = day.window.padded(reach)
        near = selection.rows_in(Span(max(start, whole.start), min(end, whole.end)))
        if fitting := [event for event in near if _fits(event, claim)]:
            return min(fitting, key=lambda event: day.window.distance_to_edge(_time_of(event)))
    return None


def _listed_event(claim: Claim, day: Day, asked: Json, **wanted: Any) -> Judgement:
    """Judge a claim by the events that a listing would give for its date. It may also name their type and sign."""
    selection = Selection(EventsRequest.model_construct(zodiac=claim.zodiac, **wanted))
    on_the_day = [event for event in selection.rows_in(day.window) if day.includes(_time_of(event))]
    found = [event for event in on_the_day if _fits(event, claim)][:1]
    others = [event for event in on_the_day if event not in found]
    facts: Json = {"window": day.window.as_json(), "event": found[0] if found else None, "others": others}
    asked = asked | {name: str(value) for name in ("type", "sign") if (value := getattr(claim, name))}
    if found:
        reason = f"{_timed_in_prose(found[0], day)}{only_somewhere(day)}"
        return Judgement(happens(found, day), day, asked, facts, reason)

    clauses = [_timed_in_prose(event, day) for event in others] or [
        f"there is no such {claim.kind} on {day.in_prose}"
    ]
    facts["nearest"] = _nearest_fitting(selection, claim, day)
    if facts["nearest"]:
        clauses.append(f"the nearest that fits is when {_timed_in_prose(facts['nearest'], day)}")
    else:
        first, last = selection.years
        within = f"{max(first, day.day.year - _FURTHEST_YEARS + 1)} to {min(last, day.day.year + _FURTHEST_YEARS - 1)}"
        clauses.append(f"none fits in the years {within}")
    return Judgement("false", day, asked, facts, "; ".join(clauses))


def station(claim: Claim) -> Judgement:
    body = body_of(claim)
    require_types_of([EventKind.STATION], [claim.type] if claim.type else [])
    return _listed_event(claim, _day_of(claim), {"body": body.value}, kind=[EventKind.STATION], body=[body])


def eclipse(claim: Claim) -> Judgement:
    bodies = [body_of(claim)] if claim.body else []
    require_types_of([EventKind.ECLIPSE], [claim.type] if claim.type else [])
    asked = {"body": bodies[0].value} if bodies else {}
    judgement = _listed_event(claim, _day_of(claim), asked, kind=[EventKind.ECLIPSE], body=bodies)
    on_the_day = filter(None, [judgement.facts["event"], *judgement.facts["others"]])
    is_borderline = any(event.get("borderline") for event in on_the_day)
    return judgement._replace(note=f"{_BORDERLINE} {ECLIPSE_NOTE}" if is_borderline else ECLIPSE_NOTE)


def exact_aspect(claim: Claim) -> Judgement:
    aspect = Aspect.of(claim)
    day = _day_of(claim, " For an aspect at a time, give its orb.")
    others = [aspect.other] if aspect.other else []
    judgement = _listed_event(
        claim,
        day,
        aspect.asked,
        kind=[EventKind.ASPECT],
        body=[aspect.body],
        other=others,
        lon=aspect.lon,
        angle=aspect.angles,
    )
    if judgement.answer != "false":
        return judgement
    # A horoscope often means only that the aspect is near, so say how near it is.
    separation = separation_at(aspect, day.window.middle, claim.zodiac)
    facts = judgement.facts | {"separation": round(separation, shapes.DEGREE_DECIMALS)}
    how_near = f"{aspect.body.in_prose} is {separation_in_prose(aspect, separation)}"
    reason = f"{judgement.reason}. In the middle of that date, {how_near}"
    return judgement._replace(facts=facts, reason=reason)
