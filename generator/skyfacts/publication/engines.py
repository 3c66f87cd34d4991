"""Each library on the board: what it offers, its recorded conformance, and its score on the ladder."""

from collections.abc import Iterator
from statistics import median

from skyfacts.base.zodiac import Body, HouseSystem
from skyfacts.evidence.board import LIBRARIES, Library, recorded
from skyfacts.evidence.report import RowGroup, summaries
from skyfacts.formats.evidence import ConformanceRow, RowStatus
from skyfacts.publication.version import Version


def _depends_on_forecast(row: ConformanceRow) -> bool:
    """Say whether this is the Moon in 2050, whose error shows a forecast of ΔT more than a theory's accuracy."""
    return row.body == Body.MOON and str(row.instant).startswith("2050")


class TestedLibrary:
    def __init__(self, library: Library, versions: dict[str, Version]) -> None:
        self.library = library
        self.adapter_download = f"adapters/{library.adapter}"
        self.report = recorded(library)
        self.groups = summaries(self.report)
        self.charts = RowGroup("charts", [row for row in self.report.rows if row.suite == "charts"])
        self.zodiacs = [row for row in self.report.rows if row.suite == "zodiacs"]

        # These end in 2025, so no forecast of ΔT has a part in their errors.
        self.longitudes = self.groups["charts-longitude"]
        self.worst_longitude = max(self.longitudes.rows, key=lambda row: row.error or 0)
        self.median_error = median(row.error for row in self.longitudes.rows if row.error is not None)

        self.planets, self.chiron = self.groups["longitude"].by_floor()
        [self.moon_in_2050] = filter(_depends_on_forecast, self.planets.rows)
        self.planets_without_forecast = self.planets._replace(
            rows=[row for row in self.planets.rows if not _depends_on_forecast(row)]
        )
        # An error at Tromsø, where Placidus is undefined, would hide any other.
        cusps = self.groups["cusp"]
        self.placidus_cusps = cusps._replace(
            rows=[row for row in cusps.rows if row.reference_system == HouseSystem.PLACIDUS]
        )
        self.ladder, self.estimates = (
            next(each.report for each in versions[name].methods if each.label == library.name)
            for name in ("v2", "v3")
        )
        self.offers = [part for part in self._parts() if part.count(RowStatus.UNSUPPORTED) < len(part.rows)]

    def _parts(self) -> Iterator[RowGroup]:
        """Give the rows of each thing that a library may offer besides the ten bodies' longitudes."""
        systems = {row.reference_system for row in self.groups["charts-cusp"].rows}
        titles = {
            "ascendant": "ascendant",
            "cusp": f"{len(systems)} house systems",
            "sidereal": "Lahiri's zodiac",
            "civil": "time zones",
        }
        for section, title in titles.items():
            yield RowGroup(title, [row for row in self.report.rows if row.section == section])
        yield RowGroup("Chiron", self.chiron.rows)

    @property
    def requirements(self) -> str:
        """Return the releases that were tested, as the registry's installer takes them."""
        joint = "==" if self.library.registry == "PyPI" else "@"
        return " ".join(self.library.pins) or f"{self.library.package}{joint}{self.report.versions['engine']}"


def tested_libraries(versions: dict[str, Version]) -> list[TestedLibrary]:
    """Return the libraries in order of their worst longitude, since longitudes are all that every one offers."""
    libraries = [TestedLibrary(each, versions) for each in LIBRARIES]
    return sorted(libraries, key=lambda each: each.worst_longitude.error or 0)
