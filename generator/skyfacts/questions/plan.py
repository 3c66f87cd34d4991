"""Everything that decides a draw."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from skyfacts.files import sha256
from skyfacts.questions.family import Family, Setting
from skyfacts.questions.margins import LONGEST_EVENT_MARGIN
from skyfacts.questions.rules import Rules
from skyfacts.sky.encoding import as_json
from skyfacts.sky.events import Sky
from skyfacts.times import DAY, Span, years

BENCHMARK_NAME = "skyfacts"


def subject_of(family: Family, facts: Mapping[str, object]) -> str:
    """The same for the same question, whether `facts` are fresh or were read from a key."""
    return json.dumps([family.id, *(as_json(facts[name]) for name in family.subject)])


@lru_cache(maxsize=2)
def _sky_around(span: Span) -> Sky:
    return Sky(span.padded(LONGEST_EVENT_MARGIN + 2 * DAY))


@dataclass(frozen=True)
class Plan:
    """`avoids` has, by published version, the subjects that a private set may not ask about again."""

    rules: Rules
    seed: str
    count: int
    first_year: int
    last_year: int
    families: tuple[Family, ...]
    private: bool = False
    avoids: Mapping[str, frozenset[str]] = field(default_factory=dict)

    @classmethod
    def of_version(cls, rules: Rules) -> "Plan":
        return cls(rules, rules.seed, rules.count, rules.first_year, rules.last_year, rules.families)

    @property
    def version(self) -> str:
        if not self.private:
            return self.rules.version
        choices = [self.rules.version, self.seed, self.count, self.first_year, self.last_year]
        return f"private-{sha256(json.dumps([*choices, *(f.id for f in self.families)]).encode())[:8]}"

    @property
    def name(self) -> str:
        return f"{BENCHMARK_NAME}-{self.version}" if self.private else BENCHMARK_NAME

    @property
    def setting(self) -> Setting:
        span = years(self.first_year, self.last_year)
        return Setting(span, _sky_around(span), self.rules.reference)

    @property
    def already_asked(self) -> set[str]:
        return {subject for subjects in self.avoids.values() for subject in subjects}

    def share(self, family: Family) -> int:
        each, left_over = divmod(self.count, len(self.families))
        return each + (self.families.index(family) < left_over)
