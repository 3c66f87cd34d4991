"""All the conformance rows, as the document that is printed, published and held to a baseline."""

from collections.abc import Sequence
from datetime import datetime
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from skyfacts.base.files import csv_text
from skyfacts.base.times import Span, from_timestamp
from skyfacts.base.zodiac import Body, Direction, HouseSystem, Zodiac
from skyfacts.engines.own import OwnEngine
from skyfacts.engines.program import ProgramEngine
from skyfacts.evidence import charts, long_range, other_houses, pathfinder, zodiacs
from skyfacts.evidence.findings import findings_in
from skyfacts.evidence.references import conformance_folder
from skyfacts.formats.evidence import ConformanceReport, ConformanceRow
from skyfacts.questions.solver import Solver, solver_for
from skyfacts.sky import civil, engine
from skyfacts.sky.clock import timestamps_at
from skyfacts.sky.events import Sky
from skyfacts.sky.positions import longitude_at

# PathFinder's specification asks every report to say these things.
_NOTES = (
    "A pass means only that the floor was met. None of this is evidence that astrology predicts or describes anything.",
    "Placidus is undefined at Tromsø, so those rows test the Porphyry fallback, and are no success for Placidus.",
    "Cusp rows take the instant as UT1, as their references do.",
    "The mean lunar nodes and mean Black Moon Lilith are left out. They are conventions, not integrated bodies.",
    "PathFinder's cases follow its specification, frozen on 25 August 2026. By that specification, its data and "
    "method are MIT-licensed, while its CI runner is private, outside that licence and not open to inspection.",
    "PathFinder's figures are its published ones. They were not rerun here.",
)
_TITLES = {
    "charts-longitude": "Chart longitudes",
    "charts-sidereal": "Chart sidereal longitudes",
    "charts-ascendant": "Chart ascendants",
    "charts-cusp": "Chart house cusps",
    "charts-civil": "Chart civil times",
    "longitude": "PathFinder longitudes",
    "cusp": "PathFinder house cusps",
    "crossing": "PathFinder crossings",
    "station": "PathFinder stations",
    "civil": "PathFinder civil times",
    "zodiacs-longitude": "Zodiacs signs at an instant",
    "zodiacs-ingress": "Zodiacs signs and ingresses",
    "zodiacs-station": "Zodiacs retrogrades",
    "zodiacs-lunation": "Zodiacs lunations",
    "horizons": "More Horizons longitudes",
    "houses": "More house cusps",
}


class RowGroup(NamedTuple):
    """Rows of one kind, and the largest errors among them."""

    title: str
    rows: list[ConformanceRow]

    @property
    def passed(self) -> int:
        return sum(row.passed for row in self.rows)

    def count(self, status: str) -> int:
        return sum(row.status == status for row in self.rows)

    @property
    def unit(self) -> str:
        return self.rows[0].unit

    @property
    def floor(self) -> float | None:
        return min((row.floor for row in self.rows if row.floor is not None), default=None)

    def by_floor(self) -> list["RowGroup"]:
        """Split the rows by floor, so that no error is shown beside one that is not its own. Only Chiron's differs."""
        floors = sorted({row.floor for row in self.rows}, key=lambda floor: floor or 0)
        strictest, *others = ([row for row in self.rows if row.floor == floor] for floor in floors)
        named_for_their_body = [RowGroup(f"{self.title}: {rows[0].body}", rows) for rows in others]
        return [RowGroup(self.title, strictest), *named_for_their_body]

    def worst(self, field: str = "error") -> float | None:
        errors = (getattr(row, field) for row in self.rows)
        return max((error for error in errors if error is not None), default=None)

    def worse_than_pathfinder(self) -> list[ConformanceRow]:
        return [row for row in self.rows if row.error is None or row.error > (row.pathfinder_error or 0)]


class _OwnChartEngine(OwnEngine):
    """Our own engine with all the parts of a chart.

    `OwnEngine` has no sidereal longitudes, so that an audit asks it for tropical ones, as it would ask Horizons.
    """

    systems = tuple(HouseSystem)

    def sidereal_longitude(self, body: Body, instant: datetime) -> float:
        return longitude_at(body, instant, Zodiac.SIDEREAL)


class _OwnSolver(Solver):
    """Our own engine with the very search that drew the keys, so that conformance tests that search too."""

    def __init__(self) -> None:
        super().__init__(_OwnChartEngine())

    def find_passage(
        self, body: Body, other: Body | None, value: float, period: Span, *, forward: bool = False
    ) -> datetime | None:
        found = Sky(period).course(body, other).crossings(360.0, value, period)
        days = found.days[~found.decreasing] if forward else found.days
        times = map(from_timestamp, timestamps_at(days).tolist())
        return next(filter(period.holds, times), None)

    def find_station(self, body: Body, direction: Direction, period: Span) -> datetime | None:
        return next((each.at for each in Sky(period).stations(body) if each.type is direction), None)


def record_path() -> Path:
    return conformance_folder() / "baseline.json"


def conformance_report() -> ConformanceReport:
    packages = {
        name: version(name) for name in ("skyfacts", "skyfield", "numpy", "scipy", "tzdata", "pyerfa")
    }
    solver = _OwnSolver()
    return ConformanceReport(
        engine=solver.engine.name,
        versions=packages | {"tzdb": civil.TZDB_VERSION, "ephemeris": engine.description().ephemeris},
        notes=list(_NOTES),
        rows=[
            *pathfinder.sky_rows(solver),
            *pathfinder.own_civil_rows(),
            *long_range.rows(),
            *other_houses.rows(),
            *zodiacs.rows(solver),
            *charts.rows_against_others(solver.engine),
        ],
    )


def outside_report(
    program: ProgramEngine, tolerance: float = charts.LONGITUDE_FLOOR_ARCSEC
) -> ConformanceReport:
    """Test somebody else's engine. `tolerance` is the floor of the charts' longitudes, in arcseconds.

    The two suites that are ours alone are left out, since their floors only guard our engine against change.
    """
    solver = solver_for(program)
    stated = {"version": "not stated", "tzdb": "not stated"} | program.about
    notes = ["An unsupported row is no failure, and is never counted as a pass.", *_NOTES]
    rows = [
        *pathfinder.sky_rows(solver),
        *pathfinder.outside_civil_rows(program),
        *zodiacs.rows(solver),
        *charts.longitude_rows(program, tolerance),
        *charts.rows_against_others(program),
    ]
    return ConformanceReport(
        engine=program.name,
        versions={"skyfacts": version("skyfacts"), "engine": stated["version"], "tzdb": stated["tzdb"]},
        notes=notes,
        untested_systems=tuple(name for name in program.systems if name not in list(HouseSystem)),
        findings=findings_in(rows),
        rows=rows,
    )


def _group_of(row: ConformanceRow) -> str:
    if row.suite == "pathfinder":
        return row.kind or row.section
    if row.suite == "charts":
        return f"charts-{row.section}"
    return f"zodiacs-{row.kind}" if row.suite == "zodiacs" else row.suite


def grouped(rows: Sequence[ConformanceRow]) -> dict[str, RowGroup]:
    groups = {name: [row for row in rows if _group_of(row) == name] for name in _TITLES}
    return {name: RowGroup(_TITLES[name], members) for name, members in groups.items() if members}


def summaries(report: ConformanceReport) -> dict[str, RowGroup]:
    return grouped(report.rows)


def _cell(value: object) -> object:
    return " ".join(value) if isinstance(value, list) else value


def as_csv(report: ConformanceReport) -> str:
    rows = [row.as_json() for row in report.rows]
    columns = list(dict.fromkeys(name for row in rows for name in row))
    return csv_text(columns, ([_cell(row.get(column)) for column in columns] for row in rows))
