"""The points that an estimate earns for its error and its error bar."""

import math

# In degrees. The finest bar earns full points, and the widest, which holds the whole circle, earns none.
FINEST_BAR = 0.00001
WIDEST_BAR = 180
# Each tenfold miss costs as much as this many tenfold narrowings earn.
MISS_COST = 5


def points_for(error: float, bar: float) -> float:
    """Return the points, from -1 to 1 and to six decimals, for an error and a bar in degrees.

    This is the quantile loss on a logarithmic scale, so the bar that holds 80% of the time earns most.
    """
    narrowings = math.log10(WIDEST_BAR / bar)
    misses = math.log10(max(abs(error), bar) / bar)
    most_narrowings = math.log10(WIDEST_BAR / FINEST_BAR)
    points = max(-1, (narrowings - MISS_COST * misses) / most_narrowings)
    return math.floor(points * 1e6 + 0.5) / 1e6
