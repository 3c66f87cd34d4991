"""Immanuel."""

import zoneinfo
from datetime import datetime
from typing import Any

from immanuel import charts
from immanuel.const import chart, data
from protocol import serve

SYSTEMS = {
    "Placidus": chart.PLACIDUS,
    "Koch": chart.KOCH,
    "Regiomontanus": chart.REGIOMONTANUS,
    "Campanus": chart.CAMPANUS,
    "Porphyry": chart.PORPHYRIUS,
    "Whole Sign": chart.WHOLE_SIGN,
    "Equal": chart.EQUAL,
}


def natal(
    point: int,
    part: str,
    instant: datetime,
    latitude: float = 0.0,
    longitude: float = 0.0,
    system: str = "Placidus",
) -> Any:
    """Make a chart of one point and one part, since a whole chart is slow."""
    config = charts.Config()
    config.house_system = SYSTEMS[system]
    config.objects = [point]
    config.chart_data[chart.NATAL] = [part]
    subject = charts.Subject(instant.replace(tzinfo=None), latitude, longitude, timezone="UTC")
    return charts.Natal(subject, config=config)


def position(body: str, **when: Any) -> float:
    point = getattr(chart, body.upper())
    return float(natal(point, data.OBJECTS, **when).objects[point].longitude.raw)


def cusps(**asked: Any) -> list[float]:
    return [house.longitude.raw for house in natal(chart.ASC, data.HOUSES, **asked).houses.values()]


# It would otherwise read the system's zones, which differ from one machine to the next.
zoneinfo.reset_tzpath([])
serve(
    "immanuel",
    SYSTEMS,
    longitude=position,
    ascendant=lambda **place: position("asc", **place),
    cusps=cusps,
    civil=lambda local, zone: charts.Subject(local, 0.0, 0.0, timezone=zone).date_time.isoformat(),
)
