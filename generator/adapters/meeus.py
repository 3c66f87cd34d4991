"""PyMeeus."""

from datetime import datetime
from importlib import import_module
from typing import Any

from protocol import UnsupportedError, serve
from pymeeus import Coordinates
from pymeeus.Angle import Angle
from pymeeus.Epoch import Epoch
from pymeeus.Pluto import Pluto
from pymeeus.Sun import Sun


def epoch_of(instant: datetime) -> Any:
    """Return an instant in TT. PyMeeus counts leap seconds from 1972, and leaves earlier ΔT to its user."""
    fields = instant.timetuple()[:6]
    if instant.year >= 1972:
        return Epoch(*fields, utc=True)
    return Epoch(*fields) + Epoch.tt2ut(instant.year, instant.month) / 86_400


def pluto(epoch: Any) -> Any:
    """Return Pluto's apparent place. Alone of the planets, it comes astrometric and on the equinox of J2000."""
    try:
        place = Pluto.geocentric_position(epoch)
    except ValueError as error:
        raise UnsupportedError("its Pluto is for 1885 to 2099") from error
    of_date = Coordinates.precession_equatorial(Coordinates.JDE2000, epoch, *place)
    return Coordinates.apparent_position(epoch, *of_date, Sun.true_longitude_coarse(epoch)[0])


def longitude(body: str, instant: datetime) -> float:
    if body == "Chiron":
        raise UnsupportedError("it has no Chiron")
    epoch = epoch_of(instant)
    theory = getattr(import_module(f"pymeeus.{body}"), body)
    if body == "Sun":
        return float(theory.apparent_geocentric_position(epoch)[0])
    if body == "Moon":
        return float(theory.apparent_ecliptical_pos(epoch)[0])
    place = pluto(epoch) if body == "Pluto" else theory.geocentric_position(epoch)[:2]
    return float(Coordinates.equatorial2ecliptical(*place, Coordinates.true_obliquity(epoch))[0])


def ascendant(instant: datetime, latitude: float, longitude: float) -> float:
    """Return the eastern of the two points where the library finds the ecliptic on the horizon."""
    epoch = epoch_of(instant)
    obliquity = Coordinates.true_obliquity(epoch)
    universal = Epoch(*instant.timetuple()[:6])
    turns = universal.apparent_sidereal_time(obliquity, Coordinates.nutation_longitude(epoch))
    sidereal_time = 360 * turns + longitude
    first, second, _ = Coordinates.ecliptic_horizon(Angle(sidereal_time), Angle(latitude), obliquity)
    right_ascension, _ = Coordinates.ecliptical2equatorial(first, Angle(0), obliquity)
    is_east = (float(right_ascension) - sidereal_time) % 360 < 180
    return float(first if is_east else second)


serve("pymeeus", longitude=longitude, ascendant=ascendant)
