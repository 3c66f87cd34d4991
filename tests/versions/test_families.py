"""A new family is not done until it has each of its parts."""

from functools import cache

import pytest

from skyfacts.evidence.audit.sampling import derive
from skyfacts.formats.facts import FACTS_BY_FAMILY
from skyfacts.questions.solver import ALMANAC
from skyfacts.scorer import read_reply
from skyfacts.sets import published_set
from skyfacts.versions import VERSIONS


def has_audit(family, _):
    return derive.dispatch(FACTS_BY_FAMILY.get(family.id, object)) is not derive.dispatch(object)


def has_claims(family, entries):
    return entries and all(list(family.claims(entry, entry.facts) or ()) for entry in entries)


def has_baseline(family, entries):
    """An empty method satisfies the abstract class, so the guess has to be one that a scorer can read."""
    return entries and all(
        read_reply(family.baseline(e.facts, ALMANAC), family.kind.name).reading == "strict" for e in entries
    )


HAS = {"audit": has_audit, "claims": has_claims, "baseline": has_baseline}
opened = cache(published_set)


@pytest.mark.parametrize("part", HAS)
@pytest.mark.parametrize(
    ("version", "family"),
    [
        pytest.param(version, family, id=f"{version}-{family.id}")
        for version, rules in VERSIONS.items()
        for family in rules.families
    ],
)
def test_a_family_has_each_part(version, family, part):
    entries = [entry for entry in opened(version).key.values() if entry.facts.family == family.id]
    assert HAS[part](family, entries), f"{family.id} of {version} lacks its {part}"
