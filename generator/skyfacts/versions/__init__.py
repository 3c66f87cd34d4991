"""One file a version, holding all that defines it. A released one is never edited."""

from skyfacts.base.errors import SkyfactsError, quoted
from skyfacts.questions.rules import Rules
from skyfacts.versions.v0 import V0
from skyfacts.versions.v1 import V1
from skyfacts.versions.v2 import V2
from skyfacts.versions.v3 import V3

VERSIONS = {rules.version: rules for rules in (V0, V1, V2, V3)}
# By id, for their claims and baselines, which do not depend on a version's choices.
FAMILIES = {family.id: family for rules in VERSIONS.values() for family in rules.families}


def rules_named(name: str) -> Rules:
    if name not in VERSIONS:
        raise SkyfactsError(f"the rules must be one of {', '.join(VERSIONS)}, not {quoted(name)}")
    return VERSIONS[name]
