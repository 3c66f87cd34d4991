"""What a result was calculated with."""

import skyfield

from skyfacts.sky.clock import TIME_DATA_SHA256
from skyfacts.sky.kernel import EPHEMERIS, KERNEL_SHA256

# Raise the version with any change that moves a position or an event by more than last-digit noise.
IDENTITY = {
    "name": "skyfacts",
    "version": "1",
    "ephemeris": EPHEMERIS,
    "kernelSha256": KERNEL_SHA256,
    "timeDataSha256": TIME_DATA_SHA256,
}
# Earlier engine versions. What they drew is still verified and audited, but cannot be redrawn.
RETIRED_VERSIONS: set[str] = set()


def description() -> dict[str, str]:
    """The identity, and the library version, which may change as long as no figure does."""
    return IDENTITY | {"skyfield": skyfield.__version__}
