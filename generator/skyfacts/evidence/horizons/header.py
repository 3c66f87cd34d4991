"""What the header of an observer table says: whose positions these are, seen from where, and on which clock."""

import re
from datetime import timedelta
from typing import NamedTuple, Self

from skyfacts.base.errors import SkyfactsError, quoted
from skyfacts.base.zodiac import PLANETS, Body
from skyfacts.evidence.viewpoints import GEOCENTRE, Site
from skyfacts.sky.orbits import NAIF_CODES

# A planet is asked for as its system's barycentre (5) or as its centre (599). Earth is number 3.
_PLANET_NUMBERS = dict(zip(PLANETS, (1, 2, 4, 5, 6, 7, 8, 9), strict=True))
_TARGETS = {
    **{code: body for body, code in NAIF_CODES.items()},
    **{number: body for body, number in _PLANET_NUMBERS.items()},
    **{100 * number + 99: body for body, number in _PLANET_NUMBERS.items()},
}
_NUMBER = r"\s*([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)\s*"
# As in "288.1,42.3,0.05 {E-lon(deg),Lat(deg),Alt(km)}".
_EAST_TRIPLE = re.compile(rf"{_NUMBER},{_NUMBER},{_NUMBER}\{{E-lon")
# The end of "A.D. 2024-Jan-05 12:00:00.0000 UT".
_START = re.compile(r"\d\d:\d\d(?::(?P<seconds>\d\d(?:\.\d*)?))?\s+(?P<scale>\S+)$")
# As in "TT", "UT" and "UT+05:30".
_SCALE = re.compile(r"TT|UTC?(?:(?P<sign>[-+])(?P<hours>\d\d?)(?::(?P<minutes>\d\d))?)?")
# As in "Moon (301)" and "Mars Barycenter (4)".
_TARGET = re.compile(r"(?P<name>\w+)(?: Barycenter)? \((?P<code>\d{1,3})\)")


class Header(NamedTuple):
    """The facts that a table's rows are read by. `zone` is how far its calendar dates are ahead of UT."""

    body: Body
    site: Site
    in_tt: bool
    zone: timedelta
    starts_on_a_minute: bool

    @classmethod
    def of(cls, text: str) -> Self:
        body = _target(text)
        site = _site(text)
        start = _START.search(_required(text, "Start time"))
        scale = _SCALE.fullmatch(start["scale"]) if start else None
        if not (start and scale):
            raise SkyfactsError("its start time is in neither UT nor TT")
        zone = timedelta(hours=int(scale["hours"] or 0), minutes=int(scale["minutes"] or 0))
        return cls(
            body,
            site,
            in_tt=scale[0] == "TT",
            zone=-zone if scale["sign"] == "-" else zone,
            starts_on_a_minute=not float(start["seconds"] or 0),
        )


def _field(text: str, name: str) -> str | None:
    values = re.findall(rf"^[ \t]*{name}[ \t]*:(.*)$", text, re.MULTILINE)
    return values[-1].strip() if values else None


def _required(text: str, name: str) -> str:
    value = _field(text, name)
    if value is None:
        raise SkyfactsError(f"its header has no line “{name}”")
    return value


def _named(text: str, name: str) -> str:
    """Return a field without the note in braces that names Horizons' source."""
    return _required(text, name).partition("{")[0].strip()


def _target(text: str) -> Body:
    target = _named(text, "Target body name")
    if found := _TARGET.fullmatch(target):
        body = _TARGETS.get(int(found["code"]))
        # The name must fit too, since asteroids have the same numbers.
        if body is not None and body == found["name"]:
            return body
    raise SkyfactsError(f"its target, {quoted(target)}, is not the Sun, the Moon or Mercury to Pluto")


def _site(text: str) -> Site:
    centre = _named(text, "Center body name")
    if centre != "Earth (399)":
        raise SkyfactsError(f"it is seen from {quoted(centre)}, not from the Earth")
    if _field(text, "Center-site name") in ("GEOCENTRIC", "BODY CENTER"):
        return GEOCENTRE
    for name, build in (("Center cylindric", Site), ("Center geodetic", Site.geodetic)):
        if found := _EAST_TRIPLE.match(_field(text, name) or ""):
            return build(*map(float, found.groups()))
    raise SkyfactsError("its header does not give the site's coordinates")
