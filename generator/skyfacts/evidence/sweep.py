"""Horizons' positions of all ten bodies every ten days, across the years that the versions ask about."""

from collections.abc import Iterator
from pathlib import Path

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.zodiac import Body
from skyfacts.evidence.horizons.comparison import compare
from skyfacts.evidence.outside import origin
from skyfacts.evidence.references import conformance_folder
from skyfacts.formats.comparisons import Sweep

FOLDER = "horizons-sweep"


def record_path() -> Path:
    return conformance_folder() / "sweep.json"


def measure(folder: Path) -> Sweep:
    """Compare the whole sweep. A part of it is an error, so that it is never recorded in place of the whole."""
    found = compare(folder)
    for name, reason in found.unusable.items():
        raise SkyfactsError(f"cannot use {folder / name}: {reason}")
    if lacking := [body for body in Body if body not in found.bodies]:
        raise SkyfactsError(f"{folder} has no table for {', '.join(lacking)}")
    credit = origin("NASA/JPL Solar System Dynamics (Horizons)", "horizons")
    # Whatever else lies in one person's folder is no part of the measurement.
    return Sweep(**found.model_dump(exclude={"ignored"}), ignored=[], origin=credit)


def faults(sweep: Sweep) -> Iterator[str]:
    if sweep.beyond_floor:
        yield f"{sweep.beyond_floor} positions are beyond {sweep.floor_arcsec:g}″, by up to {sweep.worst_arcsec}″"
