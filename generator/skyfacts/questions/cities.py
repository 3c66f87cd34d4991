"""Cities, with the zones and coordinates of tzdata's own table."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime
from functools import cached_property
from importlib.resources import files
from typing import NamedTuple
from zoneinfo import ZoneInfo

from skyfacts.formats.facts import Place
from skyfacts.sky.civil import zone_named

# tzdb vouches for nothing earlier. The day after New Year keeps every local time in 1970 too.
ZONES_RELIABLE_FROM = datetime(1970, 1, 2, tzinfo=UTC)
# One coordinate in ISO 6709. The table joins a latitude to a longitude, as in +4852+00220 or +404251-0740023.
_COORDINATE = re.compile(r"(?P<sign>[+-])(?P<degrees>\d{2,3}?)(?P<minutes>\d\d)(?P<seconds>\d\d)?(?!\d)")
_ARCSEC_PER_HUNDREDTH = 36


class City(NamedTuple):
    name: str
    zone: ZoneInfo
    latitude: float
    longitude: float

    @property
    def place(self) -> Place:
        return Place(name=self.name, zone=self.zone.key, latitude=self.latitude, longitude=self.longitude)

    @property
    def coordinates(self) -> str:
        north = "N" if self.latitude >= 0 else "S"
        east = "E" if self.longitude >= 0 else "W"
        return f"{abs(self.latitude):.2f}°{north}, {abs(self.longitude):.2f}°{east}"


def _degrees(coordinate: re.Match[str]) -> float:
    """Round a coordinate to the two decimals that a prompt gives, so that the key is for exactly the place named."""
    arcminutes = int(coordinate["degrees"]) * 60 + int(coordinate["minutes"])
    arcsec = arcminutes * 60 + int(coordinate["seconds"] or 0)
    hundredths = (arcsec + _ARCSEC_PER_HUNDREDTH // 2) // _ARCSEC_PER_HUNDREDTH
    if coordinate["sign"] == "-":
        hundredths = -hundredths
    return hundredths / 100


class Cities:
    """Names by zone. A draw depends on their order. They are looked up when first needed."""

    def __init__(self, names: Mapping[str, str]) -> None:
        self.names = names

    @cached_property
    def all(self) -> list[City]:
        table = files("tzdata.zoneinfo").joinpath("zone.tab").read_text(encoding="utf-8")
        rows = (line.split("\t") for line in table.splitlines() if not line.startswith("#"))
        positions = {zone: position for _, position, zone, *_ in rows}
        cities = []
        for zone, name in self.names.items():
            latitude, longitude = map(_degrees, _COORDINATE.finditer(positions[zone]))
            cities.append(City(name, zone_named(zone), latitude, longitude))
        return cities
