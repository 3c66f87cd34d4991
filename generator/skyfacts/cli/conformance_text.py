"""An engine's conformance, as a person at a terminal is told it."""

from collections.abc import Iterator, Sequence

from skyfacts.base.errors import printable
from skyfacts.cli.output import note, print_table
from skyfacts.evidence.report import RowGroup, summaries
from skyfacts.evidence.verdict import Verdict
from skyfacts.formats.evidence import ConformanceReport, RowStatus

# The groups share this many places for their worst failures, though each has at least one.
_FAILURES_SHOWN = 9


def _failure_lines(verdict: Verdict) -> Iterator[str]:
    groups = verdict.failures(verdict.broken)
    if not groups:
        return
    total = sum(map(len, groups.values()))
    most = total if total <= _FAILURES_SHOWN else max(1, _FAILURES_SHOWN // len(groups))
    left_out = 0
    yield ""
    for title, failures in groups.items():
        shown = failures[:most]
        left_out += len(failures) - len(shown)
        yield f"{title}, the worst {len(shown)} of {len(failures)}:" if shown != failures else f"{title}:"
        for failure in shown:
            yield f"  {failure.worst.status.upper()} {failure.title}: {failure.words}"
            if failure.request:
                yield f"    {failure.request}"
    if left_out:
        yield f"--html, --json and --junit have the other {left_out}."


def _opening_lines(verdict: Verdict) -> list[str]:
    lines = [verdict.headline, *verdict.causes, *verdict.gaps, *verdict.changes, *_failure_lines(verdict)]
    return list(map(printable, lines))


def _figure(value: float | None, unit: str) -> str:
    return "" if value is None else f"{value:.3f} {unit}"


def _cells(summary: RowGroup, counted: Sequence[RowStatus]) -> list[object]:
    return [
        summary.title,
        *(summary.count(status) for status in counted),
        _figure(summary.worst("error"), summary.unit),
        _figure(summary.worst("pathfinder_error"), summary.unit),
    ]


def _print_groups(report: ConformanceReport) -> None:
    groups = summaries(report)
    statuses = {RowStatus.PASSED, *(row.status for row in report.rows)}
    counted = [status for status in RowStatus if status in statuses]
    rows = [_cells(summary, counted) for group in groups.values() for summary in group.by_floor()]
    print_table(("rows", *counted, "worst", "PathFinder's worst"), rows)
    if horizons := groups.get("horizons"):
        matched = _figure(horizons.worst("matched_error"), "arcsec")
        print(f"In Horizons' own frame, the worst of the {len(horizons.rows)} is {matched}.")


def print_summary(verdict: Verdict) -> None:
    """Print the verdict and the table. The conclusion comes last, where a terminal that has scrolled shows it."""
    print(*_opening_lines(verdict), sep="\n", end="\n\n")
    _print_groups(verdict.report)
    versions = ", ".join(map(" ".join, verdict.report.versions.items()))
    print("", printable(f"Versions: {versions}."), verdict.conclusion, sep="\n", flush=True)


def note_verdict(verdict: Verdict) -> None:
    """Give the verdict on standard error, for when standard output has the JSON."""
    note("\n".join([*_opening_lines(verdict), verdict.conclusion]))
