"""Everything that decides a draw."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.files import sha256
from skyfacts.base.times import DAY, Span, utc_midnight, years
from skyfacts.questions.cities import ZONES_RELIABLE_FROM
from skyfacts.questions.family import AnyFamily, Setting
from skyfacts.questions.margins import LONGEST_EVENT_MARGIN
from skyfacts.questions.rules import Rules
from skyfacts.sky.events import Sky

BENCHMARK_NAME = "skyfacts"


@lru_cache(maxsize=2)
def _sky_around(span: Span) -> Sky:
    return Sky(span.padded(LONGEST_EVENT_MARGIN + 2 * DAY))


@dataclass(frozen=True)
class Plan:
    """The rules, the seed and the choices that a set is drawn by.

    `avoids` has, by published version, the subjects that a private set may not ask about again.
    """

    rules: Rules
    seed: str
    count: int
    first_year: int
    last_year: int
    families: tuple[AnyFamily, ...]
    private: bool = False
    avoids: Mapping[str, frozenset[str]] = field(default_factory=dict)
    close_calls: bool = True
    # Sets that skyfacts 2 drew have a version's own ids, and must still be redrawn as they are stored.
    ids_name_the_set: bool = True

    @classmethod
    def of_version(cls, rules: Rules) -> "Plan":
        return cls(rules, rules.seed, rules.count, rules.first_year, rules.last_year, rules.families)

    @property
    def version(self) -> str:
        if not self.private:
            return self.rules.version
        choices = [self.rules.version, self.seed, self.count, self.first_year, self.last_year]
        choices += [family.id for family in self.families]
        digest = sha256(json.dumps(choices).encode())
        return f"private-{digest[:8]}"

    @property
    def name(self) -> str:
        return f"{BENCHMARK_NAME}-{self.version}" if self.private else BENCHMARK_NAME

    @property
    def id_prefix(self) -> str:
        """A private set's ids begin with its name, so that its replies cannot be scored on another set."""
        return f"{self.version}_" if self.private and self.ids_name_the_set else ""

    def setting_for(self, family: AnyFamily) -> Setting:
        span = years(self.first_year, self.last_year)
        asked = span
        if family.names_zones:
            # Zone rules after the reference date can still change.
            last = min(span.end, utc_midnight(self.rules.reference) - DAY)
            asked = Span(max(span.start, ZONES_RELIABLE_FROM), last)
            if asked.end <= asked.start:
                raise SkyfactsError(
                    f"{family.id} names time zones, so its years must include some of {ZONES_RELIABLE_FROM.year} to "
                    f"{self.rules.reference.year}. Change --from and --to, or choose another --family."
                )
        return Setting(asked, _sky_around(span), self.rules.reference, self.close_calls)

    @property
    def already_asked(self) -> set[str]:
        return {subject for subjects in self.avoids.values() for subject in subjects}

    def share(self, family: AnyFamily) -> int:
        """Return how many questions a family gets. Those left over go one each to the first families."""
        each, left_over = divmod(self.count, len(self.families))
        return each + 1 if self.families.index(family) < left_over else each
