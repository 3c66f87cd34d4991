"""The 300 questions of the Zodiacs benchmark, against the answers that it got from Horizons."""

from collections.abc import Callable
from datetime import UTC, date, datetime
from typing import NamedTuple

from skyfacts.base.times import DAY, Span
from skyfacts.base.zodiac import SIGN_DEGREES, Body, Direction, Phase, Sign, sign_of
from skyfacts.engines.own import OwnEngine
from skyfacts.evidence.references import ZodiacsAnswer
from skyfacts.evidence.rows import NoValue, angle_row, attempt, time_row
from skyfacts.formats.evidence import ConformanceRow
from skyfacts.kinds.exact import DEPENDS, NO, YES
from skyfacts.questions.solver import Solver
from skyfacts.questions.windows import Period, date_window, dates_holding

# How far outside a date to look for an ingress that the engine does not put within it.
_INGRESS_REACH = 4 * DAY


class _Found(NamedTuple):
    accepted: list[str]
    at: datetime | None = None
    longitude: float | None = None


def _in_any_zone(when: str) -> Span:
    """Return the span of a date, a month or a year in every time zone together."""
    match [int(part) for part in when.split("-")]:
        case [year]:
            return Period.year_of(date(year, 1, 1)).widened
        case [year, month]:
            return Period.month_of(date(year, month, 1)).widened
        case parts:
            return date_window(date(*parts))


def _sign_at_instant(solver: Solver, case: ZodiacsAnswer) -> _Found:
    longitude = solver.engine.longitude(case.body, datetime.fromisoformat(case.when).astimezone(UTC))
    return _Found([sign_of(longitude).in_prose], longitude=longitude)


def _same_ingress(solver: Solver, body: Body, at: datetime, window: Span) -> datetime | None:
    """Find the engine's time for the ingress that Horizons has at this time.

    The Moon can cross two boundaries around one date, and an engine that is off may put the first outside it.
    """
    boundary = (
        round(OwnEngine().longitude(body, at.replace(microsecond=0)) / SIGN_DEGREES) * SIGN_DEGREES % 360
    )
    within = solver.find_passage(body, None, boundary, window)
    return within or solver.find_passage(body, None, boundary, window.padded(_INGRESS_REACH))


def _sign_on_date(solver: Solver, case: ZodiacsAnswer) -> _Found:
    window = _in_any_zone(case.when)
    first, last = (solver.sign(case.body, edge) for edge in window)
    at = _same_ingress(solver, case.body, case.at, window) if case.at else None
    return _Found([first if first == last else DEPENDS], at)


def _retrograde_on_date(solver: Solver, case: ZodiacsAnswer) -> _Found:
    window = _in_any_zone(case.when)
    first, last = (solver.is_retrograde(case.body, edge) for edge in window)
    if first == last:
        return _Found([YES if first else NO])
    turns_to = Direction.DIRECT if first else Direction.RETROGRADE
    return _Found([DEPENDS], solver.find_station(case.body, turns_to, window))


def _dated(at: datetime | None) -> _Found:
    return _Found(list(map(str, dates_holding(at))) if at else [], at)


def _ingress_date(solver: Solver, case: ZodiacsAnswer) -> _Found:
    start = Sign(case.target.lower()).first_degree
    return _dated(solver.find_passage(case.body, None, start, _in_any_zone(case.when), forward=True))


def _lunation_date(solver: Solver, case: ZodiacsAnswer) -> _Found:
    return _dated(
        solver.find_passage(Body.MOON, Body.SUN, Phase(case.target).elongation, _in_any_zone(case.when))
    )


# For each family, the kind of quantity that decides its answer, and how to find both.
_FAMILIES: dict[str, tuple[str, Callable[[Solver, ZodiacsAnswer], _Found]]] = {
    "sign-at-instant": ("longitude", _sign_at_instant),
    "sign-on-date": ("ingress", _sign_on_date),
    "retrograde-on-date": ("station", _retrograde_on_date),
    "ingress-date": ("ingress", _ingress_date),
    "lunation-date": ("lunation", _lunation_date),
}


def _row(solver: Solver, case: ZodiacsAnswer) -> ConformanceRow:
    kind, find = _FAMILIES[case.family]
    expected = case.accepted.split("|")
    found = attempt(find, solver, case)
    accepted = None if isinstance(found, NoValue) else found.accepted
    about = {
        "suite": "zodiacs",
        "section": "answer",
        "case": case.case,
        "kind": kind,
        "body": case.body,
        "asked": ", ".join(filter(None, (case.family, case.when, case.target))),
        "accepted": accepted,
        "reference_accepted": expected,
        "request": solver.engine.last_request,
    }
    if case.lon is not None:
        longitude = found if isinstance(found, NoValue) else found.longitude or 0.0
        return angle_row(longitude, case.lon, None, matches=accepted == expected, **about)
    at = found if isinstance(found, NoValue) else found.at
    return time_row(at, case.at, None, matches=accepted == expected, **about)


def rows(solver: Solver) -> list[ConformanceRow]:
    return [_row(solver, case) for case in ZodiacsAnswer.table()]
