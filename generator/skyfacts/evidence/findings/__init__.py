"""Findings: the known faults that explain an engine's errors in the `charts` suite.

For each fault we work out what a correct engine would have said with it, and see whether that is what this one said.
Naming a fault that is not there is worse than naming none, so every rule here leans towards silence.
"""

from collections.abc import Iterable

from skyfacts.evidence.findings import civil, houses, longitudes, sidereal
from skyfacts.formats.evidence import ConformanceRow, Finding

FAULTS = (*longitudes.FAULTS, *sidereal.FAULTS, *houses.FAULTS, *civil.FAULTS)


def findings_in(rows: Iterable[ConformanceRow]) -> list[Finding]:
    answered = [row for row in rows if row.suite == "charts" and row.value is not None]

    def section(name: str) -> list[ConformanceRow]:
        return [row for row in answered if row.section == name]

    of_longitudes = longitudes.findings(section("longitude"))
    offsets = [finding.offset_seconds for finding in of_longitudes if finding.offset_seconds]
    found = [
        *of_longitudes,
        *sidereal.findings(section("sidereal"), {finding.fault for finding in of_longitudes}),
        *houses.findings(section("ascendant"), section("cusp"), offsets),
        *civil.findings(section("civil")),
    ]
    # A fault such as a wrong clock shows in several sections, and is named for the first.
    by_fault: dict[str, Finding] = {}
    for finding in found:
        by_fault.setdefault(finding.fault, finding)
    return list(by_fault.values())
