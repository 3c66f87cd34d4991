"""A second derivation of every answer, from densely sampled longitudes.

It shares no search code with the generator, reads dates for itself, and takes from the key only
what was asked. Any engine can supply the longitudes.
"""

from collections.abc import Callable
from contextlib import suppress

from skyfacts.base.zodiac import ARCSEC_PER_DEGREE
from skyfacts.engines import Engine, UnsupportedError
from skyfacts.evidence.audit import any_zone, local, measured  # noqa: F401 (they register their derivations)
from skyfacts.evidence.audit.sampling import derive
from skyfacts.formats.evidence import Opinion
from skyfacts.formats.sets import Entry, Item
from skyfacts.sets import Questions

SHARE_OF_TOLERANCE = 1 / 3


def agrees(item: Item, entry: Entry, accepted: list[str], engine: Engine | type[Engine]) -> bool:
    """Return whether the answers that an engine leads to bear out the key.

    A measured answer has to be within a third of the tolerance, and an estimate as near as the engine allows.
    """
    if not item.kind.unit:
        return accepted == entry.accepted and entry.answer in accepted
    gaps = [item.kind.gap(ours, theirs) for ours in (entry.answer, *entry.accepted) for theirs in accepted]
    if not gaps:
        return False
    if item.tolerance:
        return max(gaps) <= item.tolerance * SHARE_OF_TOLERANCE
    return max(gaps) <= engine.agrees_within_arcsec / ARCSEC_PER_DEGREE


def opinion_on(item: Item, entry: Entry, engine: Engine) -> Opinion:
    accepted, quantity, difference, unit = derive(entry.facts, engine)
    if difference is not None:
        difference = round(difference, 3) + 0.0  # adding zero turns −0.0 into 0.0
    return Opinion(
        id=entry.id,
        accepted=accepted,
        agrees=agrees(item, entry, accepted, engine),
        quantity=quantity,
        difference=difference,
        unit=unit,
    )


def audit(
    questions: Questions, engine: Engine, advance: Callable[[], object] = lambda: None
) -> list[Opinion]:
    """Return an opinion on each question for which the engine has the values."""
    opinions = []
    for item in questions.items:
        with suppress(UnsupportedError):
            opinions.append(opinion_on(item, questions.key[item.id], engine))
        advance()
    return opinions
