"""One comparison of the engine with a reference."""

from dataclasses import dataclass, field
from datetime import datetime

from skyfacts.files import Json
from skyfacts.times import iso
from skyfacts.zodiac import ARCSEC_PER_DEGREE, angle_between

PATHFINDER, HORIZONS = "pathfinder", "horizons"


@dataclass(frozen=True)
class Comparison:
    """`error` is absolute, and in `unit` like `floor`. It is None if the engine found no value."""

    value: float | str | None
    reference: float | str
    error: float | None
    unit: str
    floor: float
    error_deg: float | None = None

    @classmethod
    def of_angles(cls, value: float, reference: float, floor_arcsec: float) -> "Comparison":
        error = abs(angle_between(value, reference))
        arcsec = round(error * ARCSEC_PER_DEGREE, 4)
        return cls(round(value, 8), reference, arcsec, "arcsec", floor_arcsec, round(error, 8))

    @classmethod
    def of_instants(cls, value: datetime | None, reference: datetime, floor_minutes: float) -> "Comparison":
        if value is None:
            return cls(None, iso(reference), None, "min", floor_minutes)
        minutes = round(abs((value - reference).total_seconds()) / 60, 4)
        return cls(
            iso(value.replace(microsecond=value.microsecond // 1000 * 1000)),
            iso(reference),
            minutes,
            "min",
            floor_minutes,
        )


@dataclass(frozen=True)
class Row:
    """`details` describe the case. `matches` is whether all that must be equal besides the value is."""

    suite: str
    section: str
    case: str
    comparison: Comparison
    details: Json = field(default_factory=dict)
    matches: bool = True

    def as_json(self) -> Json:
        c = self.comparison
        angle = {} if c.error_deg is None else {"error_deg": c.error_deg}
        return {
            "suite": self.suite,
            "section": self.section,
            "case": self.case,
            "value": c.value,
            "reference": c.reference,
            "error": c.error,
            "unit": c.unit,
            "floor": c.floor,
            "passed": self.matches and c.error is not None and c.error <= c.floor,
            **angle,
            **self.details,
        }
