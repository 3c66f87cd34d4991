"""The true ecliptic and equinox of date: Skyfield's IAU 2006 precession and IAU 2000B nutation, made quick.

Nutation only slides the equinox along the ecliptic, so a longitude is the one on the mean ecliptic plus Δψ.
"""

from functools import cache

import numpy as np
from numpy.polynomial import chebyshev
from numpy.typing import NDArray
from skyfield import nutationlib
from skyfield.framelib import ICRS_to_J2000
from skyfield.functions import rot_x
from skyfield.precessionlib import compute_precession

from skyfacts.base.times import J2000_JD
from skyfacts.base.zodiac import ARCSEC_PER_DEGREE
from skyfacts.sky.clock import Floats

Indices = NDArray[np.intp]
Complexes = NDArray[np.complex128]
DAYS_PER_CENTURY = 36_525
# Over 250 years either side of J2000, a series of this degree gives the axes to the last digit.
_REACH_DAYS = 2.5 * DAYS_PER_CENTURY
_DEGREE = 8
# IAU 2000B is the first 77 terms of the full series, with straight arguments and a constant for the rest.
_TERMS = 77
_ARGUMENT_TERMS = 2
_PLANETARY_OFFSET = -1350.0
# That constant and the amplitudes are in tenths of a microarcsecond.
_UNITS_PER_DEGREE = 1e7 * ARCSEC_PER_DEGREE


@cache
def _axes_series() -> Floats:
    def axes(jd: float) -> Floats:
        obliquity = np.radians(nutationlib.mean_obliquity(jd) / ARCSEC_PER_DEGREE)
        return np.ravel((rot_x(-obliquity) @ compute_precession(jd) @ ICRS_to_J2000)[:2])

    nodes = chebyshev.chebpts1(_DEGREE + 1)
    at_nodes = [axes(J2000_JD + _REACH_DAYS * node) for node in nodes]
    return np.asarray(chebyshev.chebfit(nodes, at_nodes, _DEGREE))


def mean_ecliptic_axes(days: Floats) -> Floats:
    """The directions of longitudes 0° and 90°, as 2 × 3 × N."""
    polynomials = chebyshev.chebvander(days / _REACH_DAYS, _DEGREE)
    return np.asarray(_axes_series().T @ polynomials.T).reshape(2, 3, -1)


@cache
def _nutation_table() -> tuple[Indices, Indices, Complexes]:
    """The multiples of the first two arguments and of the last three, and the amplitudes of each pairing.

    As a complex amplitude, the sine's and the cosine's are one. The second layer is their growth with time.
    """
    multiples = nutationlib.nals_t[:_TERMS]
    first, row = np.unique(multiples[:, :2], axis=0, return_inverse=True)
    last, column = np.unique(multiples[:, 2:], axis=0, return_inverse=True)
    sine, growth, cosine = nutationlib.lunisolar_longitude_coefficients[:_TERMS].T
    amplitudes = np.zeros((2, len(first), len(last)), dtype=np.complex128)
    amplitudes[0, row.ravel(), column.ravel()] = sine + 1j * cosine
    amplitudes[1, row.ravel(), column.ravel()] = growth
    return first, last, amplitudes


def _combined(arguments: Complexes, multiples: Indices) -> Complexes:
    """For each row of multiples, the unit complex number at that sum of the arguments, which are such numbers too."""
    product = np.ones((len(multiples), arguments.shape[1]), dtype=np.complex128)
    for once, column in zip(arguments, multiples.T, strict=True):
        twice = once * once
        # Indexed by the multiple, so the negative ones count from the end.
        powers = [np.ones_like(once), once, twice, twice * once, twice * twice, twice.conj(), once.conj()]
        product *= np.array(powers)[column]
    return product


def nutation_degrees(days: Floats) -> Floats:
    """Return Δψ, the nutation in longitude.

    Each term is a product of the five arguments' own sines and cosines, which saves most trigonometry.
    """
    centuries = days / DAYS_PER_CENTURY
    first, last, amplitudes = _nutation_table()
    arguments = np.exp(1j * nutationlib.fundamental_arguments(centuries, _ARGUMENT_TERMS))
    terms = amplitudes @ _combined(arguments[2:], last) * _combined(arguments[:2], first)
    fixed, growth = terms.sum(axis=1).imag
    return np.asarray((fixed + growth * centuries + _PLANETARY_OFFSET) / _UNITS_PER_DEGREE)
