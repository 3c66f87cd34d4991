"""Each check of the engine, with its worst difference beside the least that would change an answer."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from skyfacts.base.zodiac import ARCSEC_PER_DEGREE
from skyfacts.formats.evidence import ConformanceRow
from skyfacts.kinds.measures import INSTANT
from skyfacts.publication.conformance import Conformance
from skyfacts.publication.version import Version


class Amount(NamedTuple):
    size: float
    unit: Literal["arcsec", "s"]


class Check(NamedTuple):
    """One check of the engine. `margins` are by version, and None for one that asks nothing of the kind."""

    cases: int
    worst: Amount
    margins: dict[str, Amount | None]

    def exceeds(self, version: str) -> bool:
        margin = self.margins[version]
        return margin is not None and margin.unit == self.worst.unit and self.worst.size >= margin.size


class FinestRung(NamedTuple):
    """The checks again, in only the years that a ladder's finest rung asks about."""

    version: str
    questions: int
    years: tuple[int, int]
    sweep_arcsec: float
    longitude_arcsec: float
    next_rung_arcsec: float
    # Questions about an instant whose tolerance is less than the worst difference from the Naval Observatory.
    finer_than_usno: int


class Trust(NamedTuple):
    checks: dict[str, Check]
    finest_rungs: list[FinestRung]

    @property
    def vouched_for(self) -> list[str]:
        """The versions whose every margin is wider than the worst difference found."""
        names = next(iter(self.checks.values())).margins
        return [name for name in names if not any(check.exceeds(name) for check in self.checks.values())]


def _rungs(version: Version) -> list[float]:
    return sorted({each.item.rung for each in version.examples if each.item.rung})


def _tolerances_in_time(version: Version) -> list[float]:
    items = (each.item for each in version.examples)
    return [item.tolerance for item in items if item.tolerance and item.kind == INSTANT]


def _least(version: Version, ending: str) -> float:
    return min(
        (size for name, size in version.conventions.margins.items() if name.endswith(ending)), default=0
    )


def _in_angle(version: Version) -> Amount:
    rungs = _rungs(version)
    return Amount(rungs[0] * ARCSEC_PER_DEGREE if rungs else _least(version, "Arcsec"), "arcsec")


def _in_time(version: Version) -> Amount | None:
    seconds = min(_tolerances_in_time(version), default=None) or _least(version, "Seconds")
    return Amount(seconds, "s") if seconds else None


def _named(version: Version, name: str) -> Amount | None:
    seconds = version.conventions.margins.get(name)
    return Amount(seconds, "s") if seconds else None


def _of_ascendant(version: Version) -> Amount | None:
    return _in_angle(version) if _rungs(version) else _named(version, "risingSeconds")


def _worst(rows: Sequence[ConformanceRow]) -> Amount:
    error = max((row.error or 0.0 for row in rows), default=0.0)
    return Amount(60 * error, "s") if rows and rows[0].unit == "min" else Amount(error, "arcsec")


def _year(row: ConformanceRow) -> int:
    return int(row.year or str(row.instant)[:4])


def _finest_rung(version: Version, conformance: Conformance) -> FinestRung:
    finest, following, *_ = _rungs(version)
    asked = [int(each.year) for each in version.examples if each.item.rung == finest]
    years = range(min(asked), max(asked) + 1)
    swept = [each for each in conformance.sweep.by_year if each.year in years]
    longitudes = [row for row in conformance.rows if row.section == "longitude" and _year(row) in years]
    return FinestRung(
        version.name,
        len(asked),
        (years[0], years[-1]),
        max(max(each.moon_arcsec or 0.0, each.others_arcsec or 0.0) for each in swept),
        _worst(longitudes).size,
        following * ARCSEC_PER_DEGREE,
        sum(each < conformance.usno.worst_seconds for each in _tolerances_in_time(version)),
    )


def trust_in(versions: Sequence[Version], conformance: Conformance) -> Trust:
    def of_rows(groups: Sequence[str], margins: dict[str, Amount | None]) -> Check:
        rows = [row for name in groups for row in conformance.groups[name].rows]
        return Check(sum(row.error is not None for row in rows), _worst(rows), margins)

    sweep = conformance.sweep
    usno = conformance.usno
    in_angle: dict[str, Amount | None] = {each.name: _in_angle(each) for each in versions}
    in_time: dict[str, Amount | None] = {each.name: _in_time(each) for each in versions}
    at_stations = {each.name: _named(each, "stationSeconds") for each in versions}
    checks = {
        "sweep": Check(sweep.count, Amount(sweep.worst_arcsec or 0.0, "arcsec"), in_angle),
        "horizons": of_rows(("longitude", "horizons"), in_angle),
        "zodiacs-longitude": of_rows(("zodiacs-longitude",), in_angle),
        "zodiacs-lunation": of_rows(("zodiacs-lunation",), in_time),
        "zodiacs-station": of_rows(("zodiacs-station",), at_stations),
        "usno": Check(usno.count, Amount(usno.worst_seconds, "s"), in_time),
        "crossing": of_rows(("crossing",), in_time),
        "station": of_rows(("station",), at_stations),
        "houses": of_rows(("cusp", "houses"), {each.name: _of_ascendant(each) for each in versions}),
    }
    return Trust(checks, [_finest_rung(each, conformance) for each in versions if _rungs(each)])
