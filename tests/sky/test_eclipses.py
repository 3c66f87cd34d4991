"""Eclipses, against well-known ones and against Swiss Ephemeris' own search."""

from datetime import UTC, datetime, timedelta

import pytest

from skyfacts.base.times import DAY, FIRST_YEAR, J2000_JD, LAST_YEAR, Span, years
from skyfacts.base.zodiac import Body
from skyfacts.sky.clock import tt_days_at
from skyfacts.sky.eclipses import eclipses_in
from tests.sky.swiss import julian_dates
from tests.tools import require_module

SECOND = timedelta(seconds=1)


def on(day):
    start = datetime.fromisoformat(day).replace(tzinfo=UTC)
    return eclipses_in(Span(start, start + DAY))


@pytest.mark.parametrize(
    ("day", "body", "kind", "is_borderline"),
    [
        ("1919-05-29", "Sun", "total", False),
        ("2017-08-21", "Sun", "total", False),
        ("2023-10-14", "Sun", "annular", False),
        ("2025-03-29", "Sun", "partial", False),
        ("2023-04-20", "Sun", "hybrid", False),
        ("2013-11-03", "Sun", "hybrid", True),  # annular only for its first seconds
        ("1986-10-03", "Sun", "hybrid", True),  # total for less than a second
        ("2014-04-29", "Sun", "annular", False),  # the axis misses the Earth
        ("2043-04-09", "Sun", "total", False),  # and here too
        ("1935-01-05", "Sun", "partial", True),  # the slightest of its century
        ("2018-07-27", "Moon", "total", False),
        ("2015-04-04", "Moon", "total", True),  # for a few minutes
        ("2021-11-19", "Moon", "partial", False),
        ("2020-01-10", "Moon", "penumbral", False),
        ("2016-08-18", "Moon", "penumbral", True),  # none by Danjon's rule
        ("2042-09-29", "Moon", "partial", True),  # penumbral by Danjon's rule
    ],
)
def test_well_known_eclipses(day, body, kind, is_borderline):
    (found,) = on(day)
    assert (found.body, found.type, found.is_borderline) == (body, kind, is_borderline)


def test_an_ordinary_new_or_full_moon_is_no_eclipse():
    assert on("2024-05-08") == on("2024-04-23") == []


def test_an_eclipse_is_the_same_in_any_span_that_holds_it():
    for each in eclipses_in(years(FIRST_YEAR, LAST_YEAR))[::47]:
        (alone,) = eclipses_in(Span(each.at, each.at + SECOND))
        assert alone == each._replace(magnitude=pytest.approx(each.magnitude))
        assert eclipses_in(Span(each.at - DAY, each.at)) == []


def swiss_eclipses(body, span):
    """Yield the time in TT, the type and the magnitude of each."""
    swe = require_module("swisseph")
    types = {
        swe.ECL_TOTAL: "total",
        swe.ECL_ANNULAR: "annular",
        swe.ECL_ANNULAR_TOTAL: "hybrid",
        swe.ECL_PARTIAL: "partial",
        swe.ECL_PENUMBRAL: "penumbral",
    }
    search = swe.sol_eclipse_when_glob if body is Body.SUN else swe.lun_eclipse_when
    start, end = (julian_dates(each)[1] for each in span)
    flags, (greatest, *_) = search(start)
    while greatest < end:
        (kind,) = (name for flag, name in types.items() if flags & flag)
        if body is Body.SUN:
            magnitude = swe.sol_eclipse_where(greatest)[2][8]
        else:
            umbral, penumbral, *_ = swe.lun_eclipse_how(greatest, (0, 0, 0))[1]
            magnitude = penumbral if kind == "penumbral" else umbral
        yield greatest + swe.deltat(greatest), kind, magnitude
        flags, (greatest, *_) = search(greatest + 1)


@pytest.mark.parametrize("first_year", [FIRST_YEAR, 2011, LAST_YEAR - 14])
@pytest.mark.parametrize(("body", "tolerance"), [(Body.SUN, 0.003), (Body.MOON, 0.03)])
def test_swiss_ephemeris_differs_only_on_borderline_eclipses(body, tolerance, first_year):
    """It draws the Earth's shadow smaller, much as Danjon's rule does."""
    span = years(first_year, first_year + 14)
    # In TT, since its clock for the future follows a forecast of the Earth's rotation.
    ours = {J2000_JD + tt_days_at([each.at])[0]: each for each in eclipses_in(span) if each.body is body}
    assert len(ours) >= 30
    for tt, kind, magnitude in swiss_eclipses(body, span):
        (same,) = (each for each in ours if abs(each - tt) * DAY < 30 * SECOND)
        found = ours.pop(same)
        if not found.is_borderline:
            assert (found.type, found.magnitude) == (kind, pytest.approx(magnitude, abs=tolerance))
    assert all(each.is_borderline for each in ours.values())
