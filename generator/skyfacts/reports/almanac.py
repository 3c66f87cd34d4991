"""A guesser that answers by rules of thumb. Of a question's facts it reads only those that the prompt gives."""

from collections.abc import Callable
from datetime import date, datetime
from itertools import pairwise

from skyfacts.files import Json
from skyfacts.reports import thumb_rules
from skyfacts.sky.civil import resolve, zone_named
from skyfacts.times import DAY, Span
from skyfacts.zodiac import Body, Direction, Phase, Sign, angle_between, sign_of

# Short enough for the Moon not to pass half the zodiac, and for a planet's path to be nearly straight.
_SCAN_STEP = 4 * DAY


def _sign(facts: Json, instant: datetime) -> str:
    return sign_of(thumb_rules.longitude(Body(facts["body"]), instant)).in_prose


def _unless_it_changes(answers: set[str]) -> str:
    return answers.pop() if len(answers) == 1 else "DEPENDS"


def _sign_at_instant(facts: Json) -> str:
    return _sign(facts, datetime.fromisoformat(facts["instant"]))


def _sign_on_date(facts: Json) -> str:
    return _unless_it_changes({_sign(facts, edge) for edge in Span.from_json(facts["window"])})


def _retrograde_on_date(facts: Json) -> str:
    states = (
        thumb_rules.is_retrograde(Body(facts["body"]), edge) for edge in Span.from_json(facts["window"])
    )
    return _unless_it_changes({"YES" if retrograde else "NO" for retrograde in states})


def _ingress_date(facts: Json) -> str:
    """The first forward crossing in the period, or else the nearest approach."""
    body, line, period = (
        Body(facts["body"]),
        Sign(facts["sign"]).first_degree,
        Span.from_json(facts["period"]),
    )
    times = [
        period.start + step * _SCAN_STEP for step in range((period.end - period.start) // _SCAN_STEP + 1)
    ]
    gaps = {at: angle_between(thumb_rules.longitude(body, at), line) for at in (*times, period.end)}
    for (early, short), (late, past) in pairwise(gaps.items()):
        if short <= 0 < past < short + 180:
            return str((early + (late - early) * (short / (short - past))).date())
    return str(min(gaps, key=lambda at: abs(gaps[at])).date())


def _lunation(facts: Json) -> datetime:
    return thumb_rules.lunation_near(Phase(facts["phase"]), Span.from_json(facts["period"]).middle)


def _station(facts: Json) -> datetime:
    middle = Span.from_json(facts["period"]).middle
    return thumb_rules.station_near(Body(facts["body"]), Direction(facts["type"]), middle)


def _local_date(instant: datetime, facts: Json) -> date:
    return instant.astimezone(zone_named(facts["place"]["zone"])).date()


def _local_instant(facts: Json) -> datetime:
    """The guesser is granted a perfect knowledge of time zones."""
    return resolve(datetime.fromisoformat(facts["local"]), zone_named(facts["place"]["zone"])).instant


def _rising_sign(facts: Json) -> str:
    place = facts["place"]
    return sign_of(
        thumb_rules.ascendant(_local_instant(facts), place["latitude"], place["longitude"])
    ).in_prose


def _sidereal_sign(facts: Json) -> str:
    instant = datetime.fromisoformat(facts["instant"])
    return sign_of(
        thumb_rules.longitude(Body(facts["body"]), instant) - thumb_rules.ayanamsa(instant)
    ).in_prose


_GUESSES: dict[str, Callable[[Json], object]] = {
    "sign-at-instant": _sign_at_instant,
    "sign-on-date": _sign_on_date,
    "retrograde-on-date": _retrograde_on_date,
    "ingress-date": _ingress_date,
    "lunation-date": lambda facts: _lunation(facts).date(),
    "sign-at-local-time": lambda facts: _sign(facts, _local_instant(facts)),
    "rising-sign": _rising_sign,
    "sidereal-sign": _sidereal_sign,
    "lunation-local-date": lambda facts: _local_date(_lunation(facts), facts),
    "station-local-date": lambda facts: _local_date(_station(facts), facts),
}


def guess(family: str, facts: Json) -> str:
    return str(_GUESSES[family](facts))
