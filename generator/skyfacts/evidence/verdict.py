"""Whether an engine passes, and why. The summary, the page and the JUnit file all say what is decided here."""

import json
import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from skyfacts.evidence.baseline import Baseline
from skyfacts.evidence.lacks import lacks_in_words
from skyfacts.evidence.report import grouped
from skyfacts.formats.evidence import ConformanceReport, ConformanceRow, RowStatus


class Failure(NamedTuple):
    """A case that did not pass, told by its worst row. The twelve cusps of a chart are one case."""

    worst: ConformanceRow
    row_count: int
    # How it stood in the baseline, if it is newly broken.
    history: str | None = None

    @property
    def title(self) -> str:
        row = self.worst
        return f"{row.case} ({row.subject})" if row.subject else row.case

    @property
    def words(self) -> str:
        row = self.worst
        words = row.shortfall
        if row.cusp and row.reason is None and row.system == row.reference_system:
            words = f"cusp {row.cusp} is {words}"
            if self.row_count > 1:
                words += f". It is the worst of {self.row_count} cusps"
        return f"{words.rstrip('.')}. {self.history}" if self.history else words

    @property
    def request(self) -> str:
        """Return the request as a line that can be piped to the program, or nothing if no program was asked."""
        return json.dumps(self.worst.request) if self.worst.request else ""


def _badness(row: ConformanceRow) -> float:
    return math.inf if row.error is None else row.error


def _rows_in_words(count: int) -> str:
    return f"{count} row{'' if count == 1 else 's'}"


class Verdict:
    """An engine's report, judged alone or against a baseline."""

    def __init__(self, report: ConformanceReport, baseline: Baseline | None = None) -> None:
        self.report = report
        self.baseline = baseline
        self.rows = [*report.rows, *(baseline.no_longer_asked(report) if baseline else [])]
        self.broken = [row for row in self.rows if self.is_broken(row)]
        self.known = [row for row in self.rows if row.is_fault and not self.is_broken(row)]
        self.has_a_pass = any(row.passed for row in report.rows)
        self.passes = self.has_a_pass and not self.broken
        self._counts = Counter(row.status for row in report.rows)

    def is_broken(self, row: ConformanceRow) -> bool:
        """Say whether the row fails the command."""
        return bool(self.baseline.how_broken(row)) if self.baseline else row.is_fault

    def failure(self, rows: Sequence[ConformanceRow]) -> Failure:
        """Return the rows of one case as a failure."""
        worst = max(rows, key=_badness)
        return Failure(worst, len(rows), self.baseline.how_broken(worst) if self.baseline else None)

    def failures(self, rows: Sequence[ConformanceRow]) -> dict[str, list[Failure]]:
        """Return the rows' cases under the title of each group, with the worst first."""
        by_title = {}
        for group in grouped(rows).values():
            cases: dict[str, list[ConformanceRow]] = {}
            for row in group.rows:
                cases.setdefault(row.case, []).append(row)
            failures = map(self.failure, cases.values())
            by_title[group.title] = sorted(failures, key=lambda each: _badness(each.worst), reverse=True)
        return by_title

    @property
    def counts(self) -> str:
        shown = [RowStatus.PASSED, RowStatus.FAILED, RowStatus.ERRORED, RowStatus.UNSUPPORTED]
        if not self._counts[RowStatus.ERRORED]:
            shown.remove(RowStatus.ERRORED)
        return ", ".join(f"{self._counts[status]} {status}" for status in shown)

    @property
    def headline(self) -> str:
        return f"{self.report.engine}: {self.counts}"

    @property
    def causes(self) -> list[str]:
        were_faults_sought = "findings" in self.report.model_fields_set
        if were_faults_sought and self._counts[RowStatus.FAILED] and not self.report.findings:
            return ["No known fault explains the failures."]
        return [f"Likely cause: {finding.sentence}" for finding in self.report.findings]

    @property
    def gaps(self) -> list[str]:
        """Say what the engine lacks, and what it offers that was not tested."""
        sentences = [lacks_in_words(self.report.rows)]
        if untested := self.report.untested_systems:
            sentences.append(
                f"These house systems have no reference here, and were not tested: {', '.join(untested)}."
            )
        return list(filter(None, sentences))

    @property
    def changes(self) -> list[str]:
        """Say how the rows stand against the baseline, if there is one."""
        if self.baseline is None:
            return []
        faulty_before = list(filter(self.baseline.had_fault, self.rows))
        mended = [row for row in faulty_before if row.passed]
        withdrawn = [row for row in faulty_before if row.status is RowStatus.UNSUPPORTED]
        sentences = [
            f"Against {self.baseline.name}: {_rows_in_words(len(self.broken))} newly broken, "
            f"{len(self.known)} known to fail, {len(mended)} mended."
        ]
        for label, rows in (
            ("Known", self.known),
            ("Mended", mended),
            ("Failed before, and now unsupported", withdrawn),
        ):
            if rows:
                tallies = (f"{group.title} ({len(group.rows)})" for group in grouped(rows).values())
                sentences.append(f"{label}: {', '.join(tallies)}.")
        if mended and self.passes:
            sentences.append("Make a new baseline, so that what is mended cannot break unseen.")
        return sentences

    @property
    def conclusion(self) -> str:
        """Give the reason for the exit status."""
        if self.broken and self.baseline:
            return f"Failed: {_rows_in_words(len(self.broken))} newly broken."
        if self.broken:
            return f"Failed: {self.counts}."
        if not self.has_a_pass:
            return "Failed: no row passes." if self.known else "Failed: the engine supports none of the rows."
        if self.baseline:
            return f"Passed, since nothing is newly broken: {self.counts}."
        return f"Passed: {self.counts}."
