"""Write the reference tables of the `charts` suite. It needs Swiss Ephemeris and its data files.

The cases are seeded, so running it again changes nothing unless a reference has moved.
"""

import random
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import swisseph as swe

from skyfacts.base.files import csv_text
from skyfacts.base.times import iso
from skyfacts.base.zodiac import SIGN_DEGREES, Body, HouseSystem
from skyfacts.engines.own import OwnEngine
from skyfacts.evidence.references import (
    Case,
    ChartAscendant,
    ChartCivilTime,
    ChartCusp,
    ChartLongitude,
    ChartSidereal,
)

Row = dict[str, object]

LONGITUDES_A_BODY = 24
# Days on which calendar code goes wrong: a leap day, and the last and first minutes of a year.
AWKWARD_TIMES = ("2000-02-29T12:41", "2019-12-31T23:54", "1973-01-01T00:07")
# The Moon is left out, since far from today its place depends on a forecast of the Earth's rotation.
SIDEREAL_BODIES = (Body.SUN, Body.MARS, Body.JUPITER, Body.SATURN)
SIDEREAL_YEARS = (1900, 1914, 1927, 1941, 1954, 1968, 1981, 1995, 2008, 2022, 2035, 2049)
# Each has a latitude and an east longitude. Two lie within a degree of zero, where a minus sign is easily lost.
NORTHERN_PLACES = (
    (59.91, 10.75),
    (51.51, -0.13),
    (35.68, 139.69),
    (40.71, -74.01),
    (28.61, 77.21),
    (21.31, -157.86),
)
SOUTHERN_PLACES = (
    (-33.87, 151.21),
    (-54.8, -68.3),
    (-41.29, 174.78),
    (-0.18, -78.47),
    (-26.2, 28.05),
    (-23.55, -46.63),
)
CHARTS = {
    "stockholm": ("1987-11-03T05:42:19Z", 59.33, 18.07),
    "chicago": ("1974-06-21T19:08:44Z", 41.88, -87.63),
    "melbourne": ("2003-02-14T23:31:05Z", -37.81, 144.96),
    "buenos-aires": ("2021-09-09T10:17:52Z", -34.6, -58.38),
}
SWISS_LETTERS = {
    HouseSystem.PLACIDUS: b"P",
    HouseSystem.KOCH: b"K",
    HouseSystem.REGIOMONTANUS: b"R",
    HouseSystem.CAMPANUS: b"C",
    HouseSystem.PORPHYRY: b"O",
    HouseSystem.WHOLE_SIGN: b"W",
    HouseSystem.EQUAL: b"E",
}
CLOCK_TIMES = {
    "london-summer": ("1995-07-15T14:20:00", "Europe/London"),
    "new-york-winter": ("2021-01-12T21:45:00", "America/New_York"),
    "chicago-summer": ("1983-08-02T06:05:30", "America/Chicago"),
    "sydney-summer": ("2010-01-20T03:10:00", "Australia/Sydney"),
    "santiago-summer": ("2005-01-09T17:30:00", "America/Santiago"),
    "india-half-hour": ("1988-04-23T09:15:00", "Asia/Kolkata"),
    "nepal-quarter-hour": ("2001-10-05T23:50:00", "Asia/Kathmandu"),
    "newfoundland-half-hour": ("1999-01-17T08:00:00", "America/St_Johns"),
    "tonga-plus-13": ("2010-06-01T00:30:00", "Pacific/Tongatapu"),
    "kiritimati-plus-14": ("2015-03-01T10:00:00", "Pacific/Kiritimati"),
    "lord-howe-summer": ("2019-01-15T12:00:00", "Australia/Lord_Howe"),
    "lord-howe-winter": ("2019-07-15T12:00:00", "Australia/Lord_Howe"),
    "london-plus-1-all-year": ("1970-12-25T11:00:00", "Europe/London"),
    "new-york-before-the-rule-of-2007": ("2006-03-20T12:00:00", "America/New_York"),
    "moscow-plus-4": ("2012-12-10T18:40:00", "Europe/Moscow"),
    "istanbul-plus-3": ("2017-01-20T07:25:00", "Europe/Istanbul"),
    "sao-paulo-no-more-summer-time": ("2020-01-10T15:00:00", "America/Sao_Paulo"),
    "los-angeles-just-after-the-change": ("2022-03-13T04:30:00", "America/Los_Angeles"),
    "sydney-just-before-the-change": ("2023-04-01T20:00:00", "Australia/Sydney"),
    "new-york-repeated-hour": ("2021-11-07T01:30:00", "America/New_York"),
    "berlin-skipped-hour": ("2024-03-31T02:30:00", "Europe/Berlin"),
}


def _any_instant(stream: random.Random, first_year: int, last_year: int) -> datetime:
    start = datetime(first_year, 1, 1, tzinfo=UTC)
    end = datetime(last_year + 1, 1, 1, tzinfo=UTC)
    return start + timedelta(seconds=stream.randrange(int((end - start).total_seconds())))


def _swiss_longitude(body: Body, instant: datetime, flags: int = 0) -> float:
    tt, _ = swe.utc_to_jd(*instant.timetuple()[:6])
    coordinates, flags_used = swe.calc(tt, getattr(swe, body.upper()), swe.FLG_SWIEPH | flags)
    if not flags_used & swe.FLG_SWIEPH:
        raise SystemExit("Swiss Ephemeris has no data files: install Debian's swe-basic-data")
    return round(float(coordinates[0]), 7)


def _swiss_cusps(instant: datetime, latitude: float, longitude: float, system: HouseSystem) -> list[float]:
    hours = instant.hour + instant.minute / 60 + instant.second / 3600
    day = swe.julday(instant.year, instant.month, instant.day, hours)
    cusps, _ = swe.houses(day, latitude, longitude, SWISS_LETTERS[system])
    return [round(cusp, 7) for cusp in cusps]


def _place(instant: datetime, latitude: float, longitude: float) -> Row:
    return {"instant_ut1": iso(instant), "latitude_deg": latitude, "longitude_east_deg": longitude}


def longitudes() -> Iterator[Row]:
    stream = random.Random("longitudes")
    for body in Body:
        instants = [datetime.fromisoformat(f"{each}:{stream.randrange(60):02}Z") for each in AWKWARD_TIMES]
        instants += [_any_instant(stream, 1972, 2025) for _ in range(LONGITUDES_A_BODY - len(instants))]
        for number, instant in enumerate(sorted(instants), 1):
            yield {
                "case": f"{body.lower()}-{number:02}",
                "body": body,
                "instant": iso(instant),
                "longitude_deg": round(OwnEngine().longitude(body, instant), 7),
            }


def sidereal_longitudes() -> Iterator[Row]:
    stream = random.Random("sidereal")
    for place, year in enumerate(SIDEREAL_YEARS):
        body = SIDEREAL_BODIES[place % len(SIDEREAL_BODIES)]
        instant = _any_instant(stream, year, year)
        yield {
            "case": f"lahiri-{year}",
            "body": body,
            "instant": iso(instant),
            "longitude_deg": _swiss_longitude(body, instant, swe.FLG_SIDEREAL),
            "tropical_deg": _swiss_longitude(body, instant),
        }


def ascendants() -> Iterator[Row]:
    """Give each sign rising, once in the north and once in the south."""
    stream = random.Random("ascendants")
    for hemisphere, places in (("north", NORTHERN_PLACES), ("south", SOUTHERN_PLACES)):
        for sign, place in enumerate(places * 2):
            while True:
                instant = _any_instant(stream, 1972, 2025)
                rising = _swiss_cusps(instant, *place, HouseSystem.EQUAL)[0]
                if rising // SIGN_DEGREES == sign:
                    break
            case = f"ascendant-{hemisphere}-{sign + 1:02}"
            yield {"case": case, **_place(instant, *place), "longitude_deg": rising}


def cusps() -> Iterator[Row]:
    for system in HouseSystem:
        for name, (when, latitude, longitude) in CHARTS.items():
            instant = datetime.fromisoformat(when)
            for number, cusp in enumerate(_swiss_cusps(instant, latitude, longitude, system), 1):
                yield {
                    "case": f"{name}-{system.lower().replace(' ', '-')}",
                    **_place(instant, latitude, longitude),
                    "system": system,
                    "cusp": number,
                    "longitude_deg": cusp,
                }


def civil_times() -> Iterator[Row]:
    """Read each clock time by the system's tz database, with the offset from before any change and from after it."""
    for case, (local, zone) in CLOCK_TIMES.items():
        first, second = (
            datetime.fromisoformat(local).replace(tzinfo=ZoneInfo(zone), fold=fold).astimezone(UTC)
            for fold in (0, 1)
        )
        other = "" if second == first else iso(second)
        yield {"case": case, "local": local, "zone": zone, "instant": iso(first), "other_instant": other}


def tables() -> dict[type[Case], str]:
    swe.set_ephe_path("/usr/share/libswe/ephe")
    swe.set_sid_mode(swe.SIDM_LAHIRI)
    rows_by_table: dict[type[Case], list[Row]] = {
        ChartLongitude: list(longitudes()),
        ChartSidereal: list(sidereal_longitudes()),
        ChartAscendant: list(ascendants()),
        ChartCusp: list(cusps()),
        ChartCivilTime: list(civil_times()),
    }
    return {
        table: csv_text(list(rows[0]), [list(row.values()) for row in rows])
        for table, rows in rows_by_table.items()
    }


if __name__ == "__main__":
    for each, text in tables().items():
        each.path().write_text(text, encoding="utf-8", newline="")
        print(f"Wrote {each.path()}. Run `skyfacts seal` on it.")
