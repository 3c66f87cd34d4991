"""Tasks for evaluation harnesses. They are optional extras, and every one calls our own scorer."""

from skyfacts.formats.reports import ReportRow

# The mean of `points` is the set's score. The others are the shares right by each reading.
METRICS = ("points", "strict", "lenient", "final")


def metrics_of(row: ReportRow) -> dict[str, float]:
    return {name: float(getattr(row, name)) for name in METRICS}
