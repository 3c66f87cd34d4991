"""How far each ingress and lunation of 1900 to 2049 is from the root of plain Skyfield's longitudes."""

import json
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from skyfield.timelib import Time

from benchmarks.plain_skyfield import elongations, longitudes
from skyfacts.base.times import J2000_JD, years
from skyfacts.base.zodiac import Body
from skyfacts.sky.clock import Floats, timescale, tt_days_at
from skyfacts.sky.event_types import Ingress, Lunation
from skyfacts.sky.events import Sky
from skyfacts.sky.search import wrapped

SECONDS = 1.0
ARCSEC = 0.005


def outside(
    events: Sequence[Ingress] | Sequence[Lunation], angle: Callable[[Time], Floats], width: float
) -> int:
    """Count the events that are further from a multiple of `width` than both `SECONDS` of motion and `ARCSEC`."""
    days = tt_days_at(event.at for event in events)
    now, a_second_on = (angle(timescale().tt_jd(J2000_JD, days + shift)) for shift in (0, SECONDS / 86_400))
    gap = np.abs((now + width / 2) % width - width / 2)
    allowed = np.maximum(np.abs(wrapped(a_second_on - now)), ARCSEC / 3600)
    return int(np.count_nonzero(gap > allowed))


sky = Sky(years(1900, 2049))
checked = len(sky.lunations) + sum(len(sky.ingresses(body)) for body in Body)
failed = outside(sky.lunations, elongations, 90)
failed += sum(outside(sky.ingresses(body), partial(longitudes, body), 30) for body in Body)
print(json.dumps({"checked": checked, "outside": failed, "seconds": SECONDS, "arcsec": ARCSEC}))
