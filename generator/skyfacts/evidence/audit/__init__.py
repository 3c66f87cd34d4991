"""A second derivation of every answer, from densely sampled longitudes.

It shares no search code with the generator, reads dates for itself, and takes from the key only
what was asked. Any `Source` of longitudes will do.
"""

from collections.abc import Callable
from contextlib import suppress

from skyfacts.evidence.audit import any_zone, local  # noqa: F401 (they register their derivations)
from skyfacts.evidence.audit.sampling import Source, UnavailableError, derive
from skyfacts.formats.evidence import Opinion
from skyfacts.formats.sets import Entry
from skyfacts.sets import SetFolder


def opinion_on(entry: Entry, source: Source) -> Opinion:
    accepted, quantity, difference, unit = derive(entry.facts, source)
    return Opinion(
        id=entry.id,
        accepted=accepted,
        agrees=accepted == entry.accepted and entry.answer in accepted,
        quantity=quantity,
        difference=None if difference is None else round(difference, 3) + 0.0,
        unit=unit,
    )


def audit(
    questions: SetFolder, source: Source, advance: Callable[[], object] = lambda: None
) -> list[Opinion]:
    """An opinion on each question for which `source` has the values."""
    opinions = []
    for entry in questions.key.values():
        with suppress(UnavailableError):
            opinions.append(opinion_on(entry, source))
        advance()
    return opinions
