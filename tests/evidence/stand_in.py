"""A loopback server with Horizons' reply format and our own engine's values. It is not Horizons."""

from contextlib import contextmanager
from datetime import timedelta
from http.server import BaseHTTPRequestHandler
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

import numpy as np

from skyfacts.sky.clock import tt_days
from skyfacts.sky.orbits import NAIF_CODES
from skyfacts.sky.positions import longitudes
from tests.helpers import respond, serving, utc

BODIES = {code: body for body, code in NAIF_CODES.items()}
BANNER = "API VERSION: 1.2\nAPI SOURCE: NASA/JPL Horizons API\n\n"


def engine_values(target, dates, scale):
    days = dates - 2451545.0 if scale == "TT" else tt_days((dates - 2440587.5) * 86400)
    return longitudes(BODIES[target], days)


def _dates(asked):
    if "TLIST" in asked:
        return np.array(sorted(map(float, asked["TLIST"].split())))
    start, stop = (utc(asked[end]).timestamp() for end in ("START_TIME", "STOP_TIME"))
    return np.arange(start, stop + 1, int(asked["STEP_SIZE"].removesuffix("m")) * 60) / 86400 + 2440587.5


def _row(jd, longitude):
    when = utc("1970-01-01") + timedelta(jd - 2440587.5)
    return f" {when:%Y-%b-%d %H:%M:%S}.000, {jd:.9f}, , , {longitude:11.7f},  0.0000000,"


def _reply(asked, values, fault):
    assert (asked["QUANTITIES"], asked["CENTER"], asked["EXTRA_PREC"]) == ("31", "500@399", "YES")
    scale, dates = asked["TIME_TYPE"], _dates(asked) + (fault == "shifted")
    found = values(int(asked["COMMAND"].rstrip(";")), dates, scale)
    rows = [_row(*pair) for pair in zip(dates, found, strict=True)]
    heading = f" Date__({scale})__HR:MN:SC.fff, Date_________JD{scale}, , ,    ObsEcLon,   ObsEcLat,"
    kept = rows[:-1] if fault == "short" else rows
    banner = BANNER.replace("1.2", "2.0") if fault == "newer" else BANNER
    return banner + "\n".join(["*" * 79, heading, "*" * 74, "$$SOE", *kept, "$$EOE", "*" * 79, ""])


@contextmanager
def stand_in(faults=(), values=engine_values):
    """`faults` are served in turn, with None for a good reply; after them every reply is good."""
    state = SimpleNamespace(requests=[], faults=list(faults))

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked = {name: value.strip("'\"") for name, value in parse_qsl(urlsplit(self.path).query)}
            state.requests.append(asked)
            fault = state.faults.pop(0) if state.faults else None
            if isinstance(fault, int):
                respond(self, fault, "Service Unavailable")
            elif fault == "message":
                respond(self, 200, BANNER + "No ephemeris for target prior to A.D. 1600-JAN-02")
            else:
                respond(self, 200, _reply(asked, values, fault))

    with serving(Handler) as state.url:
        yield state
