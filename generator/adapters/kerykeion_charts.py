"""Kerykeion, offline."""

from datetime import datetime
from typing import Any

from kerykeion import AstrologicalSubjectFactory
from protocol import serve

HOUSES = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
SYSTEMS = {
    "Placidus": "P",
    "Koch": "K",
    "Regiomontanus": "R",
    "Campanus": "C",
    "Porphyry": "O",
    "Whole Sign": "W",
    "Equal": "A",
}


def subject(
    instant: datetime, latitude: float = 0, longitude: float = 0, zone: str = "UTC", **options: Any
) -> Any:
    return AstrologicalSubjectFactory.from_birth_data(
        "Test",
        *instant.timetuple()[:5],
        seconds=instant.second,
        lat=latitude,
        lng=longitude,
        tz_str=zone,
        online=False,
        calculate_lunar_phase=False,
        **options,
    )


def position(body: str, instant: datetime, **options: Any) -> float:
    return float(subject(instant, active_points=[body], **options)[body.lower()].abs_pos)


def cusps(system: str, **place: Any) -> list[float]:
    chart = subject(**place, houses_system_identifier=SYSTEMS[system])
    return [chart[f"{house}_house"].abs_pos for house in HOUSES.split()]


serve(
    "kerykeion",
    SYSTEMS,
    longitude=position,
    sidereal_longitude=lambda **asked: position(**asked, zodiac_type="Sidereal", sidereal_mode="LAHIRI"),
    ascendant=lambda **place: subject(**place).ascendant.abs_pos,
    cusps=cusps,
    # Without `is_dst` it refuses a clock time that was repeated or skipped. It ignores it for any other.
    civil=lambda local, zone: subject(local, zone=zone, is_dst=False).iso_formatted_utc_datetime,
)
