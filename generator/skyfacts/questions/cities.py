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
_ISO_6709 = re.compile(r"([+-])(\d\d)(\d\d)(\d\d)?([+-])(\d{3})(\d\d)(\d\d)?")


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
        north, east = "SN"[self.latitude >= 0], "WE"[self.longitude >= 0]
        return f"{abs(self.latitude):.2f}°{north}, {abs(self.longitude):.2f}°{east}"


def _degrees(sign: str, whole: str, minutes: str, seconds: str) -> float:
    """To the two decimals that a prompt gives, so that the key is for exactly the place named."""
    hundredths = (int(whole) * 3600 + int(minutes) * 60 + int(seconds or 0) + 18) // 36
    return int(f"{sign}{hundredths}") / 100


class Cities:
    """Names by zone. A draw depends on their order. They are looked up when first needed."""

    def __init__(self, names: Mapping[str, str]) -> None:
        self.names = names

    @cached_property
    def all(self) -> list[City]:
        table = files("tzdata.zoneinfo").joinpath("zone.tab").read_text(encoding="utf-8")
        rows = (line.split("\t") for line in table.splitlines() if not line.startswith("#"))
        parts = {zone: _ISO_6709.findall(position)[0] for _, position, zone, *_ in rows}
        return [
            City(name, zone_named(zone), _degrees(*parts[zone][:4]), _degrees(*parts[zone][4:]))
            for zone, name in self.names.items()
        ]
