"""The kinds of answer. Each has one home here, and the rest of the package asks it what it needs to know."""

from collections.abc import Iterable

from skyfacts.kinds.estimate import ESTIMATE
from skyfacts.kinds.exact import DATE, SIGN, SIGN_OR_DEPENDS, YES_NO_DEPENDS
from skyfacts.kinds.grading import RIGHT_OR_WRONG, Graded, Grading
from skyfacts.kinds.kind import Kind
from skyfacts.kinds.measures import DEGREES, INSTANT

_EVERY_KIND = (SIGN, SIGN_OR_DEPENDS, YES_NO_DEPENDS, DATE, DEGREES, INSTANT, ESTIMATE)
KINDS: dict[str, Kind] = {kind.name: kind for kind in _EVERY_KIND}


def grading_of(kinds: Iterable[Kind]) -> Grading:
    """Return the grading of some questions together. Right or wrong is 1 or 0 points, so it mixes with any."""
    graded = {kind.grading for kind in kinds} - {RIGHT_OR_WRONG}
    if len(graded) > 1:
        return Graded()
    return graded.pop() if graded else RIGHT_OR_WRONG
