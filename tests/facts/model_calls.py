"""Calls as models make them, each with the plain call that it means."""

CLAIM = {"kind": "retrograde", "body": "Mercury", "date": "2044-04-23"}
APRIL = {"from": "2024-04-01", "to": "2024-04-30"}
INSTANT = {"instant": "2016-12-31T23:59:60Z"}

_UNNEEDED = {"sign": "", "phase": None, "instant": "", "local": None, "zone": "null", "zodiac": ""}
_ZEROS = {"next": 0, "previous": 0, "lon": 0, "angle": 0, "other": "", "sign": [], "phase": None}
_SQUARES = APRIL | {"kind": "aspect", "body": "Moon", "other": "Sun"}
CALLS = [
    ("check_sky_fact", CLAIM | _UNNEEDED, CLAIM),
    ("check_sky_fact", CLAIM | {"kind": "Retrograde", "body": " MERCURY "}, CLAIM),
    ("check_sky_fact", CLAIM | {"latitude": 0, "longitude": 0}, CLAIM),
    ("check_sky_fact", CLAIM | {"latitude": "51.5", "longitude": -0.1}, CLAIM),
    ("find_sky_events", APRIL | _ZEROS, APRIL),
    ("find_sky_events", APRIL | {"body": "the Sun, mars"}, APRIL | {"body": ["Sun", "Mars"]}),
    ("find_sky_events", APRIL | {"body": [""], "phase": "Third Quarter"}, APRIL | {"phase": "last-quarter"}),
    ("find_sky_events", _SQUARES | {"angle": 90}, _SQUARES | {"angle": "90"}),
    ("get_sky_positions", INSTANT | {"local": "", "zone": None, "latitude": "", "longitude": None}, INSTANT),
    ("get_sky_positions", INSTANT | {"body": ["moon", "SUN"]}, INSTANT | {"body": "Sun,Moon"}),
]
