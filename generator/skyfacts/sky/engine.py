"""What a result was calculated with."""

import skyfield

from skyfacts.formats.sets import EngineRecord
from skyfacts.sky.kernel import EPHEMERIS, KERNEL_SHA256
from skyfacts.sky.time_data import TIME_DATA_SHA256

# Raise this with any change that moves a position or an event by more than last-digit noise.
VERSION = "1"
# Earlier versions. What they drew is still verified and audited, but need not be redrawn the same.
RETIRED_VERSIONS: set[str] = set()


def description(tzdb: str = "") -> EngineRecord:
    """Describe this engine. The versions of Skyfield and tzdb may change, as long as no figure does."""
    return EngineRecord(
        name="skyfacts",
        version=VERSION,
        ephemeris=EPHEMERIS,
        kernel_sha256=KERNEL_SHA256,
        time_data_sha256=TIME_DATA_SHA256,
        skyfield=skyfield.__version__,
        tzdb=tzdb,
    )
