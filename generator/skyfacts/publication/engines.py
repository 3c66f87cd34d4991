"""Each library on the board: its recorded conformance, beside its score on the ladder."""

from collections.abc import Iterator

from skyfacts.evidence.board import LIBRARIES, Library
from skyfacts.evidence.report import summaries
from skyfacts.formats.evidence import ConformanceReport, RowStatus
from skyfacts.formats.reports import Status
from skyfacts.publication.version import Version


class TestedLibrary:
    def __init__(self, library: Library, versions: dict[str, Version]) -> None:
        self.library = library
        self.report = ConformanceReport.read(library.record_path)
        self.groups = summaries(self.report)
        self.planets, self.chiron = self.groups["longitude"].by_floor()
        self.zodiacs = [row for row in self.report.rows if row.suite == "zodiacs"]
        self.ladder, self.estimates = (
            next(each.report for each in versions[name].methods if each.label == library.name)
            for name in ("v2", "v3")
        )
        self.lacks = list(self._lacks())

    def _lacks(self) -> Iterator[str]:
        parts = {"Chiron": self.chiron, "houses": self.groups["cusp"], "time zones": self.groups["civil"]}
        yield from (
            name for name, part in parts.items() if part.count(RowStatus.UNSUPPORTED) == len(part.rows)
        )
        if (ascendants := self.ladder.families["ascendant"]).statuses[Status.MISSING] == ascendants.count:
            yield "the ascendant"


def tested_libraries(versions: dict[str, Version]) -> list[TestedLibrary]:
    return sorted(
        (TestedLibrary(each, versions) for each in LIBRARIES), key=lambda each: -each.ladder.points.total
    )
