"""Rungs, errors and precisions, as people are told them."""

from skyfacts.formats.scores import Report

_TIME_UNITS = (("days", 86_400), ("h", 3_600), ("min", 60))


def rung_name(rung: float) -> str:
    return f"{rung:g}°"


def _three_figures(size: float) -> str:
    return f"{float(f'{size:.3g}'):f}".rstrip("0").rstrip(".")


def error_in_words(size: float | None, unit: str | None) -> str:
    if size is None:
        return "no answers"
    if unit == "degrees":
        return f"{_three_figures(size)}°"
    name, seconds = next((each for each in _TIME_UNITS if abs(size) >= 2 * each[1]), ("s", 1))
    return f"{_three_figures(size / seconds)} {name}"


def precision_in_words(report: Report) -> str:
    if report.precision is None:
        return f"no precision (under half right at {rung_name(report.rungs[0].rung)})"
    return f"precision {rung_name(report.precision)}"
