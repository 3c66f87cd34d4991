"""The engine's eclipses against NASA's catalogues of solar and lunar eclipses."""

import csv
from collections.abc import Iterator
from datetime import UTC, date
from pathlib import Path
from statistics import median
from typing import Literal, NamedTuple

import numpy as np
from pydantic import NaiveDatetime, field_validator

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.files import read_bytes, sha256
from skyfacts.base.times import FIRST_YEAR, LAST_YEAR, years
from skyfacts.base.zodiac import Body, EclipseType
from skyfacts.evidence.outside import origin
from skyfacts.evidence.references import conformance_folder
from skyfacts.formats.comparisons import BorderlineEclipse, EclipseComparison, EclipseFigures, SourceFile
from skyfacts.formats.shape import Shape
from skyfacts.sky.clock import tt_minus_clock
from skyfacts.sky.eclipses import Eclipse, eclipses_in

FILE = "nasa-eclipses.csv"
# The words that NASA asks for.
_CREDIT = (
    "“Eclipse Predictions by Fred Espenak and Jean Meeus (NASA's GSFC)” for the Sun, "
    "and “Eclipse Predictions by Fred Espenak, NASA's GSFC” for the Moon"
)
# Two eclipses of one body are a month apart or more, so a pair within this time is one eclipse.
_SAME_ECLIPSE_SECONDS = 3600.0


class _Group(NamedTuple):
    body: Body
    years: range
    floor_seconds: float
    floor_magnitude: float


# The solar catalogue gives TT to the second. The lunar one gives UT to the minute, and for the future that
# rests on a forecast of the Earth's rotation, which moves ever further from our clock.
_GROUPS = (
    _Group(Body.SUN, range(FIRST_YEAR, LAST_YEAR + 1), 2.0, 0.0002),
    _Group(Body.MOON, range(FIRST_YEAR, 2050), 90.0, 0.002),
    _Group(Body.MOON, range(2050, LAST_YEAR + 1), 180.0, 0.002),
)


class _Listed(Shape):
    """A row of the table."""

    body: Body
    greatest: NaiveDatetime
    scale: Literal["TT", "UT"]
    type: EclipseType
    magnitude: float

    @field_validator("greatest")
    @classmethod
    def _in_our_years(cls, greatest: NaiveDatetime) -> NaiveDatetime:
        if not FIRST_YEAR <= greatest.year <= LAST_YEAR:
            raise ValueError(f"the year is not from {FIRST_YEAR} to {LAST_YEAR}")
        return greatest

    def seconds_from(self, eclipse: Eclipse) -> float:
        """Return how far apart the two times are, in this row's scale."""
        ours = eclipse.at.timestamp()
        if self.scale == "TT":
            ours += float(tt_minus_clock(np.array(ours)))
        return abs(self.greatest.replace(tzinfo=UTC).timestamp() - ours)


class _Pair(NamedTuple):
    theirs: _Listed
    ours: Eclipse


def record_path() -> Path:
    return conformance_folder() / "eclipses.json"


def _listed(path: Path) -> list[_Listed]:
    rows = csv.DictReader(read_bytes(path).decode(errors="replace").splitlines())
    listed = [_Listed.parse(row, f"{path}, line {rows.line_num}") for row in rows]
    if not listed:
        raise SkyfactsError(f"{path} lists no eclipse")
    return listed


def _named(body: Body, day: date) -> str:
    return f"the eclipse of {body.in_prose} on {day}"


def _paired(listed: list[_Listed], found: list[Eclipse]) -> tuple[list[_Pair], list[str]]:
    """Return the eclipses that both have, and a phrase for each that one lacks or gives another type."""
    unpaired = list(found)
    pairs = []
    disagreements = []
    for theirs in listed:
        name = _named(theirs.body, theirs.greatest.date())
        alike = (each for each in unpaired if each.body is theirs.body)
        ours = next((each for each in alike if theirs.seconds_from(each) < _SAME_ECLIPSE_SECONDS), None)
        if ours is None:
            disagreements.append(f"{name} is missed")
            continue
        unpaired.remove(ours)
        pairs.append(_Pair(theirs, ours))
        if ours.type is not theirs.type:
            disagreements.append(f"{name} is {ours.type}, and NASA has {theirs.type}")
    disagreements += [f"{_named(each.body, each.at.date())} is invented" for each in unpaired]
    return pairs, disagreements


def _figures(group: _Group, pairs: list[_Pair]) -> EclipseFigures | None:
    chosen = [each for each in pairs if each.ours.body is group.body and each.ours.at.year in group.years]
    if not chosen:
        return None
    in_years = [ours.at.year for _, ours in chosen]
    seconds = [theirs.seconds_from(ours) for theirs, ours in chosen]
    magnitudes = [abs(theirs.magnitude - ours.magnitude) for theirs, ours in chosen]
    return EclipseFigures(
        body=group.body,
        years=(min(in_years), max(in_years)),
        count=len(chosen),
        median_seconds=round(median(seconds), 1),
        worst_seconds=round(max(seconds), 1),
        floor_seconds=group.floor_seconds,
        worst_magnitude=round(max(magnitudes), 5),
        floor_magnitude=group.floor_magnitude,
    )


def measure(path: Path) -> EclipseComparison:
    """Compare every eclipse from the table's first year to its last."""
    listed = _listed(path)
    in_years = [each.greatest.year for each in listed]
    first, last = min(in_years), max(in_years)
    found = eclipses_in(years(first, last))
    pairs, disagreements = _paired(listed, found)
    groups = [_figures(group, pairs) for group in _GROUPS]
    return EclipseComparison(
        years=(first, last),
        count=len(listed),
        disagreements=disagreements,
        groups=[figures for figures in groups if figures],
        borderline=[
            BorderlineEclipse(at=each.at, body=each.body, type=each.type, magnitude=round(each.magnitude, 4))
            for each in found
            if each.is_borderline
        ],
        sources=[SourceFile(file=FILE, sha256=sha256(read_bytes(path)))],
        origin=origin(_CREDIT, "eclipse"),
    )


def faults(found: EclipseComparison) -> Iterator[str]:
    """Yield what is wrong. The engine draws shadows as the catalogues do, so even a borderline type must agree."""
    yield from found.disagreements
    for each in found.groups:
        name = f"eclipses of {each.body.in_prose}, {each.years[0]} to {each.years[1]}"
        if each.worst_seconds > each.floor_seconds:
            yield f"{name}: off by {each.worst_seconds:g} s, and the floor is {each.floor_seconds:g} s"
        if each.worst_magnitude > each.floor_magnitude:
            yield f"{name}: a magnitude is off by {each.worst_magnitude:g}, and the floor is {each.floor_magnitude:g}"
