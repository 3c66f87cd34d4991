"""A known fault, the measures of error that every section shares, and the words of a finding."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, Literal, NamedTuple

import numpy as np

from skyfacts.base.zodiac import ARCSEC_PER_DEGREE
from skyfacts.formats.evidence import ConformanceRow, Finding
from skyfacts.sky.clock import Floats

# A fault that leaves more than the floor still explains an error if it cuts it this many times.
OVERWHELMING_CUT = 100.0
# A clock offset is fitted, so it can mimic a part of many other errors. It must cut the worst of them this many times.
FITTED_CUT = 10.0


class Fault(NamedTuple):
    """`cause` follows the word "it", and `advice` is whole sentences."""

    name: str
    cause: str
    advice: str

    def in_detail(self, cause: str) -> "Fault":
        return self._replace(cause=cause)

    def finding(
        self,
        subject: str,
        error: float,
        error_left: float,
        unit: Literal["arcsec", "min"] = "arcsec",
        *,
        among_others: bool = False,
        **details: Any,
    ) -> Finding:
        """Word the finding. `among_others` is whether both errors allow for the subject's other faults."""
        in_words = angle_text if unit == "arcsec" else lambda minutes: duration_text(minutes * 60)
        that = "With the other causes allowed for, that" if among_others else "That"
        possessive = f"{subject}'" if subject.endswith(("cusps", "times", "longitudes")) else f"{subject}'s"
        explains = (
            f"{that} explains {possessive} error of {in_words(error)}, and leaves {in_words(error_left)}."
        )
        return Finding(
            fault=self.name,
            subject=subject,
            error=round(error, 2),
            error_left=round(error_left, 2),
            unit=unit,
            sentence=f"it {self.cause}. {explains} {self.advice}",
            **details,
        )


def angle_text(arcsec: float) -> str:
    """Write an angle to about two figures, as 0.03″, 32″, 5.8′ or 24°."""
    for sign, size in (("°", ARCSEC_PER_DEGREE), ("′", 60.0), ("″", 1.0)):
        if arcsec >= size:
            return f"{round(arcsec / size, 1 if arcsec < 10 * size else None):g}{sign}"
    return f"{round(arcsec, 2):g}″" if arcsec >= 0.005 else "under 0.01″"


def duration_text(seconds: float) -> str:
    """Write the length of a time to the second, as "5 h 30 min"."""
    minutes, whole_seconds = divmod(round(abs(seconds)), 60)
    hours, minutes = divmod(minutes, 60)
    days, hours = divmod(hours, 24)
    parts = ((days, "day" if days == 1 else "days"), (hours, "h"), (minutes, "min"), (whole_seconds, "s"))
    return " ".join(f"{count} {unit}" for count, unit in parts if count) or "none"


def column(rows: Sequence[ConformanceRow], field: str) -> Floats:
    return np.array([getattr(row, field) for row in rows], dtype=np.float64)


def instant_of(row: ConformanceRow) -> datetime:
    return datetime.fromisoformat(str(row.instant))


def signed(degrees: Floats) -> Floats:
    """Return differences of longitude the shortest way round."""
    return (degrees + 180.0) % 360.0 - 180.0


def sizes(degrees: Floats) -> Floats:
    """Return the sizes of differences of longitude, in arcseconds."""
    return np.abs(signed(degrees)) * ARCSEC_PER_DEGREE


def may_be_radians(values: Floats) -> bool:
    return bool(np.all(np.abs(signed(values)) <= 2 * np.pi + 0.01))


def from_radians(values: Floats) -> Floats:
    """Convert to degrees. A negative angle reaches a row as 360 more than it was."""
    return np.degrees(signed(values))


def typical(errors: Floats) -> float:
    return float(np.median(errors))


def near_worst(errors: Floats) -> float:
    """Return the error that nine rows in ten are within, which a stray row or two cannot spoil."""
    return float(np.sort(errors)[int(0.9 * (len(errors) - 1))])
