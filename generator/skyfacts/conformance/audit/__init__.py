"""A second derivation of every answer, from densely sampled longitudes.

It shares no search code with the generator, reads dates for itself, and takes from the key only
what was asked. Any `Source` of longitudes will do.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from skyfacts.conformance.audit import any_zone, local
from skyfacts.conformance.audit.sampling import Source, UnavailableError
from skyfacts.files import Json, well_formed
from skyfacts.sets import QuestionSet

_DERIVATIONS = any_zone.DERIVATIONS | local.DERIVATIONS


class Opinion(NamedTuple):
    """A source's answer to one question, and how far its deciding value is from the key's."""

    id: str
    accepted: list[str]
    agrees: bool
    quantity: str | None
    difference: float | None
    unit: str | None


def audit_question(questions: QuestionSet, item: Json, source: Source) -> Opinion:
    entry = questions.key[item["id"]]
    with well_formed(f"{item['id']} in {questions.folder / 'key.json'}"):
        derived = _DERIVATIONS[item["family"]](entry["facts"], source)
        agrees = derived.accepted == entry["accepted"] and entry["answer"] in derived.accepted
    difference = None if derived.difference is None else round(derived.difference, 3) + 0.0
    return Opinion(item["id"], derived.accepted, agrees, derived.quantity, difference, derived.unit)


def audit(
    questions: QuestionSet, source: Source, advance: Callable[[], object] = lambda: None
) -> list[Opinion]:
    """An opinion on each question for which `source` has the values."""
    opinions = []
    for item in questions.items:
        with suppress(UnavailableError):
            opinions.append(audit_question(questions, item, source))
        advance()
    return opinions
