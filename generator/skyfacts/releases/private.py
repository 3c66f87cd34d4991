"""Private sets: drawn by a version's rules with a seed of one's own."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from skyfacts.base.errors import SkyfactsError, quoted, suggestion
from skyfacts.base.times import FIRST_YEAR, LAST_YEAR
from skyfacts.base.writing import is_vacant, write_new_folder
from skyfacts.questions.capacity import require_capacity
from skyfacts.questions.documents import drawn_set
from skyfacts.questions.family import AnyFamily
from skyfacts.questions.plan import Plan
from skyfacts.questions.rules import Rules
from skyfacts.releases.checksums import with_checksums
from skyfacts.releases.freeze import set_files
from skyfacts.scoring.editions import scorer_to_ship
from skyfacts.sets import Questions, SetFolder, published_set, published_versions
from skyfacts.sky.kernel import verify_kernel
from skyfacts.versions import FAMILIES, VERSIONS, rules_named

_SEED_BYTES = 16


def _families_named(rules: Rules, names: Sequence[str]) -> tuple[AnyFamily, ...]:
    known = [family.id for family in rules.families]
    for name in names:
        if name not in known:
            owners = [
                version for version, other in VERSIONS.items() if any(f.id == name for f in other.families)
            ]
            hint = f" It needs --rules {owners[0]}." if owners else suggestion(name, known)
            raise SkyfactsError(
                f"{rules.version} has no family {quoted(name)}, only {', '.join(known)}.{hint}"
            )
    return tuple(family for family in rules.families if family.id in (names or known))


@lru_cache(maxsize=8)  # a training loop draws again and again
def _subjects(version: SetFolder) -> frozenset[str]:
    return frozenset(FAMILIES[entry.facts.family].subject_of(entry.facts) for entry in version.key.values())


def private_plan(
    rules_name: str,
    *,
    seed: str | None = None,
    count: int | None = None,
    first_year: int | None = None,
    last_year: int | None = None,
    families: Sequence[str] = (),
    avoid: Sequence[str] | None = None,
) -> Plan:
    """Plan a private set. What is not given is as in the version itself, apart from the seed."""
    rules = rules_named(rules_name)
    chosen = _families_named(rules, families)
    first = rules.first_year if first_year is None else first_year
    last = rules.last_year if last_year is None else last_year
    count = rules.count * len(chosen) // len(rules.families) if count is None else count
    if not FIRST_YEAR <= first <= last <= LAST_YEAR:
        raise SkyfactsError(
            f"--from and --to must be in order within {FIRST_YEAR} to {LAST_YEAR}, not {first} and {last} "
            f"(they default to {rules.first_year} and {rules.last_year})"
        )
    if count < len(chosen):
        raise SkyfactsError(f"--count must be at least {len(chosen)}, one for each family, not {count}")
    if seed is not None and not (seed.strip() and seed.isprintable()):
        raise SkyfactsError("--seed must be printable text. Leave it out for a random one.")
    avoids = {
        version: _subjects(published_set(rules_named(version).version))
        for version in (published_versions() if avoid is None else avoid)
    }
    return Plan(
        rules, seed or secrets.token_hex(_SEED_BYTES), count, first, last, chosen, private=True, avoids=avoids
    )


def draw_private(plan: Plan, advance: Callable[[], object] = lambda: None) -> Questions:
    verify_kernel()
    require_capacity(plan)
    return drawn_set(plan, advance)


def draw_to_folder(plan: Plan, folder: Path, advance: Callable[[], object]) -> SetFolder:
    if not is_vacant(folder):
        raise SkyfactsError(f"{folder} already exists, and a set is never overwritten. Choose another --out.")
    if folder.resolve() == Path.cwd():
        raise SkyfactsError("--out must be a new folder, not the working directory")
    files = set_files(draw_private(plan, advance), scorer_to_ship(plan.rules.scorer))
    write_new_folder(folder, with_checksums(files))
    return SetFolder(folder)


def plan_of(questions: SetFolder) -> Plan:
    """Return the plan that a stored set says it was drawn by."""
    key = questions.key_document
    plan = private_plan(
        key.conventions.draw.rules,
        seed=key.seed,
        count=len(questions.items),
        first_year=key.dates.first.year,
        last_year=key.dates.to.year,
        families=[family.id for family in questions.document.families],
        avoid=key.conventions.draw.avoids or (),
    )
    return replace(plan, ids_name_the_set=questions.items[0].id.startswith(questions.version))
