"""The cities that version 1 names. Zones and coordinates are those of tzdata's own table.

Left out are places inside or near the polar circles, places that keep two clocks, and those where
tzdb writes winter as negative summer time, in which "ignoring summer time" has two meanings.
"""

import re
from datetime import UTC, datetime
from functools import cache
from importlib.resources import files
from typing import NamedTuple
from zoneinfo import ZoneInfo

from skyfacts.sky.civil import zone_named

# tzdb vouches for nothing earlier. The day after New Year keeps every local time in 1970 too.
ZONES_RELIABLE_FROM = datetime(1970, 1, 2, tzinfo=UTC)
_ISO_6709 = re.compile(r"([+-])(\d\d)(\d\d)(\d\d)?([+-])(\d{3})(\d\d)(\d\d)?")

# Version 1's draw depends on this list and its order. Other cities need a list of their own.
_NAMES = {
    "Africa/Accra": "Accra, Ghana",
    "Africa/Addis_Ababa": "Addis Ababa, Ethiopia",
    "Africa/Algiers": "Algiers, Algeria",
    "Africa/Cairo": "Cairo, Egypt",
    "Africa/Dakar": "Dakar, Senegal",
    "Africa/Johannesburg": "Johannesburg, South Africa",
    "Africa/Khartoum": "Khartoum, Sudan",
    "Africa/Lagos": "Lagos, Nigeria",
    "Africa/Nairobi": "Nairobi, Kenya",
    "Africa/Tunis": "Tunis, Tunisia",
    "America/Argentina/Buenos_Aires": "Buenos Aires, Argentina",
    "America/Asuncion": "Asunción, Paraguay",
    "America/Bogota": "Bogotá, Colombia",
    "America/Caracas": "Caracas, Venezuela",
    "America/Chicago": "Chicago, United States",
    "America/Denver": "Denver, United States",
    "America/Havana": "Havana, Cuba",
    "America/Lima": "Lima, Peru",
    "America/Los_Angeles": "Los Angeles, United States",
    "America/Mexico_City": "Mexico City, Mexico",
    "America/Montevideo": "Montevideo, Uruguay",
    "America/New_York": "New York City, United States",
    "America/Phoenix": "Phoenix, Arizona, United States",
    "America/Santiago": "Santiago, Chile",
    "America/Sao_Paulo": "São Paulo, Brazil",
    "America/St_Johns": "St John's, Newfoundland, Canada",
    "America/Toronto": "Toronto, Canada",
    "America/Vancouver": "Vancouver, Canada",
    "Asia/Bangkok": "Bangkok, Thailand",
    "Asia/Colombo": "Colombo, Sri Lanka",
    "Asia/Dhaka": "Dhaka, Bangladesh",
    "Asia/Dubai": "Dubai, United Arab Emirates",
    "Asia/Jakarta": "Jakarta, Indonesia",
    "Asia/Kabul": "Kabul, Afghanistan",
    "Asia/Karachi": "Karachi, Pakistan",
    "Asia/Kathmandu": "Kathmandu, Nepal",
    "Asia/Kolkata": "Kolkata, India",
    "Asia/Kuala_Lumpur": "Kuala Lumpur, Malaysia",
    "Asia/Manila": "Manila, Philippines",
    "Asia/Seoul": "Seoul, South Korea",
    "Asia/Shanghai": "Shanghai, China",
    "Asia/Tehran": "Tehran, Iran",
    "Asia/Tokyo": "Tokyo, Japan",
    "Asia/Yangon": "Yangon, Myanmar",
    "Australia/Adelaide": "Adelaide, Australia",
    "Australia/Brisbane": "Brisbane, Australia",
    "Australia/Darwin": "Darwin, Australia",
    "Australia/Perth": "Perth, Australia",
    "Australia/Sydney": "Sydney, Australia",
    "Europe/Athens": "Athens, Greece",
    "Europe/Berlin": "Berlin, Germany",
    "Europe/Istanbul": "Istanbul, Türkiye",
    "Europe/Kyiv": "Kyiv, Ukraine",
    "Europe/Lisbon": "Lisbon, Portugal",
    "Europe/London": "London, United Kingdom",
    "Europe/Madrid": "Madrid, Spain",
    "Europe/Moscow": "Moscow, Russia",
    "Europe/Paris": "Paris, France",
    "Europe/Rome": "Rome, Italy",
    "Europe/Stockholm": "Stockholm, Sweden",
    "Europe/Warsaw": "Warsaw, Poland",
    "Pacific/Apia": "Apia, Samoa",
    "Pacific/Auckland": "Auckland, New Zealand",
    "Pacific/Fiji": "Suva, Fiji",
    "Pacific/Honolulu": "Honolulu, United States",
    "Pacific/Pago_Pago": "Pago Pago, American Samoa",
}
CITY_COUNT = len(_NAMES)


class City(NamedTuple):
    name: str
    zone: ZoneInfo
    latitude: float
    longitude: float

    @property
    def place(self) -> dict[str, object]:
        return {
            "name": self.name,
            "zone": self.zone.key,
            "latitude": self.latitude,
            "longitude": self.longitude,
        }

    @property
    def coordinates(self) -> str:
        north, east = "SN"[self.latitude >= 0], "WE"[self.longitude >= 0]
        return f"{abs(self.latitude):.2f}°{north}, {abs(self.longitude):.2f}°{east}"


def _degrees(sign: str, whole: str, minutes: str, seconds: str) -> float:
    """To the two decimals that a prompt gives, so that the key is for exactly the place named."""
    hundredths = (int(whole) * 3600 + int(minutes) * 60 + int(seconds or 0) + 18) // 36
    return int(f"{sign}{hundredths}") / 100


@cache
def cities() -> list[City]:
    table = files("tzdata.zoneinfo").joinpath("zone.tab").read_text(encoding="utf-8")
    rows = (line.split("\t") for line in table.splitlines() if not line.startswith("#"))
    parts = {zone: _ISO_6709.findall(position)[0] for _, position, zone, *_ in rows}
    return [
        City(name, zone_named(zone), _degrees(*parts[zone][:4]), _degrees(*parts[zone][4:]))
        for zone, name in _NAMES.items()
    ]
