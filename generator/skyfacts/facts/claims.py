"""Judging each kind of claim."""

from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from skyfacts.errors import SkyfactsError
from skyfacts.facts import lookup
from skyfacts.facts.arguments import Arguments
from skyfacts.facts.moments import Day, Instant, clock_in_prose, read_moment
from skyfacts.sky.encoding import DEGREE_DECIMALS, degree_facts, placement
from skyfacts.sky.events import Ingress, Lunation
from skyfacts.times import DAY
from skyfacts.zodiac import SIGN_DEGREES, Body, Direction, Phase, Sign, Zodiac, sign_of

_HALF_A_MONTH = 16 * DAY


class Kind(StrEnum):
    SIGN = "sign"
    RETROGRADE = "retrograde"
    INGRESS = "ingress"
    PHASE = "phase"
    RISING = "rising"


class Answer(StrEnum):
    TRUE = "true"
    FALSE = "false"
    DEPENDS = "depends"


class Verdict(NamedTuple):
    """`asked` is the claim apart from its time, `facts` decide it, and `reason` is a clause saying how."""

    answer: Answer
    moment: Instant | Day
    asked: Mapping[str, object]
    facts: Mapping[str, object]
    reason: str


def _throughout(holds: Sequence[bool]) -> Answer:
    return Answer.TRUE if all(holds) else Answer.DEPENDS if any(holds) else Answer.FALSE


def _degree_in_prose(longitude: float) -> str:
    """Rounded down, so that the end of a sign never reads as 30°."""
    return f"{longitude % SIGN_DEGREES * 100 // 1 / 100:.2f}° {sign_of(longitude).in_prose}"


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


def _sign(arguments: Arguments) -> Verdict:
    body, sign, moment = (
        arguments.choice("body", Body),
        arguments.choice("sign", Sign),
        read_moment(arguments),
    )
    asked = {"body": body, "sign": sign}
    if isinstance(moment, Instant):
        longitude = lookup.position(body, moment.at, arguments.zodiac()).longitude
        found = sign_of(longitude)
        reason = f"{body.in_prose} is at {_degree_in_prose(longitude)} {moment.in_prose}"
        return Verdict(
            _throughout([found is sign]), moment, asked, placement(body, moment.at, longitude), reason
        )
    window = moment.window
    at_start, changes = (
        lookup.sky_at(window.start, arguments.zodiac()).sign_before(body, window.start),
        lookup.ingresses(body, window, arguments.zodiac()),
    )
    signs = [change.sign for change in changes] + [
        change.leaves for change in changes if change.at > window.start
    ]
    facts = {"body": body, "date": moment.day, "window": window, "atStart": at_start, "changes": changes}
    answer = _throughout([each is sign for each in signs or [at_start]])
    return Verdict(answer, moment, asked, facts, _signs_in_prose(body, at_start, changes, moment))


def _retrograde(arguments: Arguments) -> Verdict:
    body, moment = arguments.choice("body", Body), read_moment(arguments)
    if isinstance(moment, Instant):
        speed = lookup.position(body, moment.at).degrees_per_day
        facts = {
            "body": body,
            "instant": moment.at,
            "retrograde": speed < 0,
            "degreesPerDay": round(speed, DEGREE_DECIMALS),
        }
        reason = (
            f"{body.in_prose} is {_motion_in_prose(speed < 0)} {moment.in_prose}, moving {speed:+.4f}° a day"
        )
        return Verdict(_throughout([speed < 0]), moment, {"body": body}, facts, reason)
    return _retrograde_on(body, moment)


def _retrograde_on(body: Body, day: Day) -> Verdict:
    window = day.window
    at_start = lookup.sky_at(window.start).retrograde_before(body, window.start)
    stations = lookup.stations(body, window)
    states = [station.type is Direction.RETROGRADE for station in stations]
    if not stations or stations[0].at > window.start:
        states.append(at_start)
    facts = {
        "body": body,
        "date": day.day,
        "window": window,
        "retrogradeAtStart": at_start,
        "stations": stations,
    }
    reason = f"{body.in_prose} is {_motion_in_prose(at_start)} for the whole of {day.in_prose}"
    if stations:
        reason = f"{body.in_prose} turns {stations[0].type} at {clock_in_prose(stations[0].at, day.zone)}"
    return Verdict(_throughout(states), day, {"body": body}, facts, reason)


def _happens(found: Sequence[Ingress] | Sequence[Lunation], day: Day) -> Answer:
    return Answer.FALSE if not found else Answer.TRUE if day.zone else Answer.DEPENDS


def _only_somewhere(day: Day) -> str:
    return "" if day.zone else ", which is that date in only some time zones"


def _ingress(arguments: Arguments) -> Verdict:
    body, sign, day = arguments.choice("body", Body), arguments.choice("sign", Sign), Day.read(arguments)
    changes = [
        change for change in lookup.ingresses(body, day.window, arguments.zodiac()) if day.includes(change.at)
    ]
    found = [change for change in changes if change.sign is sign][:1]
    at_start = lookup.sky_at(day.window.start, arguments.zodiac()).sign_before(body, day.window.start)
    facts = {
        "body": body,
        "sign": sign,
        "window": day.window,
        "at": found[0].at if found else None,
        "retrograde": found[0].retrograde if found else None,
        "atStart": at_start,
        "others": [change for change in changes if change not in found],
    }
    reason = _signs_in_prose(body, at_start, changes, day)
    if found:
        reason = f"{body.in_prose} {_entries_in_prose(found, day)}{_only_somewhere(day)}"
    return Verdict(_happens(found, day), day, {"body": body, "sign": sign}, facts, reason)


def _phase(arguments: Arguments) -> Verdict:
    phase, day = arguments.choice("phase", Phase), Day.read(arguments)
    if "body" in arguments and arguments.choice("body", Body) is not Body.MOON:
        raise SkyfactsError("body must be the Moon for the kind phase, or be left out")
    alike = [each for each in lookup.lunations(day.window.padded(_HALF_A_MONTH)) if each.phase is phase]
    found = [each for each in alike if day.window.holds(each.at) and day.includes(each.at)]
    nearest = min(alike, key=lambda each: day.window.distance_to_edge(each.at))
    facts = {"phase": phase, "window": day.window, "at": found[0].at if found else None, "nearest": nearest}
    clock = clock_in_prose(nearest.at, day.zone)
    reason = (
        f"the {phase.in_prose} is at {clock}{_only_somewhere(day)}"
        if found
        else f"the nearest {phase.in_prose} is at {clock}"
    )
    return Verdict(_happens(found, day), day, {"phase": phase}, facts, reason)


def _rising(arguments: Arguments) -> Verdict:
    sign, place, moment = arguments.choice("sign", Sign), arguments.coordinates(), Instant.read(arguments)
    longitude = lookup.rising_degree(moment.at, place, arguments.zodiac())
    found = sign_of(longitude)
    facts = {"instant": moment.at, **degree_facts(longitude)}
    reason = f"the ascendant is at {_degree_in_prose(longitude)} {moment.in_prose}"
    asked = {"sign": sign, "latitude": place[0], "longitude": place[1]}
    return Verdict(_throughout([found is sign]), moment, asked, facts, reason)


_WHEN = ("instant", "date", "local", "zone")
_JUDGES: dict[Kind, tuple[Callable[[Arguments], Verdict], tuple[str, ...]]] = {
    Kind.SIGN: (_sign, ("body", "sign", *_WHEN)),
    Kind.RETROGRADE: (_retrograde, ("body", *_WHEN)),
    Kind.INGRESS: (_ingress, ("body", "sign", "date", "zone")),
    Kind.PHASE: (_phase, ("phase", "date", "zone", "body")),
    Kind.RISING: (_rising, ("sign", "latitude", "longitude", "instant", "local", "zone")),
}


def judge(request: object) -> Verdict:
    arguments = Arguments(request)
    kind = arguments.choice("kind", Kind)
    judge_kind, names = _JUDGES[kind]
    arguments.allow_only(("kind", *names, "zodiac"), f"the kind {kind}")
    verdict = judge_kind(arguments)
    asked = {"kind": kind, **verdict.asked, **verdict.moment.asked}
    if arguments.zodiac() is Zodiac.TROPICAL or "sign" not in asked:
        return verdict._replace(asked=asked)
    reason = f"in the Lahiri sidereal zodiac, {verdict.reason}"
    return verdict._replace(asked=asked | {"zodiac": Zodiac.SIDEREAL}, reason=reason)
