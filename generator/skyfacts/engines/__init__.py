"""The one interface of an engine, which our own, a formula, a library and a table of samples all fit."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from datetime import datetime
from typing import TYPE_CHECKING, NamedTuple

from skyfacts.base.files import Json
from skyfacts.base.times import Grid
from skyfacts.base.zodiac import Body, HouseSystem

if TYPE_CHECKING:
    from skyfacts.sky.clock import Floats


class UnsupportedError(Exception):
    """The engine does not have, or cannot compute, what was asked of it."""


class EngineError(Exception):
    """The engine tried, and reported an error."""


class Cusps(NamedTuple):
    """Twelve longitudes, and the name of the system that they really are in."""

    longitudes: list[float]
    system: str


class Engine(ABC):
    """Anything that says where the bodies are. Angles are in degrees, and only `longitude` is required."""

    name: str
    # The package and its version, for an engine that is somebody else's.
    edition = ""
    # How near to an estimate's key it must come to agree with it: by default, a third of the finest bar.
    agrees_within_arcsec = 0.012
    # The house systems that it offers. Placidus is asked for even if it is not among them.
    systems: Sequence[str] = ()
    # For an engine that is spoken to in JSON, the request that it was last sent.
    last_request: Json | None = None

    @abstractmethod
    def longitude(self, body: Body, instant: datetime) -> float:
        """Return the apparent geocentric longitude, on the true ecliptic and equinox of date."""

    def longitudes(self, body: Body, grid: Grid) -> "Floats":
        """Return the longitude at each time of a grid. An engine that is quicker on many at once overrides this."""
        import numpy as np  # `skyfacts score` uses an engine for its baseline, and must start without NumPy

        return np.array([self.longitude(body, grid.time(index)) for index in range(grid.size)])

    def sidereal_longitude(self, body: Body, instant: datetime) -> float:
        raise UnsupportedError

    def ascendant(self, instant: datetime, latitude: float, longitude: float) -> float:
        raise UnsupportedError

    def chiron(self, instant: datetime) -> float:
        raise UnsupportedError

    def cusps(self, instant: datetime, latitude: float, longitude: float, system: HouseSystem) -> Cusps:
        raise UnsupportedError

    def civil(self, local: datetime, zone: str) -> datetime:
        """Return the instant at which a zone's clocks show a time."""
        raise UnsupportedError
