"""The engine's lunations, equinoxes and solstices against the US Naval Observatory's, given to the minute."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from statistics import median
from typing import NamedTuple

from skyfacts.base.errors import SkyfactsError, quoted
from skyfacts.base.files import read_bytes, sha256
from skyfacts.base.times import DAY, FIRST_YEAR, LAST_YEAR, years
from skyfacts.base.user_files import numbered_lines
from skyfacts.base.zodiac import PHASES, Body, Phase, Sign
from skyfacts.evidence.outside import origin
from skyfacts.evidence.references import conformance_folder
from skyfacts.formats.comparisons import EraFigures, SourceFile, TimeComparison, TimeFigures
from skyfacts.sky.events import Sky

FOLDER = "usno"
# Half of this is the tables' own rounding.
FLOOR_SECONDS = 60.0
_ASKED_YEARS = (1900, 2049)
_OTHER_YEARS = ((FIRST_YEAR, _ASKED_YEARS[0] - 1), (_ASKED_YEARS[1] + 1, LAST_YEAR))
_PHASES = {str(number): phase for number, phase in enumerate(PHASES)}
_SEASONS = {
    ("Equinox", 3): Sign.ARIES,
    ("Solstice", 6): Sign.CANCER,
    ("Equinox", 9): Sign.LIBRA,
    ("Solstice", 12): Sign.CAPRICORN,
}


class _Listed(NamedTuple):
    """A phase of the Moon, or the sign that the Sun enters."""

    kind: str
    what: Phase | Sign
    at: datetime


def record_path() -> Path:
    return conformance_folder() / "usno.json"


def _instant(text: str) -> datetime:
    at = datetime.fromisoformat(text)
    if not (text.endswith("Z") and FIRST_YEAR <= at.year <= LAST_YEAR):
        raise ValueError(text)
    return at


def _lunation(line: str) -> _Listed:
    number, time = line.split()
    return _Listed("lunation", _PHASES[number], _instant(time))


def _season(line: str) -> _Listed | None:
    time, name = line.split()
    if name in ("Perihelion", "Aphelion"):
        return None
    at = _instant(time)
    return _Listed(name.lower(), _SEASONS[name, at.month], at)


_READERS = {"moonphases.txt": _lunation, "seasons.txt": _season}


def _listed(path: Path) -> Iterator[_Listed]:
    for number, line in numbered_lines(read_bytes(path).decode(errors="replace")):
        try:
            event = _READERS[path.name](line)
        except (KeyError, ValueError) as error:
            raise SkyfactsError(f"{path}, line {number} cannot be read: {quoted(line)}") from error
        if event:
            yield event


def _seconds_off(listed: list[_Listed]) -> list[float]:
    """Return how far each event is from our nearest of the same sort, so that one which we lack shows as weeks."""
    sky = Sky(years(listed[0].at.year, listed[-1].at.year).padded(DAY))
    ours: dict[Phase | Sign, list[float]] = defaultdict(list)
    for lunation in sky.lunations:
        ours[lunation.phase].append(lunation.at.timestamp())
    for ingress in sky.ingresses(Body.SUN):
        ours[ingress.sign].append(ingress.at.timestamp())
    theirs = ((each.what, each.at.timestamp()) for each in listed)
    return [min(abs(found - at) for found in ours[what]) for what, at in theirs]


def _figures(seconds: list[float]) -> TimeFigures:
    return TimeFigures(count=len(seconds), median_seconds=median(seconds), worst_seconds=max(seconds))


def _era(events: list[_Listed], first: int, last: int) -> EraFigures | None:
    listed = [each for each in events if first <= each.at.year <= last]
    if not listed:
        return None
    seconds = _seconds_off(listed)
    kinds = defaultdict(list)
    for each, off in zip(listed, seconds, strict=True):
        kinds[each.kind].append(off)
    return EraFigures(
        **dict(_figures(seconds)),
        years=(listed[0].at.year, listed[-1].at.year),
        kinds={kind: _figures(kinds[kind]) for kind in sorted(kinds)},
    )


def measure(folder: Path) -> TimeComparison:
    events = sorted((each for name in _READERS for each in _listed(folder / name)), key=lambda each: each.at)
    asked = _era(events, *_ASKED_YEARS)
    if not asked:
        raise SkyfactsError(f"{folder} lists no event from {_ASKED_YEARS[0]} to {_ASKED_YEARS[1]}")
    other_eras = [_era(events, first, last) for first, last in _OTHER_YEARS]
    return TimeComparison(
        **dict(asked),
        floor_seconds=FLOOR_SECONDS,
        other_eras=[era for era in other_eras if era],
        sources=[SourceFile(file=name, sha256=sha256(read_bytes(folder / name))) for name in _READERS],
        origin=origin("US Naval Observatory", "moonphase", "seasons"),
    )


def faults(found: TimeComparison) -> Iterator[str]:
    for kind, figures in found.kinds.items():
        if figures.worst_seconds > found.floor_seconds:
            yield f"{kind}: off by {figures.worst_seconds:g} s, and the floor is {found.floor_seconds:g} s"
