"""The engine's astrometric positions against a folder of Horizons' observer tables."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import erfa
import numpy as np

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.files import sha256
from skyfacts.base.times import FIRST_YEAR
from skyfacts.base.user_files import decode, read_input
from skyfacts.base.zodiac import ARCSEC_PER_DEGREE, Body
from skyfacts.evidence.horizons.tables import ObserverTable, reply_in, tables_in
from skyfacts.evidence.viewpoints import astrometric
from skyfacts.formats.comparisons import BodyFigures, PositionComparison, SourceFile, YearFigures
from skyfacts.sky.clock import Floats

FLOOR_ARCSEC = 1.0
# The last year that a version asks about. Later rows would mostly compare two guesses at the Earth's spin.
LAST_COMPARED_YEAR = 2049
_DECIMALS = 3


class _Differences(NamedTuple):
    body: Body
    years: Floats
    arcsec: Floats
    left_out: int


def _years(timestamps: Floats) -> Floats:
    since_1970 = np.floor(timestamps).astype("datetime64[s]").astype("datetime64[Y]")
    return since_1970.astype(np.float64) + 1970


def _differences(whole: ObserverTable) -> _Differences:
    years = _years(whole.timestamps)
    wanted = (years >= FIRST_YEAR) & (years <= LAST_COMPARED_YEAR)
    if not wanted.any():
        raise SkyfactsError(f"it has no rows from {FIRST_YEAR} to {LAST_COMPARED_YEAR}")
    table = whole.only(wanted)
    theirs = erfa.s2c(np.radians(table.right_ascension), np.radians(table.declination))
    apart = erfa.sepp(astrometric(table.body, table.site, table.days).T, theirs)
    arcsec = np.degrees(apart) * ARCSEC_PER_DEGREE
    return _Differences(table.body, years[wanted], arcsec, left_out=int(sum(~wanted)))


def _files(folder: Path) -> list[Path]:
    try:
        if folder.is_file():
            return [folder]
        return sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    except OSError as error:
        raise SkyfactsError(f"cannot read {folder}: {error.strerror}") from error


def _reply(data: bytes, name: str) -> str | None:
    try:
        return reply_in(decode(data, name))
    except SkyfactsError:
        return None


def _rounded(arcsec: np.float64) -> float:
    return round(float(arcsec), _DECIMALS)


def _joined(found: list[_Differences]) -> tuple[Floats, Floats]:
    """Return the years and the differences of all these tables together, even if there are no tables."""
    years = np.concatenate([[], *(each.years for each in found)])
    arcsec = np.concatenate([[], *(each.arcsec for each in found)])
    return years, arcsec


def _by_body(found: list[_Differences]) -> Iterator[tuple[Body, BodyFigures]]:
    for body in Body:
        years, arcsec = _joined([each for each in found if each.body is body])
        if len(arcsec):
            figures = BodyFigures(
                count=len(arcsec),
                years=(int(years.min()), int(years.max())),
                median_arcsec=_rounded(np.median(arcsec)),
                worst_arcsec=_rounded(arcsec.max()),
                worst_year=int(years[arcsec.argmax()]),
            )
            yield body, figures


def _worst_by_year(found: list[_Differences]) -> dict[int, float]:
    years, arcsec = _joined(found)
    return {int(year): _rounded(arcsec[years == year].max()) for year in np.unique(years)}


def _by_year(found: list[_Differences]) -> list[YearFigures]:
    moon = _worst_by_year([each for each in found if each.body is Body.MOON])
    others = _worst_by_year([each for each in found if each.body is not Body.MOON])
    return [
        YearFigures(year=year, moon_arcsec=moon.get(year), others_arcsec=others.get(year))
        for year in sorted(moon | others)
    ]


def compare(folder: Path, floor: float = FLOOR_ARCSEC) -> PositionComparison:
    """Compare every table in a folder. A file with a fault in any of its tables is left out whole, and named."""
    found: list[_Differences] = []
    sources = []
    unusable = {}
    ignored = []
    for path in _files(folder):
        try:
            data = read_input(path.absolute()) if path.is_file() else b""
            reply = _reply(data, path.name)
            if reply is None:
                ignored.append(path.name)
            else:
                found += list(map(_differences, tables_in(reply)))
                sources.append(SourceFile(file=path.name, sha256=sha256(data)))
        except SkyfactsError as error:
            unusable[path.name] = str(error)
    if not found and not unusable:
        raise SkyfactsError(f"there is no Horizons table in {folder}")
    _, arcsec = _joined(found)
    return PositionComparison(
        count=len(arcsec),
        worst_arcsec=_rounded(arcsec.max()) if found else None,
        floor_arcsec=floor,
        beyond_floor=int(np.sum(arcsec > floor)),
        left_out=sum(each.left_out for each in found),
        bodies=dict(_by_body(found)),
        by_year=_by_year(found),
        sources=sources,
        unusable=unusable,
        ignored=ignored,
    )
