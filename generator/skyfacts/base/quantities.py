"""Angles and lengths of time, as people are told them."""

from typing import Literal

Unit = Literal["degrees", "seconds"]
_TIME_UNITS = (("days", 86_400), ("h", 3_600), ("min", 60))


def rung_name(rung: float) -> str:
    return f"{rung:g}°"


def _to_figures(size: float, figures: int) -> str:
    rounded = float(f"{size:.{figures}g}")
    return f"{rounded:.9f}".rstrip("0").rstrip(".")


def error_in_words(size: float | None, unit: Unit | None, figures: int = 3) -> str:
    """Spell the size of an error. A time is given in the largest unit of which it holds two."""
    if size is None:
        return "no answers"
    if unit == "degrees":
        return f"{_to_figures(size, figures)}°"
    for name, seconds in _TIME_UNITS:
        if abs(size) >= 2 * seconds:
            return f"{_to_figures(size / seconds, figures)} {name}"
    return f"{_to_figures(size, figures)} s"


def told_apart(one: float, other: float | None, unit: Unit | None) -> tuple[str, str]:
    """Spell two sizes with as many figures as show that they differ, and at least three."""
    for figures in range(3, 13):
        first = error_in_words(one, unit, figures)
        second = error_in_words(other, unit, figures)
        if first != second:
            return first, second
    return error_in_words(one, unit), error_in_words(other, unit)


def duration_in_prose(seconds: int) -> str:
    """Spell a duration in the largest unit of which it is a whole number."""
    units = (("day", 86_400), ("hour", 3600), ("minute", 60), ("second", 1))
    unit, size = next((unit, size) for unit, size in units if seconds % size == 0)
    count = seconds // size
    return f"{count} {unit}{'s' if count > 1 else ''}"
