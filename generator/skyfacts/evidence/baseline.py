"""An earlier report of an engine, and how each row stands against it."""

from pathlib import Path

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.user_files import decode, read_input
from skyfacts.formats.evidence import ConformanceReport, ConformanceRow, RowStatus
from skyfacts.formats.shape import parse_json

# A known failure counts as a new one once its error is more than this many times what it was.
_WORSE_BY = 2
_REMEDY = "A baseline is what `skyfacts conformance --engine COMMAND --json` printed."


def _key(row: ConformanceRow) -> tuple[str, str]:
    return row.suite, row.name


def _read_report(path: Path) -> ConformanceReport:
    data = read_input(path)
    if not data.strip():
        raise SkyfactsError(
            f"the baseline {path} is empty. If the output goes to that file with >, the shell has emptied it: "
            "restore it, and send the output to another."
        )
    try:
        text = decode(data, str(path)).lstrip("\ufeff")
        return ConformanceReport.parse(parse_json(text.encode(), path), path)
    except SkyfactsError as error:
        raise SkyfactsError(f"{error}. {_REMEDY}") from error


def _how_much_worse(before: ConformanceRow, now: ConformanceRow) -> str | None:
    """Say how a row that failed both times has got much worse, if it has."""
    if before.status is RowStatus.ERRORED:
        return None
    if now.status is RowStatus.ERRORED:
        return "In the baseline it failed, but with no error from the engine."
    if before.error is None or now.floor is None:
        return None
    # An error within the floor is noise, in a row that fails for another reason.
    if now.error is None or now.error > _WORSE_BY * max(before.error, now.floor):
        return f"In the baseline it was off by only {before.in_unit(before.error)}."
    return None


class Baseline:
    """The rows of an earlier `--json` report, whose failures are known."""

    def __init__(self, path: Path, tolerance: float) -> None:
        """Read the report, and refuse one whose rows cannot be compared with those at this tolerance."""
        report = _read_report(path)
        self.name = str(path)
        self._rows = {_key(row): row for row in report.rows}
        if not report.rows or len(self._rows) < len(report.rows):
            raise SkyfactsError(f"{path} has no rows, or has one twice. {_REMEDY}")
        if any(row.suite == "horizons" for row in report.rows):
            raise SkyfactsError(f"{path} is a report of skyfacts' own engine. {_REMEDY}")
        for row in report.rows:
            if (row.suite, row.section) == ("charts", "longitude") and row.floor not in (None, tolerance):
                raise SkyfactsError(
                    f"{path} was made with --tolerance {row.floor:.15g}, and this run has {tolerance:.15g}. "
                    "Give the same, or make a new baseline."
                )

    def how_broken(self, row: ConformanceRow) -> str | None:
        """Say how the row stood before, if it is newly broken."""
        before = self._rows.get(_key(row))
        if before and before.passed:
            return None if row.passed else "It passed in the baseline."
        if not row.is_fault:
            return None
        if before is None:
            return "The baseline lacks it."
        return _how_much_worse(before, row) if before.is_fault else "It was unsupported in the baseline."

    def had_fault(self, row: ConformanceRow) -> bool:
        before = self._rows.get(_key(row))
        return before is not None and before.is_fault

    def no_longer_asked(self, report: ConformanceReport) -> list[ConformanceRow]:
        """Return the rows that only the baseline has, as unsupported ones."""
        asked = set(map(_key, report.rows))
        dropped = []
        for row in self._rows.values():
            if _key(row) not in asked:
                reason = "it is no longer asked"
                if row.requested_system:
                    reason += f", since the engine's systems do not list {row.requested_system}"
                unasked = {"status": RowStatus.UNSUPPORTED, "passed": False, "error": None, "reason": reason}
                dropped.append(row.model_copy(update=unasked))
        return dropped
