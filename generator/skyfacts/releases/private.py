"""Private sets: drawn by a version's rules with a seed of one's own, and checked like a version."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from skyfacts.errors import SkyfactsError, quoted, suggestion
from skyfacts.files import (
    Json,
    downloads_folder,
    is_vacant,
    json_bytes,
    read_bytes,
    sha256,
    well_formed,
    write_new_folder,
)
from skyfacts.questions.capacity import require_capacity
from skyfacts.questions.family import Family
from skyfacts.questions.plan import Plan, subject_of
from skyfacts.questions.rules import VERSIONS, Rules
from skyfacts.releases import drift
from skyfacts.releases.checksums import with_checksums
from skyfacts.releases.drift import Drift
from skyfacts.releases.freeze import SCORERS, draw_documents
from skyfacts.sets import QuestionSet, published_set, published_versions
from skyfacts.sky.clock import FIRST_YEAR, LAST_YEAR
from skyfacts.sky.kernel import verify_kernel

_SEED_BYTES = 16
_REDRAWN_OTHERWISE = (
    "If you edited the set, restore it. If not, this skyfacts draws it otherwise, which is a fault to report."
)


def _rules_named(name: str) -> Rules:
    if name not in VERSIONS:
        raise SkyfactsError(f"the rules must be one of {', '.join(VERSIONS)}, not {quoted(name)}")
    return VERSIONS[name]


def _families_named(rules: Rules, names: Sequence[str]) -> tuple[Family, ...]:
    known = [family.id for family in rules.families]
    for name in names:
        if name not in known:
            owners = [
                version for version, other in VERSIONS.items() if any(f.id == name for f in other.families)
            ]
            raise SkyfactsError(
                f"{rules.version} has no family {quoted(name)}, only {', '.join(known)}."
                + (f" It needs --rules {owners[0]}." if owners else suggestion(name, known))
            )
    return tuple(family for family in rules.families if family.id in (names or known))


def _subjects(version: str) -> frozenset[str]:
    questions, families = (
        published_set(version),
        {family.id: family for family in _rules_named(version).families},
    )
    return frozenset(
        subject_of(families[item["family"]], questions.key[item["id"]]["facts"]) for item in questions.items
    )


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
    """What is not given is as in the version itself, apart from the seed."""
    rules = _rules_named(rules_name)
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
    avoids = {version: _subjects(version) for version in (published_versions() if avoid is None else avoid)}
    return Plan(
        rules, seed or secrets.token_hex(_SEED_BYTES), count, first, last, chosen, private=True, avoids=avoids
    )


def _frozen_scorers(rules: Rules) -> dict[str, bytes]:
    """The version's own, which never change, so that a set stays checkable whatever today's look like."""
    return {name: read_bytes(downloads_folder() / rules.version / name) for name in SCORERS}


def draw_private(plan: Plan, folder: Path, advance: Callable[[], object]) -> Json:
    """Write the set, and return its key."""
    if not is_vacant(folder):
        raise SkyfactsError(f"{folder} already exists, and a set is never overwritten. Choose another --out.")
    if folder.resolve() == Path.cwd():
        raise SkyfactsError("--out must be a new folder, not the working directory")
    verify_kernel()
    require_capacity(plan)
    items, key = draw_documents(plan, advance)
    contents = {"items.json": json_bytes(items), "key.json": json_bytes(key), **_frozen_scorers(plan.rules)}
    write_new_folder(folder, with_checksums(contents))
    return key


def _plan_of(questions: QuestionSet) -> Plan:
    key = questions.key_document
    with well_formed(questions.folder / "key.json"):
        record = key["conventions"]["draw"]
        return private_plan(
            record["rules"],
            seed=key["seed"],
            count=len(questions.items),
            first_year=int(key["dates"]["from"][:4]),
            last_year=int(key["dates"]["to"][:4]),
            families=questions.families,
            avoid=record["avoids"],
        )


def private_drift(folder: Path) -> Iterator[Drift]:
    damage = list(drift.file_drift(folder, pinned=None))
    yield from damage
    if damage:
        return
    questions = QuestionSet(folder)
    plan = _plan_of(questions)
    if sha256(plan.seed.encode()) != questions.document.get("seedSha256"):
        yield Drift(folder / "key.json", "has a seed whose hash is not the one in items.json", drift.RESTORE)
        return
    # A folder from someone else may hold any code, so its scorers are compared and never run.
    for name, expected in _frozen_scorers(plan.rules).items():
        if read_bytes(folder / name) != expected:
            yield Drift(folder / name, f"is not the scorer of {plan.rules.version}", drift.RESTORE)
    with well_formed(folder / "key.json"):
        yield from (each._replace(remedy=_REDRAWN_OTHERWISE) for each in drift.content_drift(questions, plan))
